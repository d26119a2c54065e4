use std::array::from_fn;

use fastrand::Rng;
use fixgen::int8::{Affine, Dense, Rounding};

use crate::backends::Tested;
use crate::multiplier::{requantize, split};

#[track_caller]
fn assert_gives<const IN: usize, const OUT: usize>(
    layer: &Dense<IN, OUT>,
    x: &[i8; IN],
    expected: [i8; OUT],
) {
    for backend in Tested::all() {
        let output = if backend.is_best() { layer.apply(x) } else { layer.apply_on(backend, x) };
        assert_eq!(output, expected, "{IN} inputs and {OUT} outputs on {backend:?}");
    }
}

/// Checks a layer twice: with scales that spread its outputs over the bytes, and with a scale of 1
/// and a bias that nearly cancels each sum, so that an error of one in a sum shows.
fn check<const IN: usize, const OUT: usize>(
    rng: &mut Rng,
    weights: &[[i8; IN]; OUT],
    x: &[i8; IN],
) {
    let (input_zero, output_zero) = (rng.i8(..), rng.i8(-100..100));
    let centred = x.map(|x| i32::from(x) - i32::from(input_zero));
    let sums: [i32; OUT] =
        from_fn(|row| (0..IN).map(|i| i32::from(weights[row][i]) * centred[i]).sum());

    let residues: [i8; OUT] = from_fn(|_| rng.i8(-100..100));
    let bias = from_fn(|row| i32::from(residues[row]) - sums[row]);
    let layer =
        Dense::new(weights, &[1.0], &bias, Affine::new(1.0, input_zero), Affine::new(1.0, 0));
    assert_gives(&layer, x, residues);

    let (input, output) = (Affine::new(0.03, input_zero), Affine::new(0.7, output_zero));
    let scales: [f32; OUT] = from_fn(|_| (0.01 + rng.f32()) / (1.0 + IN as f32).sqrt());
    let bias = from_fn(|_| rng.i32(-5000..5000));
    for rounding in [Rounding::Twice, Rounding::Once] {
        let expected: [i8; OUT] = from_fn(|row| {
            let factor =
                f64::from(scales[row]) * f64::from(input.scale()) / f64::from(output.scale());
            let steps = requantize(sums[row] + bias[row], split(factor), rounding);
            (steps + i32::from(output_zero)).clamp(-128, 127) as i8
        });
        let layer = Dense::new(weights, &scales, &bias, input, output).with_rounding(rounding);
        assert_gives(&layer, x, expected);
        assert_gives(&layer.with_relu(), x, expected.map(|y| y.max(output_zero)));
    }
}

fn check_shape<const IN: usize, const OUT: usize>() {
    let mut rng = Rng::with_seed(IN as u64);
    for _ in 0..8 {
        let mut byte = |_| [i8::MIN, i8::MAX, rng.i8(..), rng.i8(..)][rng.usize(..4)];
        let (weights, x) = (from_fn(|_| from_fn(&mut byte)), from_fn(byte));
        check::<IN, OUT>(&mut rng, &weights, &x);
    }
    for w in [i8::MIN, -1, i8::MAX] {
        for x in [i8::MIN, 1, i8::MAX] {
            check(&mut rng, &[[w; IN]; OUT], &[x; IN]);
        }
    }
}

/// Each side of every boundary: of a vector of any backend, and of four rows.
#[test]
fn shapes_follow_the_definition() {
    macro_rules! shapes {
        ($($inputs:literal x $outputs:literal),*) => { $(check_shape::<$inputs, $outputs>();)* };
    }
    shapes!(0 x 2, 40 x 0, 1 x 1, 31 x 5, 32 x 4, 33 x 7, 47 x 1, 63 x 6, 70 x 9, 256 x 64);
    shapes!(16 x 3, 48 x 8, 64 x 2, 65 x 3, 9000 x 5);
}

#[test]
#[should_panic = "weights need one scale, or one for each output"]
fn a_wrong_number_of_scales_is_refused() {
    let unit = Affine::new(1.0, 0);
    Dense::new(&[[1]; 3], &[1.0; 2], &[0; 3], unit, unit);
}
