//! Long division by multiplying with a reciprocal.

use super::product::mul_low_64;
use super::target::{SHORT_MULTIPLY, leading_zeros, rarely};

/// `2^46 / divisor` for a divisor in `2^30 + 1..=2^31`, low by less than a relative `3 · 2^-15`.
#[inline(always)]
pub(crate) const fn reciprocal(divisor: u32) -> u32 {
    /// `2^24 / top` in the middle of each 256 values of `top`.
    static SEEDS: [u16; 128] = {
        let (mut seeds, mut index) = ([0; 128], 0);
        while index < 128 {
            seeds[index] = ((1 << 18) / (257 + 2 * index as u32)).div_ceil(2) as u16;
            index += 1;
        }
        seeds
    };
    let top = ((divisor - 1) >> 15) + 1;
    if !SHORT_MULTIPLY {
        return (1 << 31) / top;
    }
    let seed = SEEDS[((divisor - 1) >> 23) as usize % 128] as u32;
    // A Newton step never lands above the reciprocal.
    (seed * (((1 << 25) - top * seed) >> 2)) >> 15
}

macro_rules! long_division {
    ($division:ident, $divide:ident: $word:ident) => {
        /// A division under way. The rest stays below twice the divisor, or at most half a word's range.
        struct $division {
            /// Over a quarter of a word's range, and at most half.
            divisor: $word,
            inverse: u32,
            quotient: $word,
            rest: $word,
        }

        impl $division {
            /// The bits below the top 32.
            const LOW_BITS: u32 = $word::BITS - 32;

            /// The shift that brings a divisor into range.
            #[inline(always)]
            const fn lift(divisor: $word) -> u32 {
                let bound = divisor.wrapping_mul(2).wrapping_sub(1);
                match (bound >> Self::LOW_BITS) as u32 {
                    0 if Self::LOW_BITS > 0 => 32 + leading_zeros(bound as u32),
                    top => leading_zeros(top),
                }
            }

            #[inline(always)]
            const fn new(dividend: $word, divisor: $word) -> Self {
                let inverse = reciprocal(((divisor - 1) >> Self::LOW_BITS) as u32 + 1);
                Self { divisor, inverse, quotient: 0, rest: dividend }
            }

            /// Up to 12 more bits, and the `next` as many of the dividend. The digit is short by
            /// less than 2: ¼ for the cut rest, ¾ for the reciprocal and 1 for its own floor.
            #[inline(always)]
            const fn extend(&mut self, bits: u32, next: $word) {
                let top = (self.rest >> (Self::LOW_BITS + 16)) as u32;
                let digit = ((top * self.inverse) >> (30 - bits)) as u16;
                let taken = match Self::LOW_BITS {
                    0 => self.divisor.wrapping_mul(digit as $word),
                    _ => mul_low_64(digit as i64, self.divisor as u64) as $word,
                };
                self.quotient = (self.quotient << bits).wrapping_add(digit as $word);
                self.rest = (self.rest << bits | next).wrapping_sub(taken);
            }

            /// The low word of the floor, and the remainder.
            #[inline(always)]
            const fn finish(self) -> ($word, $word) {
                if self.rest >= self.divisor {
                    rarely();
                    return (self.quotient.wrapping_add(1), self.rest - self.divisor);
                }
                (self.quotient, self.rest)
            }

            /// The low word of the quotient, rounded to `nearest` or else down.
            #[inline(always)]
            const fn rounded(self, nearest: bool) -> $word {
                let divisor = self.divisor;
                let (floor, remainder) = self.finish();
                let up = ((divisor - (floor & 1)) / 2).wrapping_sub(remainder) >> ($word::BITS - 1);
                if nearest { floor.wrapping_add(up) } else { floor }
            }
        }

        /// The low word of `dividend · 2^shift / divisor`, rounded to `nearest` or else down, for
        /// magnitudes of signed words and a divisor that is not zero.
        #[inline(always)]
        pub(crate) const fn $divide(
            dividend: $word,
            shift: u32,
            divisor: $word,
            nearest: bool,
        ) -> $word {
            let lift = $division::lift(divisor);
            let (divisor, mut left) = (divisor << lift, shift + lift);
            let mut division = $division::new(dividend, divisor);
            while left > 12 {
                division.extend(12, 0);
                left -= 12;
            }
            division.extend(left, 0);
            division.rounded(nearest)
        }
    };
}
long_division!(Division32, divide_32: u32);
long_division!(Division64, divide_64: u64);

/// [`divide_32`] in a fixed number of digits, for a `shift` below 32. The first digit has 12 bits and
/// up to two more have 10, so in Q16.16 it takes quotients below 32, and some to 64.
///
/// Only the estimate of a digit needs the divisor lifted. The rest stays below twice the divisor
/// itself, so it is exact in one word.
#[inline(always)]
pub(crate) const fn quick_divide(
    dividend: u32,
    shift: u32,
    divisor: u32,
    nearest: bool,
) -> Option<u32> {
    let mut later_digits = if shift < 20 { shift / 10 } else { 2 };
    let (first_shift, lift) = (shift - 10 * later_digits, Division32::lift(divisor));
    let Some(cut) = (28 - first_shift).checked_sub(lift) else { return None };
    let top = dividend >> cut;
    if top >> 14 != 0 {
        return None;
    }
    let inverse = reciprocal(divisor << lift);
    let mut quotient = (top * inverse) >> 18;
    let mut rest = (dividend << first_shift).wrapping_sub(quotient.wrapping_mul(divisor));
    while later_digits > 0 {
        let digit = ((rest << lift >> 16) * inverse) >> 20;
        (quotient, rest) =
            ((quotient << 10) + digit, (rest << 10).wrapping_sub(digit.wrapping_mul(divisor)));
        later_digits -= 1;
    }
    Some(Division32 { divisor, inverse, quotient, rest }.rounded(nearest))
}

