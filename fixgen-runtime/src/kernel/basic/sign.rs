//! Signs and bounds.

use crate::kernel::Outcome;
use crate::{ErrorKind, Fixed, Raw};

/// `-x`.
#[inline]
pub const fn neg<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    negate_if("neg", x, true)
}

/// `|x|`.
#[inline]
pub const fn abs<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    negate_if("abs", x, x.is_sign_negative())
}

/// `|x|` with the sign of `sign`.
#[inline]
pub const fn copysign<I: Raw, const F: u32>(
    x: Fixed<I, F>,
    sign: Fixed<I, F>,
) -> Outcome<Fixed<I, F>> {
    negate_if("copysign", x, x.is_sign_negative() != sign.is_sign_negative()).never_wrapping()
}

#[inline(always)]
const fn negate_if<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    negate: bool,
) -> Outcome<Fixed<I, F>> {
    let low = if negate { x.wide().wrapping_neg() } else { x.wide() };
    Outcome::overflowing(operation, low, false, negate && x.wide() == Fixed::<I, F>::MIN.wide())
}

/// −1 below zero, else 1.
#[inline]
pub const fn signum<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    let sign: i128 = if x.is_sign_negative() { -1 } else { 1 };
    Outcome::fit_wide("signum", sign << F).never_wrapping()
}

/// `x`, held between `min` and `max`.
#[inline]
pub const fn clamp<I: Raw, const F: u32>(
    x: Fixed<I, F>,
    min: Fixed<I, F>,
    max: Fixed<I, F>,
) -> Outcome<Fixed<I, F>> {
    let held = x.max(min).min(max);
    if min.wide() > max.wide() {
        Outcome::failed("clamp", ErrorKind::Domain, held)
    } else {
        Outcome::exact(held)
    }
}
