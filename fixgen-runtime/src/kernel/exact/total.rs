//! Sums of products.

use core::marker::PhantomData;

use super::ratio::{Ratio, Rounding, rounded};
use crate::kernel::math::integer_root::{nearest_root, nearest_short_root};
use crate::kernel::{Outcome, Scaled, long};
use crate::word::small_core::rarely;
use crate::word::{Natural, Quotient, U256, Word, halves, mul_narrow, signed_mul_64};

/// The words of a quotient of totals: five for either, one for the fraction bits and one spare.
const QUOTIENT_WORDS: usize = 7;

/// A sum of products of raw values, so in steps of `2^(-2·F)`.
///
/// It is kept in a signed integer that holds one product: of 64, 128 or 256 bits. That seldom wraps,
/// so counting how often it does is cheaper than carrying into another word.
#[derive(Clone, Copy)]
pub(crate) struct Total<I, const F: u32> {
    /// That integer, or its high half if it has 256 bits.
    high: i128,
    /// The low half of one of 256 bits, and otherwise zero.
    low: u128,
    /// How many times its whole range is to be added. Unless this is zero, no format holds the total.
    wraps: i64,
    word: PhantomData<I>,
}

/// Defines the sum or the difference, by the method of integers that does the same.
macro_rules! joined_by {
    ($name:ident, $overflowing:ident, $wrapping:ident) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) const fn $name(self, other: Self) -> Self {
            let (low, carry) = self.low.$overflowing(other.low);
            let (high, wrapped) = if const { Scaled::<I, F>::NARROW } {
                let (high, wrapped) = (self.high as i64).$overflowing(other.high as i64);
                (high as i128, wrapped)
            } else if const { Scaled::<I, F>::IS_LONG } {
                let (high, wrapped) = self.high.$overflowing(other.high);
                let (high, wrapped_again) = high.$overflowing(carry as i128);
                (high, wrapped != wrapped_again)
            } else {
                self.high.$overflowing(other.high)
            };
            let mut wraps = self.wraps.$wrapping(other.wraps);
            if wrapped {
                rarely();
                wraps = wraps.wrapping_add(if high < 0 { 1 } else { -1 });
            }
            Self { high, low, wraps, word: PhantomData }
        }
    };
}

impl<I: Word, const F: u32> Total<I, F> {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn new(high: i128, low: u128) -> Self {
        Self { high, low, wraps: 0, word: PhantomData }
    }

