//! A first stage's result, and the test of whether it can be rounded.

use super::steps::{FRAC, HUGE};
use crate::word::U256;
use crate::word::round::wide;

/// The fraction bits of a power's mantissa, which is in `1..=2`.
pub(super) const POWER_FRAC: i32 = 123;

/// A real number that is less than `error` away from `value`, both in units of `2^-frac`.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// Not much more than 2^126 in size, so that half a step can be added.
    pub(super) value: i128,
    pub(super) frac: i32,
    pub(super) error: i128,
}

impl Estimate {
    /// The number in steps, unless a rounding boundary is within the error.
    #[inline(always)]
    pub(super) fn settle(self) -> Option<i128> {
        let shift = self.frac - FRAC as i32;
        if shift <= 0 {
            return None;
        }
        // The number plus half a step lies strictly between `top - 2 * error` and `top`.
        let top = self.value + (1 << (shift - 1)) + self.error;
        (top & ((1 << shift) - 1) >= 2 * self.error).then_some(top >> shift)
    }

    /// [`Self::settle`] for a mantissa of [`POWER_FRAC`] bits times any power of two.
    #[inline(always)]
    pub(super) fn settle_power(self) -> Option<u128> {
        match POWER_FRAC - self.frac {
            64.. => Some(HUGE),
            ..-66 => Some(0),
            _ => self.settle().map(i128::cast_unsigned),
        }
    }

    #[inline(always)]
    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self { value: wide::signed(self.value as u128, negate), ..self }
    }

    /// The quotient in Q96 of two estimates with one `frac` and one `error`, unless it is near a pole.
    ///
    /// With a divisor `d` of at least twice the error `e`, a quotient `q` is off by `2e·(1 + |q|) / d`.
    #[inline]
    pub(super) fn over(self, other: Self) -> Option<Self> {
        let (dividend, divisor) = (self.value.unsigned_abs(), other.value.unsigned_abs());
        if divisor >> 96 == 0 || dividend >> 29 >= divisor {
            return None;
        }
        let value = U256::shifted(dividend, 96).over(divisor) as i128;
        let error = ((2 * self.error * ((value >> 96) + 2)) >> (divisor.ilog2() - 96)) + 2;
        Some(Self { value, frac: 96, error }.negated_if((self.value ^ other.value) < 0))
    }
}
