use fixgen::int8::{self, Affine};

#[test]
fn halves_go_away_from_zero_and_the_rest_saturates() {
    let affine = Affine::new(0.5, 10);
    let inputs =
        [0.25, -0.25, 0.25f32.next_down(), 1.25, 59.0, -70.0, f32::INFINITY, f32::MIN, f32::NAN];
    assert_eq!(inputs.map(|x| affine.quantize(x)), [11, 9, 10, 13, 127, -128, 127, -128, 10]);
}

#[test]
fn a_range_is_covered_and_keeps_zero_exact() {
    for (min, max) in
        [(-1.0, 1.0), (0.0, 6.0), (2.0, 3.0), (-7.5, -0.1), (-1e-3, 900.0), (0.0, 0.0)]
    {
        let affine = Affine::from_range(min, max);
        assert_eq!(affine.dequantize(affine.quantize(0.0)), 0.0);
        assert!(affine.scale() <= (max.max(0.0) - min.min(0.0)) / 254.9 + f32::MIN_POSITIVE);
        for x in [min, max, min.midpoint(max)] {
            assert!((affine.dequantize(affine.quantize(x)) - x).abs() <= 0.501 * affine.scale());
        }
    }
}

#[test]
fn each_channel_has_its_own_parameters() {
    let channels = [Affine::new(1.0, 0), Affine::new(0.5, -3)];
    let (x, mut q, mut back) = ([1.0, 2.0, 1.0, 2.0], [0; 4], [0.0; 4]);
    int8::quantize(&x, &channels, &mut q);
    int8::dequantize(&q, &channels, &mut back);
    assert_eq!((q, back), ([1, 2, -1, 1], x));
    int8::quantize(&x, &channels[1..], &mut q);
    assert_eq!(q, [-1, 1, -1, 1]);
}

#[test]
fn a_bias_is_counted_in_accumulator_steps() {
    let input = Affine::new(0.25, 7);
    assert_eq!(int8::quantize_bias(&[1.0, -0.3], &[0.5, 0.125], input), [8, -10]);
    assert_eq!(int8::quantize_bias(&[1.0, -0.3], &[0.5], input), [8, -2]);
}

#[test]
#[should_panic = "5 elements do not divide into 2 channels"]
fn uneven_channels_are_refused() {
    int8::quantize(&[0.0; 5], &[Affine::new(1.0, 0); 2], &mut [0; 5]);
}

#[test]
#[should_panic = "a bias does not fit 32 bits"]
fn a_huge_bias_is_refused() {
    int8::quantize_bias(&[1.0], &[1e-6], Affine::new(1e-6, 0));
}

#[test]
#[should_panic = "a scale must be positive and finite"]
fn a_zero_scale_is_refused() {
    Affine::new(0.0, 0);
}

#[test]
fn a_layer_whose_input_is_always_zero_gives_its_bias() {
    let (input, output) = (Affine::from_range(0.0, 0.0), Affine::new(0.1, 0));
    let bias = int8::quantize_bias(&[1.5, -0.7], &[0.01], input);
    let layer = int8::Dense::new(&[[127, 3], [-90, 14]], &[0.01], &bias, input, output);
    assert_eq!(
        [[0.0, 0.0], [1e-37, 0.0]].map(|x| layer.apply(&x.map(|x| input.quantize(x)))),
        [[15, -7]; 2]
    );
}
