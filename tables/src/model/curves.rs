//! The functions from a byte to a byte, step by step as TensorFlow Lite Micro computes them.

use fixgen_int8::__private::{
    exp_of_negative, mul_high, reciprocal_of_one_plus, scale, shift_right, twice_reciprocal_q29,
};
use fixgen_int8::{Affine, Multiplier};

fn byte(steps: i32, output: Affine) -> i8 {
    steps.saturating_add(output.zero_point().into()).clamp(-128, 127) as i8
}

fn steps(byte: i8, input: Affine) -> i32 {
    i32::from(byte) - i32::from(input.zero_point())
}

/// `x` times a `factor`, as a byte of the `output`.
pub(super) fn rescaled(x: i8, input: Affine, factor: f64, output: Affine) -> i8 {
    byte(scale(steps(x, input), Multiplier::from_f64(factor).parts()), output)
}

/// `x` with 27 fraction bits, or the limit that the sigmoid and tanh have reached at its size.
fn argument_q27(x: i8, input: Affine) -> Result<i32, i8> {
    let (multiplier, shift) = Multiplier::from_f64(input.scale().into()).parts();
    let radius = (15i32 << 27).unbounded_shr((shift + 27).max(0) as u32);
    match steps(x, input) {
        steps if steps <= -radius => Err(i8::MIN),
        steps if steps >= radius => Err(i8::MAX),
        steps => Ok(scale(steps, (multiplier, shift + 27))),
    }
}

/// In steps of 1/256, from −128 on.
pub(super) fn sigmoid(x: i8, input: Affine) -> i8 {
    let of_size = |x: i32| reciprocal_of_one_plus(exp_of_negative(-x.abs(), 27));
    let share = |x: i32| match x {
        ..0 => i32::MAX - of_size(x),
        0 => 1 << 30,
        1.. => of_size(x),
    };
    argument_q27(x, input)
        .map_or_else(|limit| limit, |x| (shift_right(share(x), 23) - 128).min(127) as i8)
}

/// In steps of 1/128.
pub(super) fn tanh(x: i8, input: Affine) -> i8 {
    // With one fraction bit less, the argument is doubled.
    let of_size = |x: i32| {
        (twice_reciprocal_q29(exp_of_negative(-x.abs(), 26)) - (1 << 29)).saturating_mul(4)
    };
    argument_q27(x, input)
        .map_or_else(|limit| limit, |x| shift_right(x.signum() * of_size(x), 24).min(127) as i8)
}

/// Zero gives the largest byte. So does a negative input, for which TensorFlow Lite Micro fails.
pub(super) fn rsqrt(x: i8, input: Affine, output: Affine) -> i8 {
    let steps @ 1.. = steps(x, input) else { return i8::MAX };
    let factor = 1.0 / f64::from(input.scale().sqrt() * output.scale());
    let (multiplier, shift) = Multiplier::from_f64(factor).parts();
    byte(scale(rsqrt_q20(steps), (multiplier, shift - 20)), output)
}

/// Five steps of Newton's method from 1, on the argument brought into `¼..1`.
fn rsqrt_q20(steps: i32) -> i32 {
    const HALF_ROOT_OF_TWO: i32 = 1_518_500_250;
    if steps == 1 {
        return 1 << 20;
    }
    let pairs = (steps.leading_zeros() - 1) / 2 - 1;
    let half_q28 = shift_right(steps << (2 * pairs) >> 1, 1);
    let root_q28 = (0..5).fold(1 << 28, |x, _| {
        let cube = mul_high(mul_high(x, x), x).saturating_mul(1 << 6);
        (mul_high(3 << 27, x) - mul_high(half_q28, cube)).saturating_mul(1 << 3)
    });
    let (root, shift) = (mul_high(root_q28, HALF_ROOT_OF_TWO), pairs as i32 - 11);
    scale(1, (root << shift.max(0), shift.min(0) + 20))
}
