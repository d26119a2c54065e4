//! Rounding to a whole number, where that can pass `MAX`.

use crate::kernel::Outcome;
use crate::{Fixed, Raw};

/// The smallest whole number that is not below `x`.
#[inline]
pub const fn ceil<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    lift_and_floor("ceil", x, Fixed::<I, F>::FRACTION_MASK)
}

/// The nearest whole number, halves away from zero.
#[inline]
pub const fn round<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    nearest("round", x, x.is_sign_positive())
}

/// The nearest whole number, halves to the even one.
#[inline]
pub const fn round_ties_even<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    nearest("round_ties_even", x, (x.wide() >> F) & 1 == 1).never_wrapping()
}

#[inline(always)]
const fn nearest<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    halves_go_up: bool,
) -> Outcome<Fixed<I, F>> {
    let under_half = Fixed::<I, F>::FRACTION_MASK >> 1;
    lift_and_floor(operation, x, under_half + (halves_go_up && F > 0) as i64)
}

/// `floor(x + lift)` for a `lift` below 1, so that the sum overflows exactly when the result does.
#[inline(always)]
const fn lift_and_floor<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    lift: i64,
) -> Outcome<Fixed<I, F>> {
    let lifted = super::add(x, Fixed::wrap(lift));
    Outcome::overflowing(operation, lifted.wrapped.floor().wide(), false, lifted.error.is_some())
}
