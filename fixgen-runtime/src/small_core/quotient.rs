//! Long division in 32-bit words, by multiplying with a reciprocal.

use super::{SHORT_MULTIPLY, leading_zeros};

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

/// A division under way. The rest stays below twice the divisor, or at most 2^31.
struct Division {
    /// In `2^30 + 1..=2^31`.
    divisor: u32,
    inverse: u32,
    quotient: u32,
    rest: u32,
}

impl Division {
    /// The shift that brings a divisor in `1..=2^31` into range.
    #[inline(always)]
    const fn lift(divisor: u32) -> u32 {
        leading_zeros(divisor.wrapping_mul(2).wrapping_sub(1))
    }

    #[inline(always)]
    const fn new(dividend: u32, divisor: u32) -> Self {
        Self { divisor, inverse: reciprocal(divisor), quotient: 0, rest: dividend }
    }

    /// Up to 12 more bits. The digit is short by less than 2: ¼ for the cut rest, ¾ for the
    /// reciprocal and 1 for its own floor.
    #[inline(always)]
    const fn extend(&mut self, bits: u32) {
        let digit = ((self.rest >> 16) * self.inverse) >> (30 - bits);
        self.quotient = (self.quotient << bits).wrapping_add(digit);
        self.rest = (self.rest << bits).wrapping_sub(digit.wrapping_mul(self.divisor));
    }

    /// The floor modulo 2^32, and the remainder.
    #[inline(always)]
    const fn finish(self) -> (u32, u32) {
        let excess = self.rest.wrapping_sub(self.divisor);
        let below = (excess as i32 >> 31) as u32;
        (
            self.quotient.wrapping_add(below).wrapping_add(1),
            excess.wrapping_add(self.divisor & below),
        )
    }
}

/// `dividend · 2^shift / divisor` modulo 2^32, rounded to `nearest` or else down, for a dividend of
/// at most 2^31 and a divisor in `1..=2^31`.
#[inline(always)]
pub(crate) const fn divide(dividend: u32, shift: u32, divisor: u32, nearest: bool) -> u32 {
    let lift = Division::lift(divisor);
    let (divisor, mut left) = (divisor << lift, shift + lift);
    let mut division = Division::new(dividend, divisor);
    while left > 12 {
        division.extend(12);
        left -= 12;
    }
    division.extend(left);
    let (floor, remainder) = division.finish();
    let up = ((divisor - (floor & 1)) / 2).wrapping_sub(remainder) >> 31;
    if nearest { floor.wrapping_add(up) } else { floor }
}

/// `⌊(2^32 - 1) · part / whole⌋`, for `part <= whole` and a `whole` in `1..=2^31`.
#[inline(always)]
pub(crate) const fn fraction(part: u32, whole: u32) -> u32 {
    let lift = Division::lift(whole);
    let mut division = Division::new(part << lift, whole << lift);
    division.extend(12);
    division.extend(12);
    division.extend(8);
    let (floor, remainder) = division.finish();
    floor.wrapping_sub(remainder.wrapping_sub(part << lift) >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::round::narrow;
    use crate::small_core::pairs;

    /// The reciprocal depends only on the top 16 bits, so the ends of each such run stand for it.
    #[test]
    fn every_reciprocal_meets_its_bound() {
        for divisor in (1u32 << 30..1 << 31).step_by(1 << 15).flat_map(|d| [d + 1, d + 0x8000]) {
            let shortfall = (1 << 46) - i64::from(divisor) * i64::from(reciprocal(divisor));
            assert!((0..3 << 31).contains(&shortfall), "{divisor}");
        }
    }

    #[test]
    fn quotients_equal_the_wide_ones() {
        for (a, b) in pairs().filter(|&(_, b)| b != 0) {
            let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
            for shift in [0, 7, 16, 24, 31] {
                let (dividend, divisor) = (u64::from(a) << shift, u64::from(b));
                assert_eq!(divide(a, shift, b, false), (dividend / divisor) as u32);
                assert_eq!(divide(a, shift, b, true), narrow::divide(dividend, divisor) as u32);
            }
            let (part, whole) = (a.min(b), a.max(b));
            let exact = u64::from(u32::MAX) * u64::from(part) / u64::from(whole);
            assert_eq!(fraction(part, whole), exact as u32);
        }
    }
}
