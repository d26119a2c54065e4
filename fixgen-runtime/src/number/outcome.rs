//! From the outcome of a kernel, which is in steps, to one in numbers.

use super::fixed::{Fixed, assert_format};
use crate::kernel::{Outcome, Scaled};
use crate::word::Raw;

impl<I: Raw, const F: u32> Outcome<Scaled<I, F>> {
    #[inline(always)]
    pub(super) const fn numbers(self) -> Outcome<Fixed<I, F>> {
        let Self { saturated, wrapped, error } = self;
        // This is `from_raw` written out, since rustc limits the calls in a constant.
        const { assert_format(size_of::<I>(), F) };
        Outcome {
            saturated: Fixed { __raw: saturated.0, shadow: shadow_of_raw!(saturated.0, F) },
            wrapped: Fixed { __raw: wrapped.0, shadow: shadow_of_raw!(wrapped.0, F) },
            error,
        }
    }
}

impl<I: Raw, const F: u32> Outcome<(Scaled<I, F>, Scaled<I, F>)> {
    #[inline(always)]
    pub(super) fn numbers(self) -> Outcome<(Fixed<I, F>, Fixed<I, F>)> {
        let Self { saturated: (a, b), wrapped: (c, d), error } = self;
        let (saturated, wrapped) = (
            (Fixed::from_raw(a.0), Fixed::from_raw(b.0)),
            (Fixed::from_raw(c.0), Fixed::from_raw(d.0)),
        );
        Outcome { saturated, wrapped, error }
    }
}

/// For the few results that are counted above the kernels, such as that of parsing.
impl<I: Raw, const F: u32> Outcome<Fixed<I, F>> {
    /// [`Scaled::fit_wide`], in numbers.
    #[inline(always)]
    pub(crate) const fn fit_wide(operation: &'static str, steps: i128) -> Self {
        Scaled::<I, F>::fit_wide(operation, steps).numbers()
    }

    /// [`Scaled::overflowing`], in numbers.
    #[inline(always)]
    pub(crate) const fn overflowing(
        operation: &'static str,
        low: i64,
        negative: bool,
        overflowed: bool,
    ) -> Self {
        Scaled::<I, F>::overflowing(operation, low, negative, overflowed).numbers()
    }
}
