//! Division by a number that is known ahead.

use core::ops::{Div, DivAssign};

use super::fixed::Fixed;
use crate::kernel::{Outcome, Reciprocal, any_width, extended};
use crate::word::{Kind, Word};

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

impl<I: Word, const FRAC: u32, K: Kind> Divisor<Fixed<I, FRAC, K>> {
    /// Prepares `value`. Zero is accepted, and fails where it is divided by, as with `/`.
    pub const fn new(value: Fixed<I, FRAC, K>) -> Self {
        let Reciprocal { whole, fraction } = any_width::prepare(value.scaled());
        Self { value, whole, fraction }
    }

    /// The number that was prepared.
    #[inline]
    pub const fn get(&self) -> Fixed<I, FRAC, K> {
        self.value
    }

    #[inline(always)]
    const fn quotient(
        &self,
        dividend: Fixed<I, FRAC, K>,
        nearest: bool,
    ) -> Outcome<Fixed<I, FRAC, K>> {
        let reciprocal = Reciprocal { whole: self.whole, fraction: self.fraction };
        let (dividend, divisor) = (dividend.scaled(), self.value.scaled());
        let outcome = any_width::div_prepared(dividend, divisor, reciprocal, nearest);
        match K::IS_EXTENDED {
            true => Outcome::exact(extended::settled::div(dividend, divisor, outcome)).numbers(),
            false => outcome.numbers(),
        }
    }
}

/// The policies, which only `Qm_n` needs.
impl<I: Word, const FRAC: u32> Divisor<Fixed<I, FRAC>> {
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
}

/// `a / b`.
#[inline]
pub const fn div_prepared<I: Word, const F: u32, K: Kind>(
    a: Fixed<I, F, K>,
    b: &Divisor<Fixed<I, F, K>>,
) -> Outcome<Fixed<I, F, K>> {
    b.quotient(a, true)
}

/// `a / b`, rounded toward zero.
#[inline]
pub const fn div_prepared_truncating<I: Word, const F: u32, K: Kind>(
    a: Fixed<I, F, K>,
    b: &Divisor<Fixed<I, F, K>>,
) -> Outcome<Fixed<I, F, K>> {
    b.quotient(a, false)
}

macro_rules! operators {
    ($($divisor:ty),*) => {$(
        impl<I: Word, const FRAC: u32, K: Kind> Div<$divisor> for Fixed<I, FRAC, K> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn div(self, rhs: $divisor) -> Self {
                observe!(div(self, rhs.value) = rhs.quotient(self, true)).checked()
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> DivAssign<$divisor> for Fixed<I, FRAC, K> {
            #[inline]
            #[track_caller]
            fn div_assign(&mut self, rhs: $divisor) {
                *self = *self / rhs;
            }
        }
    )*};
}

operators!(Divisor<Fixed<I, FRAC, K>>, &Divisor<Fixed<I, FRAC, K>>);
