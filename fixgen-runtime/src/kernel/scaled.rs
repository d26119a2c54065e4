//! What kernels take and give: a raw word, with its format in the type.

use fixgen_definitions::Format;

use super::error::{Error, ErrorKind};
use super::outcome::Outcome;
use crate::word::{Word, lengthen, narrow, shorten, widen};

/// The integer `I`, counted in steps of `2^-F`.
///
/// It has no policy, no special values and no shadow: those belong to the number type that calls the
/// kernel. The format is in the type so that each kernel is compiled for it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Scaled<I, const F: u32>(pub(crate) I);

impl<I: Word, const F: u32> Scaled<I, F> {
    pub(crate) const BITS: u32 = 8 * size_of::<I>() as u32;
    pub(crate) const INT_BITS: u32 = Self::BITS - F;
    /// The format as a value, for the code that is compiled once for all formats.
    pub(crate) const FORMAT: Format = Format::of_width(Self::BITS, F);
    /// Whether a product of two values fits in 64 bits.
    pub(crate) const NARROW: bool = Self::BITS <= 32;
    /// Whether it is the format of 128 bits, which has kernels of its own.
    pub(crate) const IS_LONG: bool = Self::BITS == 128;
    pub(crate) const FRACTION_MASK: i64 = ((1u128 << F) - 1) as i64;

    pub(crate) const ZERO: Self = Self::wrap(0);
    pub(crate) const MIN: Self = Self::wrap_long(!Self::FORMAT.max_raw());
    pub(crate) const MAX: Self = Self::wrap_long(Self::FORMAT.max_raw());

    /// A word of any width, sign-extended.
    #[inline(always)]
    pub(crate) const fn long(self) -> i128 {
        lengthen(self.0)
    }

    /// The low bits of `long`.
    #[inline(always)]
    pub(crate) const fn wrap_long(long: i128) -> Self {
        Self(shorten(long))
    }

    /// A word of up to 64 bits, sign-extended.
    #[inline(always)]
    pub(crate) const fn wide(self) -> i64 {
        widen(self.0)
    }

    /// The low bits of `wide`.
    #[inline(always)]
    pub(crate) const fn wrap(wide: i64) -> Self {
        Self(narrow(wide))
    }

    #[inline(always)]
    pub(crate) const fn is_negative(self) -> bool {
        if const { Self::IS_LONG } { self.long() < 0 } else { self.wide() < 0 }
    }
}

/// The ways in which a kernel makes its outcome.
impl<I: Word, const F: u32> Scaled<I, F> {
    #[inline(always)]
    const fn error(operation: &'static str, kind: ErrorKind) -> Option<Error> {
        let int_bits = Self::INT_BITS as u8;
        Some(Error { operation, kind, int_bits, frac_bits: F as u8 })
    }

    /// A failure, with the value that stands in for the result where failing is not an option.
    #[inline(always)]
    pub(crate) const fn failed(
        operation: &'static str,
        kind: ErrorKind,
        stand_in: Self,
    ) -> Outcome<Self> {
        Outcome { error: Self::error(operation, kind), ..Outcome::exact(stand_in) }
    }

    /// A result of which the low bits and the sign are known, and whether it `overflowed`.
    #[inline(always)]
    pub(crate) const fn overflowing(
        operation: &'static str,
        low: i64,
        negative: bool,
        overflowed: bool,
    ) -> Outcome<Self> {
        let wrapped = Self::wrap(low);
        let limit = if negative { Self::MIN } else { Self::MAX };
        Outcome {
            saturated: if overflowed { limit } else { wrapped },
            wrapped,
            error: if overflowed { Self::error(operation, ErrorKind::Overflow) } else { None },
        }
    }

    /// [`Self::overflowing`], for a word of any width.
    #[inline(always)]
    pub(crate) const fn overflowing_long(
        operation: &'static str,
        low: i128,
        negative: bool,
        overflowed: bool,
    ) -> Outcome<Self> {
        let (wrapped, failed) =
            (Self::wrap_long(low), Self::overflowing(operation, 0, negative, true));
        if overflowed { Outcome { wrapped, ..failed } } else { Outcome::exact(wrapped) }
    }

    /// Fits a rounded result, counted in steps, into the format.
    #[inline(always)]
    pub(crate) const fn fit(operation: &'static str, steps: i64) -> Outcome<Self> {
        let overflowed = Self::wrap(steps).wide() != steps;
        Self::overflowing(operation, steps, steps < 0, overflowed)
    }

    /// [`Self::fit`] for a result that may need more than 64 bits.
    #[inline(always)]
    pub(crate) const fn fit_wide(operation: &'static str, steps: i128) -> Outcome<Self> {
        if const { Self::IS_LONG } {
            return Outcome::exact(Self::wrap_long(steps));
        }
        let overflowed = Self::wrap(steps as i64).wide() as i128 != steps;
        Self::overflowing(operation, steps as i64, steps < 0, overflowed)
    }
}
