//! Conversions into a format.

use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;
use crate::word::round::narrow;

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

/// An `f32`.
#[inline]
pub(crate) const fn from_f32<I: Word, const F: u32>(x: f32) -> Outcome<Scaled<I, F>> {
    from_float("from_f32", Float::of_f32(x))
}

/// An `f64`.
#[inline]
pub(crate) const fn from_f64<I: Word, const F: u32>(x: f64) -> Outcome<Scaled<I, F>> {
    from_float("from_f64", Float::of_f64(x))
}

#[inline(always)]
const fn from_float<I: Word, const F: u32>(
    operation: &'static str,
    float: Float,
) -> Outcome<Scaled<I, F>> {
    match float {
        Float::Nan => Scaled::failed(operation, ErrorKind::Domain, Scaled::ZERO),
        Float::Infinite { negative } => {
            Scaled::overflowing(operation, 0, negative, true).never_wrapping()
        }
        Float::Finite { mantissa, exponent } => match exponent + F as i32 {
            ..-60 => Outcome::exact(Scaled::ZERO),
            shift @ -60..=0 => {
                Scaled::fit(operation, narrow::shift(mantissa, shift.unsigned_abs()))
            }
            shift @ 1..64 => Scaled::fit_wide(operation, (mantissa as i128) << shift),
            64.. => Scaled::overflowing(operation, 0, mantissa < 0, true),
        },
    }
}

/// A float, read as bits so that no float instruction or routine is needed.
#[derive(Clone, Copy)]
pub(crate) enum Float {
    Nan,
    Infinite {
        negative: bool,
    },
    /// `mantissa · 2^exponent`. Zero and subnormals gain a leading bit, but stay far below half a step.
    Finite {
        mantissa: i64,
        exponent: i32,
    },
}

impl Float {
    #[inline(always)]
    pub(crate) const fn of_f32(x: f32) -> Self {
        Self::of_bits(x.to_bits() as u64, 8, 23)
    }

    #[inline(always)]
    pub(crate) const fn of_f64(x: f64) -> Self {
        Self::of_bits(x.to_bits(), 11, 52)
    }

    #[inline(always)]
    const fn of_bits(bits: u64, exponent_bits: u32, mantissa_bits: u32) -> Self {
        let special = (1 << exponent_bits) - 1;
        let negative = bits >> (exponent_bits + mantissa_bits) != 0;
        let exponent = (bits >> mantissa_bits) as i32 & special;
        let fraction = bits & ((1 << mantissa_bits) - 1);
        if exponent == special {
            return if fraction == 0 { Self::Infinite { negative } } else { Self::Nan };
        }
        Self::Finite {
            mantissa: narrow::signed(fraction | 1 << mantissa_bits, negative),
            exponent: exponent - special / 2 - mantissa_bits as i32,
        }
    }
}
