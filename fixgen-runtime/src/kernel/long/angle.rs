//! Degrees and radians.

use super::steps::{HUGE, fit};
use crate::kernel::Outcome;
use crate::kernel::generated::wide::{Constant, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE};
use crate::word::{U256, joined, mul_64};

/// `x · 180 / π`.
#[inline]
pub(crate) const fn to_degrees(x: i128) -> Outcome<i128> {
    scale("to_degrees", x, DEGREES_PER_RADIAN)
}

/// `x · π / 180`.
#[inline]
pub(crate) const fn to_radians(x: i128) -> Outcome<i128> {
    scale("to_radians", x, RADIANS_PER_DEGREE)
}

/// By the continued fractions of the two factors, no multiple up to 2^127 is within 2^-140 of a
/// rounding boundary. With 320 bits of the factor, the product falls short by less than 2^-185.
#[inline(always)]
const fn scale(operation: &'static str, x: i128, factor: Constant) -> Outcome<i128> {
    let ([.., fifth, fourth, third, second, first], order) = factor;
    let size = x.unsigned_abs();
    let bottom = U256 { high: 0, low: mul_64((size >> 64) as u64, fifth) };
    let middle = U256::product(size, joined(third, fourth)).plus(bottom);
    let top = U256::product(size, joined(first, second)).plus(U256 { high: 0, low: middle.high });
    // The steps are `top · 2^(order - 128)`. Count half steps, and round by the last of them.
    let (floor, half) = if order < 0 {
        (top.high >> -order, top.high >> (-order - 1) & 1)
    } else if top.high.leading_zeros() < order as u32 {
        (HUGE, 0)
    } else {
        (top.bits_from(128 - order as u32), top.low >> (127 - order) & 1)
    };
    fit(operation, floor.saturating_add(half), x < 0).never_wrapping()
}
