//! Products and quotients of 128-bit words.

use super::multiword::mul_64;
use super::small_core::rarely;

/// An unsigned integer of 256 bits.
#[derive(Clone, Copy)]
pub(crate) struct U256 {
    pub(crate) high: u128,
    pub(crate) low: u128,
}

impl U256 {
    /// `a · b`.
    #[inline(always)]
    pub(crate) const fn product(a: u128, b: u128) -> Self {
        let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
        let bottom = mul_64(a_low, b_low);
        // A product of two words leaves room for two more words.
        let cross = mul_64(a_high, b_low) + (bottom >> 64);
        let other_cross = mul_64(a_low, b_high) + cross as u64 as u128;
        Self {
            high: mul_64(a_high, b_high) + (cross >> 64) + (other_cross >> 64),
            low: joined(other_cross as u64, bottom as u64),
        }
    }

    /// `value · 2^shift`, for a `shift` in `1..128`.
    #[inline(always)]
    pub(crate) const fn shifted(value: u128, shift: u32) -> Self {
        Self { high: value >> (128 - shift), low: value << shift }
    }

    /// The sum, which must fit.
    #[inline(always)]
    pub(crate) const fn plus(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high + other.high + carry as u128, low }
    }

    #[inline(always)]
    pub(crate) const fn is_zero(self) -> bool {
        self.high | self.low == 0
    }

    #[inline(always)]
    pub(crate) const fn exceeds(self, other: Self) -> bool {
        self.high > other.high || self.high == other.high && self.low > other.low
    }

    /// The low half of `self / 2^shift`, for a `shift` in `1..128`.
    #[inline(always)]
    pub(crate) const fn bits_from(self, shift: u32) -> u128 {
        self.high << (128 - shift) | self.low >> shift
    }

    /// `⌊self / divisor⌋`, which must fit in 128 bits.
    #[inline]
    pub(crate) const fn over(self, divisor: u128) -> u128 {
        let zeros = divisor.leading_zeros();
        let high = self.high << zeros | self.low >> 1 >> (127 - zeros);
        Normalized::new(divisor << zeros).divide(Self { high, low: self.low << zeros }).0
    }
}

/// The high word and the low one.
#[inline(always)]
pub(crate) const fn halves(value: u128) -> (u64, u64) {
    ((value >> 64) as u64, value as u64)
}

/// The inverse of [`halves`].
#[inline(always)]
pub(crate) const fn joined(high: u64, low: u64) -> u128 {
    (high as u128) << 64 | low as u128
}

/// The high half of a product, less than 3 too low.
#[inline(always)]
pub(crate) const fn rough_mul_high_128(a: u128, b: u128) -> u128 {
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    mul_64(a_high, b_high) + (mul_64(a_high, b_low) >> 64) + (mul_64(a_low, b_high) >> 64)
}

/// A divisor with its top bit set, which divides by multiplying.
///
/// The method is that of Möller and Granlund, "Improved division by invariant integers" (2011). It
/// needs no division instruction, which many processors lack or run slowly.
#[derive(Clone, Copy)]
pub(crate) struct Normalized {
    pub(crate) divisor: u128,
    /// `⌊(2^192 - 1) / divisor⌋ - 2^64`.
    pub(crate) inverse: u64,
}

impl Normalized {
    /// Starts from the inverse of the high word, which is at most 4 too large.
    #[inline(always)]
    pub(crate) const fn new(divisor: u128) -> Self {
        let (high, low) = halves(divisor);
        let inverse = word_inverse(high);
        // `(2^64 + inverse) · divisor` must stay below 2^192. Its middle word takes two more
        // terms, and each carry out of it costs the inverse 1 or 2.
        let (middle, carry) = high.wrapping_mul(inverse).overflowing_add(low);
        let excess = carry as u64 + (carry & (middle >= high)) as u64;
        let inverse = inverse - excess;
        let middle = middle.wrapping_sub(high.wrapping_mul(excess));
        let (bottom, carry) = mul_64(inverse, low).overflowing_add(joined(middle, 0));
        Self { divisor, inverse: inverse - carry as u64 - (carry & (bottom >= divisor)) as u64 }
    }

