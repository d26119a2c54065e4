//! Degrees and radians.

use crate::kernel::generated::wide::{Constant, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE};
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;
use crate::word::round::wide;

/// `x · 180 / π`.
#[inline]
pub(crate) const fn to_degrees<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    scale("to_degrees", x, DEGREES_PER_RADIAN)
}

/// `x · π / 180`.
#[inline]
pub(crate) const fn to_radians<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    scale("to_radians", x, RADIANS_PER_DEGREE)
}

/// By the continued fractions of the two factors, no multiple up to 2^31 is within 2^-36 of a
/// rounding boundary, and none up to 2^63 within 2^-66. With 128 and 192 bits of the factor, the
/// product falls short by less than 2^-90 and 2^-122.
#[inline(always)]
const fn scale<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    factor: Constant,
) -> Outcome<Scaled<I, F>> {
    let ([.., low, middle, high], order) = factor;
    let magnitude = x.wide().unsigned_abs() as u128;
    let carry = if Scaled::<I, F>::NARROW { 0 } else { (magnitude * low as u128) >> 64 };
    let product = magnitude * high as u128 + ((magnitude * middle as u128 + carry) >> 64);
    let steps = ((product >> (63 - order)) + 1) >> 1;
    Scaled::fit_wide(operation, wide::signed(steps, x.is_negative())).never_wrapping()
}
