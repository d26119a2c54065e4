//! Signs and bounds.

use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;

/// `-x`.
#[inline]
pub(crate) const fn neg<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    negate_if("neg", x, true)
}

/// `|x|`.
#[inline]
pub(crate) const fn abs<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    negate_if("abs", x, x.is_negative())
}

/// `|x|` with the sign of `sign`.
#[inline]
pub(crate) const fn copysign<I: Word, const F: u32>(
    x: Scaled<I, F>,
    sign: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    negate_if("copysign", x, x.is_negative() != sign.is_negative()).never_wrapping()
}

#[inline(always)]
const fn negate_if<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    negate: bool,
) -> Outcome<Scaled<I, F>> {
    let low = if negate { x.wide().wrapping_neg() } else { x.wide() };
    Scaled::overflowing(operation, low, false, negate && x.wide() == Scaled::<I, F>::MIN.wide())
}

/// −1 below zero, else 1.
#[inline]
pub(crate) const fn signum<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    let sign: i128 = if x.is_negative() { -1 } else { 1 };
    Scaled::fit_wide("signum", sign << F).never_wrapping()
}

/// The smaller of two.
#[inline]
pub(crate) const fn min<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    Outcome::exact(if b.wide() < a.wide() { b } else { a })
}

/// The larger of two.
#[inline]
pub(crate) const fn max<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    Outcome::exact(if b.wide() > a.wide() { b } else { a })
}

/// `x`, held between `low` and `high`.
#[inline]
pub(crate) const fn clamp<I: Word, const F: u32>(
    x: Scaled<I, F>,
    low: Scaled<I, F>,
    high: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let held = min(max(x, low).wrapped, high);
    if low.wide() > high.wide() {
        Scaled::failed("clamp", ErrorKind::Domain, held.wrapped)
    } else {
        held
    }
}