/// `⌊dividend / divisor⌋`, which must fit in 64 bits, for a divisor in `1..=2^63`.
#[inline]
pub(crate) const fn divide_128(dividend: u128, divisor: u64) -> u64 {
    let lift = Division64::lift(divisor);
    let dividend = dividend << lift;
    let mut division = Division64::new((dividend >> 64) as u64, divisor << lift);
    let (mut low, mut left) = (dividend as u64, 64);
    while left > 4 {
        division.extend(12, low >> 52);
        (low, left) = (low << 12, left - 12);
    }
    division.extend(4, low >> 60);
    division.finish().0
}

/// `⌊(2^32 - 1) · part / whole⌋`, for `part <= whole` and a `whole` in `1..=2^31`.
#[inline(always)]
pub(crate) const fn fraction(part: u32, whole: u32) -> u32 {
    let lift = Division32::lift(whole);
    let mut division = Division32::new(part << lift, whole << lift);
    division.extend(12, 0);
    division.extend(12, 0);
    division.extend(8, 0);
    let (floor, remainder) = division.finish();
    floor.wrapping_sub(remainder.wrapping_sub(part << lift) >> 31)
}

/// `2^39 · part / whole`, low by less than 1.2 but below 2^39, for the same arguments as [`fraction`].
#[inline(always)]
pub(crate) const fn fraction_39(part: u32, whole: u32) -> u64 {
    if part == whole {
        rarely();
        return (1 << 39) - 1;
    }
    let lift = Division32::lift(whole);
    let mut division = Division32::new(part << lift, whole << lift);
    division.extend(12, 0);
    division.extend(12, 0);
    division.extend(7, 0);
    // This digit is short by 1 for its floor, 1/64 for the cut rest and 1/20 for the reciprocal.
    ((division.quotient as u64) << 8) + (((division.rest >> 16) * division.inverse) >> 22) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::word::round::{narrow, wide};
    use crate::word::small_core::samples::pairs;

    /// The reciprocal depends only on the top 16 bits, so the ends of each such run stand for it.
    #[test]
    fn every_reciprocal_meets_its_bound() {
        for before in (1u32 << 30..1 << 31).step_by(1 << 15) {
            let last = before + (1 << 15);
            assert_eq!(reciprocal(before + 1), reciprocal(last));
            for divisor in [before, last] {
                let shortfall = (1 << 46) - i64::from(divisor) * i64::from(reciprocal(last));
                assert!((0..3 << 31).contains(&shortfall), "{divisor}");
            }
        }
    }

    #[test]
    fn long_quotients_equal_the_wide_ones() {
        for ((a, b), (c, d)) in pairs().zip(pairs().skip(450)) {
            let join =
                |high: i32, low: i32| (i64::from(high) << 32 ^ i64::from(low)).unsigned_abs();
            let (a, b) = (join(a, c) >> (d & 31), (join(b, d) >> (c & 31)).max(1));
            for shift in [0, 32, 63] {
                let (dividend, divisor) = (u128::from(a) << shift, u128::from(b));
                assert_eq!(divide_64(a, shift, b, false), (dividend / divisor) as u64);
                assert_eq!(divide_64(a, shift, b, true), wide::divide(dividend, divisor) as u64);
            }
            for (quotient, remainder) in [(a, 0), (!a, b - 1), (a, a % b)] {
                let dividend = u128::from(quotient) * u128::from(b) + u128::from(remainder);
                assert_eq!(divide_128(dividend, b), quotient);
            }
        }
    }

    #[test]
    fn quotients_equal_the_wide_ones() {
        for (a, b) in pairs().filter(|&(_, b)| b != 0) {
            let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
            for shift in [0, 7, 16, 24, 31] {
                let (dividend, divisor) = (u64::from(a) << shift, u64::from(b));
                assert_eq!(divide_32(a, shift, b, false), (dividend / divisor) as u32);
                assert_eq!(divide_32(a, shift, b, true), narrow::divide(dividend, divisor) as u32);
                for (nearest, exact) in
                    [(false, dividend / divisor), (true, narrow::divide(dividend, divisor))]
                {
                    let is_everyday =
                        b >> 14 != 0 && exact >> 11 >> ((shift / 10).min(2) * 10) == 0;
                    match quick_divide(a, shift, b, nearest) {
                        Some(quotient) => assert_eq!(u64::from(quotient), exact),
                        None => assert!(!is_everyday, "{a} {shift} {b}"),
                    }
                }
            }
            let (part, whole) = (a.min(b), a.max(b));
            let exact = u64::from(u32::MAX) * u64::from(part) / u64::from(whole);
            assert_eq!(fraction(part, whole), exact as u32);
            let taken = u128::from(fraction_39(part, whole)) * u128::from(whole);
            assert!(5 * ((u128::from(part) << 39) - taken) < 6 * u128::from(whole));
        }
    }
}
