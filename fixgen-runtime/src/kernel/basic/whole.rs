//! Rounding to a whole number.

use super::arithmetic::add;
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;

/// The largest whole number that is not above `x`.
#[inline]
pub(crate) const fn floor<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    Outcome::exact(Scaled::wrap(x.wide() & !Scaled::<I, F>::FRACTION_MASK))
}

/// The whole part, rounded toward zero.
#[inline]
pub(crate) const fn trunc<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    let lift = if x.is_negative() { Scaled::<I, F>::FRACTION_MASK } else { 0 };
    floor(Scaled::wrap(x.wide() + lift))
}

/// `x - trunc(x)`.
#[inline]
pub(crate) const fn fract<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    Outcome::exact(Scaled::wrap(x.wide() - trunc(x).wrapped.wide()))
}

/// The smallest whole number that is not below `x`.
#[inline]
pub(crate) const fn ceil<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    lift_and_floor("ceil", x, Scaled::<I, F>::FRACTION_MASK)
}

/// The nearest whole number, halves away from zero.
#[inline]
pub(crate) const fn round<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    nearest("round", x, !x.is_negative())
}

/// The nearest whole number, halves to the even one.
#[inline]
pub(crate) const fn round_ties_even<I: Word, const F: u32>(
    x: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    nearest("round_ties_even", x, (x.wide() >> F) & 1 == 1).never_wrapping()
}

#[inline(always)]
const fn nearest<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    halves_go_up: bool,
) -> Outcome<Scaled<I, F>> {
    let under_half = Scaled::<I, F>::FRACTION_MASK >> 1;
    lift_and_floor(operation, x, under_half + (halves_go_up && F > 0) as i64)
}

/// `floor(x + lift)` for a `lift` below 1, so that the sum overflows exactly when the result does.
#[inline(always)]
const fn lift_and_floor<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    lift: i64,
) -> Outcome<Scaled<I, F>> {
    let lifted = add(x, Scaled::wrap(lift));
    Scaled::overflowing(
        operation,
        floor(lifted.wrapped).wrapped.wide(),
        false,
        lifted.error.is_some(),
    )
}
