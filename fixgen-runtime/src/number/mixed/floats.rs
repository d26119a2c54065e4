//! From real floats, under any policy.

use super::recorded;
use super::scalar::{Scalar, from_steps, target, typed};
use crate::kernel::mixed::{Target, in_i128};
use crate::kernel::{ErrorKind, Float, Outcome};

/// Rounds an `f32`. The saturating and wrapping forms take NaN as 0 and infinity as a limit.
#[inline]
pub const fn from_f32<R: Scalar>(float: f32) -> Outcome<R> {
    if const { R::FRAC == recorded::FRAC } {
        return from_f64(float as f64);
    }
    typed(rounded(Float::of_f32(float), target::<R>("from_f32")))
}

/// The same for an `f64`.
#[inline]
pub const fn from_f64<R: Scalar>(float: f64) -> Outcome<R> {
    if const { R::FRAC == recorded::FRAC } {
        return Outcome::exact(from_steps(recorded::to_word(float)));
    }
    typed(rounded(Float::of_f64(float), target::<R>("from_f64")))
}

#[inline(always)]
const fn rounded(float: Float, to: Target) -> Outcome<i64> {
    match float {
        Float::Nan => to.failed(ErrorKind::Domain, 0),
        Float::Infinite { negative } => to.overflowed(0, negative).never_wrapping(),
        Float::Finite { mantissa, exponent } => {
            in_i128::fit(mantissa as i128, -exponent - to.frac, to)
        }
    }
}
