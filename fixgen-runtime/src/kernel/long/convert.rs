//! Conversions into the format.

use super::steps::{FRAC, failed, fit, overflowing};
use crate::kernel::basic::Float;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::round::narrow;

/// A whole number.
#[inline]
pub(crate) const fn from_int(whole: i64) -> Outcome<i128> {
    Outcome::exact((whole as i128) << FRAC)
}

/// A whole number of any signed type.
#[inline]
pub(crate) const fn from_i128(whole: i128) -> Outcome<i128> {
    overflowing("from_int", whole << FRAC, whole < 0, whole as i64 as i128 != whole)
}

/// A whole number of any unsigned type.
#[inline]
pub(crate) const fn from_u128(whole: u128) -> Outcome<i128> {
    overflowing("from_int", (whole as i128) << FRAC, false, whole > i64::MAX as u128)
}

/// An `f32`.
#[inline]
pub(crate) const fn from_f32(x: f32) -> Outcome<i128> {
    from_float("from_f32", Float::of_f32(x))
}

/// An `f64`.
#[inline]
pub(crate) const fn from_f64(x: f64) -> Outcome<i128> {
    from_float("from_f64", Float::of_f64(x))
}

#[inline(always)]
const fn from_float(operation: &'static str, float: Float) -> Outcome<i128> {
    let (mantissa, exponent) = match float {
        Float::Finite { mantissa, exponent } => (mantissa, exponent),
        Float::Infinite { negative } => {
            return overflowing(operation, 0, negative, true).never_wrapping();
        }
        Float::Nan => return failed(operation, ErrorKind::Domain, 0),
    };
    let (size, negative) = (mantissa.unsigned_abs() as u128, mantissa < 0);
    match exponent + FRAC as i32 {
        ..-60 => Outcome::exact(0),
        shift @ -60..=0 => Outcome::exact(narrow::shift(mantissa, shift.unsigned_abs()) as i128),
        shift if shift <= size.leading_zeros() as i32 => fit(operation, size << shift, negative),
        shift => {
            overflowing(operation, (mantissa as i128).unbounded_shl(shift as u32), negative, true)
        }
    }
}
