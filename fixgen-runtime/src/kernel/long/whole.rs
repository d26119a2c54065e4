//! Rounding to a whole number.

use super::steps::{FRACTION_MASK, ONE, overflowing};
use crate::kernel::Outcome;

const UNDER_HALF: i128 = ONE / 2 - 1;

/// The largest whole number that is not above `x`.
#[inline]
pub(crate) const fn floor(x: i128) -> Outcome<i128> {
    Outcome::exact(x & !FRACTION_MASK)
}

/// The whole part, rounded toward zero.
#[inline]
pub(crate) const fn trunc(x: i128) -> Outcome<i128> {
    floor(if x < 0 { x + FRACTION_MASK } else { x })
}

/// `x - trunc(x)`.
#[inline]
pub(crate) const fn fract(x: i128) -> Outcome<i128> {
    Outcome::exact(x - trunc(x).wrapped)
}

/// The smallest whole number that is not below `x`.
#[inline]
pub(crate) const fn ceil(x: i128) -> Outcome<i128> {
    lift_and_floor("ceil", x, FRACTION_MASK)
}

/// The nearest whole number, halves away from zero.
#[inline]
pub(crate) const fn round(x: i128) -> Outcome<i128> {
    lift_and_floor("round", x, UNDER_HALF + (x >= 0) as i128)
}

/// The nearest whole number, halves to the even one.
#[inline]
pub(crate) const fn round_ties_even(x: i128) -> Outcome<i128> {
    lift_and_floor("round_ties_even", x, UNDER_HALF + (x & ONE != 0) as i128).never_wrapping()
}

/// `floor(x + lift)` for a `lift` below 1, so that the sum overflows exactly when the result does.
#[inline(always)]
const fn lift_and_floor(operation: &'static str, x: i128, lift: i128) -> Outcome<i128> {
    let (lifted, overflowed) = x.overflowing_add(lift);
    overflowing(operation, floor(lifted).wrapped, false, overflowed)
}
