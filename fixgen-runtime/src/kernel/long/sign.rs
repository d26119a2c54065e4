//! Signs and bounds.

use super::steps::{ONE, failed, overflowing};
use crate::kernel::{ErrorKind, Outcome};

/// `-x`.
#[inline]
pub(crate) const fn neg(x: i128) -> Outcome<i128> {
    overflowing("neg", x.wrapping_neg(), false, x == i128::MIN)
}

/// `|x|`.
#[inline]
pub(crate) const fn abs(x: i128) -> Outcome<i128> {
    overflowing("abs", x.wrapping_abs(), false, x == i128::MIN)
}

/// `|x|` with the sign of `sign`.
#[inline]
pub(crate) const fn copysign(x: i128, sign: i128) -> Outcome<i128> {
    if (x ^ sign) < 0 { neg(x).named("copysign").never_wrapping() } else { Outcome::exact(x) }
}

/// −1 below zero, else 1.
#[inline]
pub(crate) const fn signum(x: i128) -> Outcome<i128> {
    Outcome::exact(if x < 0 { -ONE } else { ONE })
}

/// The smaller of two.
#[inline]
pub(crate) const fn min(a: i128, b: i128) -> Outcome<i128> {
    Outcome::exact(if b < a { b } else { a })
}

/// The larger of two.
#[inline]
pub(crate) const fn max(a: i128, b: i128) -> Outcome<i128> {
    Outcome::exact(if b > a { b } else { a })
}

/// `x`, held between `low` and `high`.
#[inline]
pub(crate) const fn clamp(x: i128, low: i128, high: i128) -> Outcome<i128> {
    if low > high {
        failed("clamp", ErrorKind::Domain, high)
    } else {
        min(max(x, low).wrapped, high)
    }
}