    /// The quotient and the remainder, for a `dividend` whose high half is below the divisor.
    #[inline(always)]
    pub(crate) const fn divide(self, dividend: U256) -> (u128, u128) {
        let (next, last) = halves(dividend.low);
        let (high, rest) = self.next_word(dividend.high, next);
        let (low, rest) = self.next_word(rest, last);
        (joined(high, low), rest)
    }

    /// One step of long division: `rest · 2^64 + next` over the divisor, which exceeds `rest`.
    #[inline(always)]
    const fn next_word(self, rest: u128, next: u64) -> (u64, u128) {
        let (floor, fraction) = halves(mul_64(self.inverse, (rest >> 64) as u64) + rest);
        let (high, low) = halves(self.divisor);
        // The remainder of `floor + 1`, modulo 2^128. If it exceeds the fraction, it was negative.
        let rest = joined((rest as u64).wrapping_sub(floor.wrapping_mul(high)), next)
            .wrapping_sub(mul_64(floor, low))
            .wrapping_sub(self.divisor);
        let too_large = (rest >> 64) as u64 >= fraction;
        let word = floor.wrapping_add(!too_large as u64);
        let rest = rest.wrapping_add(self.divisor & (too_large as u128).wrapping_neg());
        if rest >= self.divisor {
            rarely();
            return (word.wrapping_add(1), rest - self.divisor);
        }
        (word, rest)
    }
}

/// `⌊(2^128 - 1) / word⌋ - 2^64` for a `word` with its top bit set.
///
/// Three Newton steps take the table's 11 bits to 21, 34 and 65. Each stays below the true value,
/// the last by at most 1, which a product then shows.
#[inline(always)]
const fn word_inverse(word: u64) -> u64 {
    const GUESSES: [u16; 256] = {
        let (mut table, mut index) = ([0; 256], 0);
        while index < 256 {
            table[index] = (((1 << 19) - 3 * 256) / (256 + index as u32)) as u16;
            index += 1;
        }
        table
    };
    let guess = GUESSES[(word >> 55) as usize % 256] as u64;
    let top_40 = (word >> 24) + 1;
    let first = (guess << 11) - ((guess * guess * top_40) >> 40) - 1;
    let second = (first << 13) + ((first * ((1 << 60) - first * top_40)) >> 47);
    // `2^96 - second · word / 2`, which fits in a word.
    let shortfall = (mul_64(second, word).wrapping_neg() >> 1) as u64;
    let third = (second << 31).wrapping_add((mul_64(second, shortfall) >> 65) as u64);
    third.wrapping_sub(((mul_64(third, word) + word as u128) >> 64) as u64).wrapping_sub(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word with long runs of equal bits, which bring out the rare carries.
    fn patterned(rng: &mut fastrand::Rng) -> u64 {
        let run = u64::MAX >> rng.u32(..64) << rng.u32(..64);
        [rng.u64(..), run, !run, rng.u64(..4), !rng.u64(..4)][rng.usize(..5)]
    }

    #[test]
    fn a_word_has_its_exact_inverse() {
        let mut rng = fastrand::Rng::with_seed(1);
        let table_ends = (256..512).flat_map(|top| [top << 55, top << 55 | u64::MAX >> 9]);
        for word in table_ends.chain((0..200_000).map(|_| patterned(&mut rng) | 1 << 63)) {
            assert_eq!(word_inverse(word), (u128::MAX / u128::from(word)) as u64, "{word}");
        }
    }

    #[test]
    fn a_division_undoes_a_product() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300_000 {
            let [quotient, divisor, rest] =
                [(); 3].map(|()| joined(patterned(&mut rng), patterned(&mut rng)));
            let divisor = (divisor | 1 << 127) >> (rng.u32(..128) * rng.u32(..2));
            for rest in [0, rest % divisor, divisor - 1] {
                let dividend = U256::product(quotient, divisor).plus(U256 { high: 0, low: rest });
                assert_eq!(dividend.over(divisor), quotient, "{divisor} {rest}");
            }
        }
    }
}
