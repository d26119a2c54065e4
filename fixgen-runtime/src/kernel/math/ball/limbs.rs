//! Fractions of several words.

use crate::word::mul_64;

/// A number in `0..1` with `64·N` bits, lowest word first. Its last place is an *ulp*.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Limbs<const N: usize>([u64; N]);

impl<const N: usize> Limbs<N> {
    pub(super) const BITS: u32 = 64 * N as u32;
    pub(super) const ZERO: Self = Self([0; N]);
    pub(super) const HALF: Self = {
        let mut words = [0; N];
        words[N - 1] = 1 << 63;
        Self(words)
    };

    /// The top of a longer or shorter fraction.
    #[inline]
    pub(super) fn from_words(source: &[u64]) -> Self {
        let mut words = [0; N];
        for (word, &source) in words.iter_mut().rev().zip(source.iter().rev()) {
            *word = source;
        }
        Self(words)
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(super) fn top(self) -> u64 {
        self.0[N - 1]
    }

    #[inline]
    pub(super) fn top_128(self) -> u128 {
        u128::from(self.top()) << 64 | u128::from(self.word(N.wrapping_sub(2)))
    }

    /// Zero past either end.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn leading_zeros(self) -> u32 {
        let first = self.0.iter().rev().enumerate().find(|(_, word)| **word != 0);
        first.map_or(Self::BITS, |(skipped, word)| 64 * skipped as u32 + word.leading_zeros())
    }

    /// Times `2^shift`, dropping what leaves at either end.
    #[inline]
    pub(super) fn shifted(self, shift: i32) -> Self {
        let (words, bits) = ((shift >> 6) as usize, shift & 63);
        Self(core::array::from_fn(|index| {
            let source = index.wrapping_sub(words);
            self.word(source) << bits | self.word(source.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }

    /// `1 - ulp - self` if `flip`.
    #[inline]
    pub(super) fn complement_if(self, flip: bool) -> Self {
        Self(self.0.map(|word| word ^ u64::from(flip).wrapping_neg()))
    }

    /// `-self` modulo 1 if `negate`.
    #[inline]
    pub(super) fn negated_if(self, negate: bool) -> Self {
        self.complement_if(negate).carrying_add(Self::ZERO, negate).0
    }

    /// The sum modulo 1, and whether it reached 1.
    #[inline]
    pub(super) fn carrying_add(mut self, other: Self, mut carry: bool) -> (Self, bool) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            let sum = u128::from(*word) + u128::from(other) + u128::from(carry);
            (*word, carry) = (sum as u64, sum >> 64 != 0);
        }
        (self, carry)
    }

    /// `self + other`, or `self - other` if `subtract`, modulo 1.
    #[inline]
    pub(super) fn add_or_sub(self, other: Self, subtract: bool) -> Self {
        self.carrying_add(other.complement_if(subtract), subtract).0
    }

    /// The product, rounded down.
    #[inline]
    pub(super) fn mul(self, other: Self) -> Self {
        let mut high = [0; N];
        for factor in other.0 {
            // Adds `self · factor` and moves down one word, which no later round can change.
            let mut carry = 0;
            for index in 0..N {
                let sum = mul_64(self.0[index], factor) + u128::from(high[index]) + carry;
                if index > 0 {
                    high[index - 1] = sum as u64;
                }
                carry = sum >> 64;
            }
            high[N - 1] = carry as u64;
        }
        Self(high)
    }
}
