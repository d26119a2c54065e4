use fastrand::Rng;
use fixgen::int8::{Activation, Affine};

#[test]
fn tables_hold_the_rounded_function() {
    let mut rng = Rng::with_seed(1);
    let bytes: [i8; 256] = std::array::from_fn(|i| i as i8);
    let scales: Vec<f32> = (0..200).map(|_| (rng.f32() * 16.0 - 14.0).exp2()).collect();
    for scale in scales.into_iter().chain([1e-30, 1e30]) {
        let input = Affine::new(scale, rng.i8(..));
        let expected = |output: Affine, function: fn(f64) -> f64| {
            bytes.map(|q| {
                let y = function(f64::from(scale) * (f64::from(q) - f64::from(input.zero_point())));
                ((y / f64::from(output.scale())).round() + f64::from(output.zero_point())) as i8
            })
        };
        let sigmoid = expected(Activation::SIGMOID_OUTPUT, |x| 1.0 / (1.0 + (-x).exp()));
        assert_eq!(Activation::sigmoid(input).apply(&bytes), sigmoid);
        assert_eq!(
            Activation::tanh(input).apply(&bytes),
            expected(Activation::TANH_OUTPUT, f64::tanh)
        );
        assert_eq!(Activation::relu(input).apply(&bytes), expected(input, |x| x.max(0.0)));
    }
}
