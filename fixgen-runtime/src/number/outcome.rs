//! From the outcome of a kernel, which is in steps, to one in numbers.

use core::marker::PhantomData;

use fixgen_definitions::Format;

use super::fixed::{Fixed, assert_format, from_long};
use crate::kernel::{Outcome, Scaled, reformat};
use crate::word::{Kind, Number, Word, format_of};

impl<I: Word, const F: u32> Outcome<Scaled<I, F>> {
    /// The same words, as numbers.
    #[inline(always)]
    pub(crate) const fn numbers<K: Kind>(self) -> Outcome<Fixed<I, F, K>> {
        let (Self { saturated: Scaled(saturated), wrapped: Scaled(wrapped), error }, kind) =
            (self, PhantomData);
        // This is `from_raw` written out, since rustc limits the calls in a constant.
        const { assert_format::<K>(size_of::<I>(), F) };
        Outcome {
            saturated: Fixed { __raw: saturated, shadow: shadow_of_raw!(saturated, F, K), kind },
            wrapped: Fixed { __raw: wrapped, shadow: shadow_of_raw!(wrapped, F, K), kind },
            error,
        }
    }

    /// The numbers for a finite kernel that can fail only by overflow, which in `Xm_n` is an infinity.
    #[inline(always)]
    pub(crate) const fn fitted<K: Kind>(self) -> Outcome<Fixed<I, F, K>> {
        if const { K::IS_EXTENDED } {
            Outcome::exact(self.extended()).numbers()
        } else {
            self.numbers()
        }
    }
}

impl<I: Word, const F: u32> Outcome<(Scaled<I, F>, Scaled<I, F>)> {
    #[inline(always)]
    pub(super) fn numbers<K: Kind>(self) -> Outcome<(Fixed<I, F, K>, Fixed<I, F, K>)> {
        let Self { saturated: (a, b), wrapped: (c, d), error } = self;
        let (saturated, wrapped) = (
            (Fixed::from_raw(a.0), Fixed::from_raw(b.0)),
            (Fixed::from_raw(c.0), Fixed::from_raw(d.0)),
        );
        Outcome { saturated, wrapped, error }
    }
}

/// For the few results that are counted above the kernels, such as that of parsing.
impl<I: Word, const F: u32, K: Kind> Outcome<Fixed<I, F, K>> {
    /// [`Scaled::fit_wide`], in numbers.
    #[inline(always)]
    pub(crate) const fn fit_wide(operation: &'static str, steps: i128) -> Self {
        Scaled::<I, F>::fit_wide(operation, steps).fitted()
    }

    /// [`Scaled::overflowing_long`], in numbers.
    #[inline(always)]
    pub(crate) const fn overflowing(
        operation: &'static str,
        low: i128,
        negative: bool,
        overflowed: bool,
    ) -> Self {
        Scaled::<I, F>::overflowing_long(operation, low, negative, overflowed).fitted()
    }
}

impl<T: Number> Outcome<T> {
    /// The number `raw` of the format `from`, in this one. It has no shadow yet.
    #[inline(always)]
    pub(crate) const fn reformatted(raw: i128, from: Format) -> Self {
        let Outcome { saturated, wrapped, error } = reformat(raw, from, const { format_of::<T>() });
        Self { saturated: from_long(saturated), wrapped: from_long(wrapped), error }
    }
}