    /// The same integer, in a type that names other fraction bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn with_point<const G: u32>(self) -> Total<I, G> {
        Total { high: self.high, low: self.low, wraps: self.wraps, word: PhantomData }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn of(x: Scaled<I, F>) -> Self {
        match const { Scaled::<I, F>::IS_LONG } {
            true => Self::new(x.long() >> 64, (x.long() as u128) << 64),
            false => Self::new(x.long() << F, 0),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn product(a: Scaled<I, F>, b: Scaled<I, F>) -> Self {
        if const { Scaled::<I, F>::NARROW } {
            Self::new(mul_narrow(a.wide(), b.wide(), Scaled::<I, F>::BITS) as i128, 0)
        } else if const { Scaled::<I, F>::IS_LONG } {
            // Read as unsigned, a negative factor is 2^128 too large.
            let (a, b) = (a.long(), b.long());
            let U256 { high, low } = U256::product(a as u128, b as u128);
            Self::new((high as i128).wrapping_sub(a >> 127 & b).wrapping_sub(b >> 127 & a), low)
        } else {
            Self::new(signed_mul_64(a.wide(), b.wide()), 0)
        }
    }

    joined_by!(plus, overflowing_add, wrapping_add);
    joined_by!(minus, overflowing_sub, wrapping_sub);

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn is_negative(self) -> bool {
        if self.wraps == 0 { self.high < 0 } else { self.wraps < 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn size(self) -> Self {
        if self.is_negative() { Self::ZERO.minus(self) } else { self }
    }

    /// −1, 0 or 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn sign(self) -> i8 {
        let is_zero = self.wraps == 0 && self.high == 0 && self.low == 0;
        if self.is_negative() { -1 } else { !is_zero as i8 }
    }

    /// The total, rounded to the nearest step or else down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn rounded(
        self,
        operation: &'static str,
        rounding: Rounding,
    ) -> Outcome<Scaled<I, F>> {
        // Just under half a step carries from above a tie, and an odd floor adds the rest. Should that
        // wrap the integer, the steps are still out of range, and their low bits right.
        let floor = if Scaled::<I, F>::IS_LONG { self.low >> F } else { (self.high >> F) as u128 };
        let bias = match rounding {
            Rounding::Nearest if F > 0 => {
                (Scaled::<I, F>::FRACTION_MASK as u64 >> 1) + (floor as u64 & 1)
            }
            _ => 0,
        };
        // The excess is zero if the steps fit, so that one test covers it and the wraps.
        let (steps, excess) = if const { Scaled::<I, F>::NARROW } {
            let steps = (self.high as i64).wrapping_add(bias as i64) >> F;
            (steps as i128, Scaled::<I, F>::wrap(steps).wide() ^ steps)
        } else if const { Scaled::<I, F>::IS_LONG } {
            let (low, carry) = self.low.overflowing_add(bias as u128);
            let whole = self.high.wrapping_add(carry as i128);
            (whole << 64 | (low >> 64) as i128, (whole >> 64) as i64 ^ whole as i64 >> 63)
        } else {
            let steps = self.high.wrapping_add(bias as i128) >> F;
            (steps, (steps >> 64) as i64 ^ steps as i64 >> 63)
        };
        if excess | self.wraps != 0 {
            rarely();
            return Scaled::overflowing_long(operation, steps, self.is_negative(), true);
        }
        Outcome::exact(Scaled::wrap_long(steps))
    }

    /// The square root of a total that is not negative. Like other functions, it never wraps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn sqrt(self) -> Outcome<Scaled<I, F>> {
        let steps = if self.wraps != 0 {
            u128::MAX
        } else if const { Scaled::<I, F>::IS_LONG } {
            long::nearest_root(U256 { high: self.high as u128, low: self.low })
        } else if Scaled::<I, F>::NARROW && self.high != 0 {
            nearest_short_root(self.high as u64) as u128
        } else {
            nearest_root(self.high as u128, 127) as u128
        };
        let overflowed = steps > Scaled::<I, F>::MAX.long() as u128;
        Scaled::overflowing_long("sqrt", steps as i128, false, overflowed).never_wrapping()
    }

    /// The quotient by a `divisor` that is not zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn over(self, divisor: Self, rounding: Rounding) -> Outcome<Scaled<I, F>> {
        if const { Scaled::<I, F>::IS_LONG } {
            return self.over_long(divisor, rounding);
        }
        // A divisor that is one number ends in `F` zeros, and then the dividend needs no more bits.
        let (size, divisor_size) = (self.high.unsigned_abs(), divisor.high.unsigned_abs());
        let lift = if divisor.high as i64 & Scaled::<I, F>::FRACTION_MASK == 0 { 0 } else { F };
        if self.wraps | divisor.wraps != 0 || size.leading_zeros() < lift {
            return self.over_any(divisor, rounding);
        }
        let (size, divisor_size) = (size << lift, divisor_size >> (F - lift));
        let bits = if (size | divisor_size) >> 64 == 0 { 64 } else { 128 };
        let steps = Quotient::of(size, divisor_size, bits);
        rounded("div", steps, self.high ^ divisor.high < 0, rounding)
    }

    /// The same at 128 bits, which is quick where the divisor is one number and the result fits.
    #[inline]
    const fn over_long(self, divisor: Self, rounding: Rounding) -> Outcome<Scaled<I, F>> {
        let (dividend, below) = (self.size(), divisor.size());
        let raw = (below.high as u128) << 64 | below.low >> 64;
        let is_number = below.wraps == 0 && below.high >> 64 == 0 && below.low as u64 == 0;
        if !is_number || dividend.wraps != 0 || dividend.high as u128 >= raw {
            return self.over_any(divisor, rounding);
        }
        let floor = U256 { high: dividend.high as u128, low: dividend.low }.over(raw);
        let steps = Quotient::new(floor, dividend.low.wrapping_sub(floor.wrapping_mul(raw)), raw);
        rounded("div", steps, self.is_negative() != divisor.is_negative(), rounding)
    }

    #[inline(never)]
    const fn over_any(self, divisor: Self, rounding: Rounding) -> Outcome<Scaled<I, F>> {
        self.ratio::<QUOTIENT_WORDS>().over(divisor.ratio()).rounded("div", rounding)
    }

    /// The same value. Its numerator takes one word more than a product does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn ratio<const N: usize>(self) -> Ratio<N> {
        let Self { high, low, wraps, .. } = self.size();
        // Read as unsigned, a negative integer is one wrap too large.
        let top = (wraps - (high < 0) as i64) as u64;
        let ((fourth, third), (second, first)) = (halves(high as u128), halves(low));
        let size = if const { Scaled::<I, F>::NARROW } {
            Natural::from_words(&[third, top])
        } else if const { Scaled::<I, F>::IS_LONG } {
            Natural::from_words(&[first, second, third, fourth, top])
        } else {
            Natural::from_words(&[third, fourth, top])
        };
        Ratio::new(self.is_negative(), size, -2 * F as i32)
    }
}
