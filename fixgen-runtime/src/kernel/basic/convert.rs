//! Conversions into a format.

use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;

/// A whole number.
#[inline]
pub(crate) const fn from_int<I: Word, const F: u32>(whole: i64) -> Outcome<Scaled<I, F>> {
    from_i128(whole as i128)
}

/// A whole number of any signed type.
#[inline]
pub(crate) const fn from_i128<I: Word, const F: u32>(whole: i128) -> Outcome<Scaled<I, F>> {
    let (min, max) = (Scaled::<I, F>::MIN.wide() >> F, Scaled::<I, F>::MAX.wide() >> F);
    let overflowed = whole < min as i128 || whole > max as i128;
    Scaled::overflowing("from_int", (whole as i64) << F, whole < 0, overflowed)
}

/// A whole number of any unsigned type.
#[inline]
pub(crate) const fn from_u128<I: Word, const F: u32>(whole: u128) -> Outcome<Scaled<I, F>> {
    let overflowed = whole > (Scaled::<I, F>::MAX.wide() >> F) as u128;
    Scaled::overflowing("from_int", (whole as i64) << F, false, overflowed)
}

/// An `f32`, read as bits so that no float instruction or routine is needed.
#[inline]
pub(crate) const fn from_f32<I: Word, const F: u32>(x: f32) -> Outcome<Scaled<I, F>> {
    from_ieee("from_f32", x.to_bits() as u64, 8, 23)
}

/// An `f64`, read as bits so that no float instruction or routine is needed.
#[inline]
pub(crate) const fn from_f64<I: Word, const F: u32>(x: f64) -> Outcome<Scaled<I, F>> {
    from_ieee("from_f64", x.to_bits(), 11, 52)
}

#[inline(always)]
const fn from_ieee<I: Word, const F: u32>(
    operation: &'static str,
    bits: u64,
    exponent_bits: u32,
    mantissa_bits: u32,
) -> Outcome<Scaled<I, F>> {
    use crate::word::round::narrow;

    let special = (1 << exponent_bits) - 1;
    let negative = bits >> (exponent_bits + mantissa_bits) != 0;
    let exponent = (bits >> mantissa_bits) as i32 & special;
    let fraction = bits & ((1 << mantissa_bits) - 1);
    if exponent == special {
        return match fraction {
            0 => Scaled::overflowing(operation, 0, negative, true).never_wrapping(),
            _ => Scaled::failed(operation, ErrorKind::Domain, Scaled::ZERO),
        };
    }
    // Zero and subnormals gain a leading bit here, but stay far below half a step.
    let mantissa = narrow::signed(fraction | 1 << mantissa_bits, negative);
    match exponent - special / 2 - mantissa_bits as i32 + F as i32 {
        ..-60 => Outcome::exact(Scaled::ZERO),
        shift @ -60..=0 => Scaled::fit(operation, narrow::shift(mantissa, shift.unsigned_abs())),
        shift @ 1..64 => Scaled::fit_wide(operation, (mantissa as i128) << shift),
        64.. => Scaled::overflowing(operation, 0, negative, true),
    }
}
