//! Products and quotients of any number of factors.

use crate::kernel::{Outcome, Scaled};
use crate::word::{Natural, Quotient, Word};

/// Which neighbour an exact value becomes.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    /// The nearer one, or else the even one.
    Nearest,
    Down,
    TowardZero,
}

/// `± numerator / denominator · 2^exponent`. The denominator is not zero.
#[derive(Clone, Copy)]
pub(crate) struct Ratio<const N: usize> {
    pub(crate) is_negative: bool,
    pub(crate) numerator: Natural<N>,
    pub(crate) denominator: Natural<N>,
    pub(crate) exponent: i32,
}

impl<const N: usize> Ratio<N> {
    /// `± size · 2^exponent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn new(is_negative: bool, size: Natural<N>, exponent: i32) -> Self {
        Self { is_negative, numerator: size, denominator: Natural::new(1, 1), exponent }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn of<I: Word, const F: u32>(x: Scaled<I, F>) -> Self {
        let size = Natural::new(x.long().unsigned_abs(), Scaled::<I, F>::BITS);
        Self::new(x.is_negative(), size, -(F as i32))
    }

    /// −1, 0 or 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn sign(self) -> i8 {
        match self.numerator.is_zero() {
            true => 0,
            false => 1 - 2 * self.is_negative as i8,
        }
    }

    /// The `m` for which its size lies strictly between `2^(m - 1)` and `2^(m + 1)`, if it is not zero
    /// and its two numbers have just the bits that they need.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn magnitude(self) -> i32 {
        self.numerator.bits() as i32 - self.denominator.bits() as i32 + self.exponent
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn negated(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn times(self, other: Self) -> Self {
        Self {
            is_negative: self.is_negative != other.is_negative,
            numerator: self.numerator.times(other.numerator),
            denominator: self.denominator.times(other.denominator),
            exponent: self.exponent + other.exponent,
        }
    }

    /// The quotient by a `divisor` that is not zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn over(self, divisor: Self) -> Self {
        let Self { is_negative, numerator: denominator, denominator: numerator, exponent } =
            divisor;
        self.times(Self { is_negative, numerator, denominator, exponent: -exponent })
    }

    /// −1, 0 or 1 as it is below, equal to or above `other`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn order(self, other: Self) -> i8 {
        let (sign, other_sign) = (self.sign(), other.sign());
        if sign != other_sign || sign == 0 {
            return (sign - other_sign).signum();
        }
        let (size, other_size) = self.over(other).whole_numbers(0);
        sign * size.order(other_size)
    }

    /// Two numbers whose quotient is its size in steps of `2^-frac_bits`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn whole_numbers(self, frac_bits: u32) -> (Natural<N>, Natural<N>) {
        match self.exponent + frac_bits as i32 {
            shift @ 0.. => (self.numerator.shifted(shift as u32), self.denominator),
            shift => (self.numerator, self.denominator.shifted(shift.unsigned_abs())),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn rounded<I: Word, const F: u32>(
        self,
        operation: &'static str,
        rounding: Rounding,
    ) -> Outcome<Scaled<I, F>> {
        let (dividend, divisor) = self.whole_numbers(F);
        rounded(operation, dividend.over(divisor), self.is_negative, rounding)
    }
}

/// The result whose size is this many `steps`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn rounded<I: Word, const F: u32>(
    operation: &'static str,
    steps: Quotient,
    is_negative: bool,
    rounding: Rounding,
) -> Outcome<Scaled<I, F>> {
    let grows = match rounding {
        Rounding::Nearest => steps.rounds_up,
        Rounding::Down => is_negative && !steps.is_whole,
        Rounding::TowardZero => false,
    };
    let (size, carried) = steps.floor.overflowing_add(grows as u128);
    let largest = Scaled::<I, F>::MAX.long() as u128 + is_negative as u128;
    let low = if is_negative { size.wrapping_neg() } else { size } as i128;
    let overflowed = steps.is_longer || carried || size > largest;
    Scaled::overflowing_long(operation, low, is_negative, overflowed)
}
