//! Division by a number that is known ahead.

use core::ops::{Div, DivAssign};

use super::fixed::Fixed;
use crate::kernel::{Outcome, Reciprocal};
use crate::word::Raw;

/// A divisor prepared once, which then divides by multiplying, with the same bits as `/`.
///
/// `#[fixed]` does this by itself for a division by a literal.
///
/// ```
/// # use fixgen_runtime::{Divisor, Q16_16};
/// const MASS: Divisor<Q16_16> = Divisor::new(Q16_16::lit("7.3"));
/// let force = Q16_16::from_int(100);
/// assert_eq!(force / MASS, force / Q16_16::lit("7.3"));
/// assert_eq!(MASS.checked_divide(force), Some(Q16_16::lit("13.69862")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divisor<T> {
    value: T,
    // The fields of its `Reciprocal`, which is not public.
    whole: u64,
    fraction: [u64; 2],
}

impl<I: Raw, const FRAC: u32> Divisor<Fixed<I, FRAC>> {
    /// Prepares `value`. Zero is accepted, and fails where it is divided by, as with `/`.
    pub const fn new(value: Fixed<I, FRAC>) -> Self {
        let Reciprocal { whole, fraction } = Reciprocal::of(value.scaled());
        Self { value, whole, fraction }
    }

    /// The number that was prepared.
    #[inline]
    pub const fn get(&self) -> Fixed<I, FRAC> {
        self.value
    }

    at_caller! {
        /// The same as `dividend.checked_div(self.get())`.
        #[inline]
        pub const fn checked_divide(&self, dividend: Fixed<I, FRAC>) -> Option<Fixed<I, FRAC>> {
            observe!(div(dividend, self.value) = div_prepared(dividend, self)).option()
        }

        /// The same as `dividend.saturating_div(self.get())`.
        #[inline]
        pub const fn saturating_divide(&self, dividend: Fixed<I, FRAC>) -> Fixed<I, FRAC> {
            observe!(div(dividend, self.value) = div_prepared(dividend, self)).saturating()
        }

        /// The same as `dividend.wrapping_div(self.get())`.
        #[inline]
        pub const fn wrapping_divide(&self, dividend: Fixed<I, FRAC>) -> Fixed<I, FRAC> {
            observe!(div(dividend, self.value) = div_prepared(dividend, self)).wrapping()
        }
    }

    #[inline(always)]
    const fn quotient(&self, dividend: Fixed<I, FRAC>, nearest: bool) -> Outcome<Fixed<I, FRAC>> {
        let reciprocal = Reciprocal { whole: self.whole, fraction: self.fraction };
        reciprocal.divide(dividend.scaled(), self.value.scaled(), nearest).numbers()
    }
}

/// `a / b`.
#[inline]
pub const fn div_prepared<I: Raw, const F: u32>(
    a: Fixed<I, F>,
    b: &Divisor<Fixed<I, F>>,
) -> Outcome<Fixed<I, F>> {
    b.quotient(a, true)
}

/// `a / b`, rounded toward zero.
#[inline]
pub const fn div_prepared_truncating<I: Raw, const F: u32>(
    a: Fixed<I, F>,
    b: &Divisor<Fixed<I, F>>,
) -> Outcome<Fixed<I, F>> {
    b.quotient(a, false)
}

macro_rules! operators {
    ($($divisor:ty),*) => {$(
        impl<I: Raw, const FRAC: u32> Div<$divisor> for Fixed<I, FRAC> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn div(self, rhs: $divisor) -> Self {
                observe!(div(self, rhs.value) = rhs.quotient(self, true)).checked()
            }
        }

        impl<I: Raw, const FRAC: u32> DivAssign<$divisor> for Fixed<I, FRAC> {
            #[inline]
            #[track_caller]
            fn div_assign(&mut self, rhs: $divisor) {
                *self = *self / rhs;
            }
        }
    )*};
}

operators!(Divisor<Fixed<I, FRAC>>, &Divisor<Fixed<I, FRAC>>);
