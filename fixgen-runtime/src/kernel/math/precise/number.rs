//! Fixed-point numbers of several words, in loops that take little flash.

use core::ops::{Add, Mul, Neg, Sub};

use crate::kernel::generated::wide::Constant;
use crate::word::mul_32;

/// `N` words in two's complement, lowest first, of which the last two are the whole part. Its last
/// place is an *ulp*. Sums are exact, and a product is short by less than `N` ulps.
#[derive(Clone, Copy)]
pub(super) struct Precise<const N: usize>([u32; N]);

impl<const N: usize> Precise<N> {
    const FRACTION_WORDS: usize = N - 2;
    pub(super) const ZERO: Self = Self([0; N]);
    pub(super) const ONE: Self = Self::ZERO.with_whole(1);

    /// `raw · 2^-frac`.
    #[inline(never)]
    pub(super) fn new(raw: i64, frac: u32) -> Self {
        Self::ZERO.with_whole(raw).scaled(-(frac as i32))
    }

    /// One of the generated constants, rounded down.
    pub(super) const fn constant(&(ref words, order): &Constant) -> Self {
        let (mut number, mut bit) = ([0; N], 0);
        while bit < 32 * Self::FRACTION_WORDS as i32 + order {
            let source = (bit - order) as isize + (64 * words.len() - 32 * (N - 2)) as isize;
            let digit = words[source as usize / 64] >> (source % 64) & 1;
            number[bit as usize / 32] |= (digit as u32) << (bit % 32);
            bit += 1;
        }
        Self(number)
    }

    /// `1 / k!` for each `k`, rounded down.
    pub(super) const fn inverse_factorials<const TERMS: usize>() -> [Self; TERMS] {
        let (mut terms, mut k) = ([Self::ONE; TERMS], 1);
        while k < TERMS {
            let (mut rest, mut index) = (0, N);
            while index > 0 {
                index -= 1;
                let dividend = rest << 32 | terms[k - 1].0[index] as u64;
                (terms[k].0[index], rest) = ((dividend / k as u64) as u32, dividend % k as u64);
            }
            k += 1;
        }
        terms
    }

    /// The floor.
    pub(super) fn whole(&self) -> i64 {
        (u64::from(self.0[N - 1]) << 32 | u64::from(self.0[N - 2])) as i64
    }

    pub(super) const fn with_whole(mut self, whole: i64) -> Self {
        (self.0[N - 2], self.0[N - 1]) = (whole as u32, (whole >> 32) as u32);
        self
    }

    /// The first 64 bits of the fraction.
    pub(super) fn fraction_q64(&self) -> u64 {
        u64::from(self.0[N - 3]) << 32 | u64::from(self.0[N - 4])
    }

    pub(super) fn is_zero(&self) -> bool {
        self.significant().is_empty()
    }

    pub(super) fn is_negative(&self) -> bool {
        (self.0[N - 1] as i32) < 0
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    pub(super) fn abs(self) -> Self {
        self.negated_if(self.is_negative())
    }

    /// Times `2^power`, rounded down.
    #[inline(never)]
    pub(super) fn scaled(&self, power: i32) -> Self {
        let word = |index: i32| match usize::try_from(index) {
            Ok(index) => self.0.get(index).copied().unwrap_or((self.0[N - 1] as i32 >> 31) as u32),
            Err(_) => 0,
        };
        let (first, bits) = (-(power >> 5), power & 31);
        let (mut scaled, mut below, mut index) = (*self, word(first - 1), 0);
        while let Some(slot) = scaled.0.get_mut(index) {
            let next = word(first + index as i32);
            (*slot, below, index) =
                (next << bits | below >> 1 >> (31 - bits), next, opaque(index + 1));
        }
        scaled
    }

    /// `self + other`, or `self - other` if `subtract`.
    #[inline(never)]
    pub(super) fn add_or_sub(&self, other: &Self, subtract: bool) -> Self {
        let (flip, mut carry) = (u32::from(subtract).wrapping_neg(), u64::from(subtract));
        let (mut result, mut index) = (*self, 0);
        while let Some(word) = result.0.get_mut(index) {
            let sum = u64::from(*word) + u64::from(other.0[index] ^ flip) + carry;
            (*word, carry) = (sum as u32, sum >> 32);
            // The short numbers have a deadline to meet, and the long ones a size.
            index = if N <= 6 { index + 1 } else { opaque(index + 1) };
        }
        result
    }

    /// The words up to the last that is not zero.
    #[inline(always)]
    fn significant(&self) -> &[u32] {
        let mut words = &self.0[..];
        while let [rest @ .., 0] = words {
            words = rest;
        }
        words
    }

    /// The product of two numbers that are not negative.
    #[inline(always)]
    pub(super) fn times(&self, other: &Self) -> Self {
        self.rough_times(other, 0)
    }

    /// [`Self::times`], short by less than `N` ulps times `2^(32 · dropped)`.
    ///
    /// It adds column by column. Leading zeros cost nothing, and other zero words of `self` little.
    #[inline(never)]
    pub(super) fn rough_times(&self, other: &Self, dropped: usize) -> Self {
        let (a, b, mut product) = (self.significant(), other.significant(), Self::ZERO);
        let (mut column, mut sum) = (Self::FRACTION_WORDS - 1 + dropped, 0u64);
        while column < a.len() + b.len() {
            let (mut index, mut carries) = ((column + 1).saturating_sub(b.len()), 0u32);
            while let (Some(&a), Some(&b)) = (a.get(index), b.get(column.wrapping_sub(index))) {
                if a != 0 {
                    let (total, carry) = sum.overflowing_add(mul_32(a, b));
                    (sum, carries) = (total, carries + u32::from(carry));
                }
                index = opaque(index + 1);
            }
            if let Some(word) = product.0.get_mut(column.wrapping_sub(Self::FRACTION_WORDS)) {
                *word = sum as u32;
            }
            (column, sum) = (column + 1, sum >> 32 | u64::from(carries) << 32);
        }
        product
    }
}

/// Hides a loop's count from the compiler, which would spend flash on unrolling it.
#[inline(always)]
pub(super) fn opaque(count: usize) -> usize {
    core::hint::black_box(count)
}

impl<const N: usize> Add for Precise<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.add_or_sub(&other, false)
    }
}

impl<const N: usize> Sub for Precise<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add_or_sub(&other, true)
    }
}

impl<const N: usize> Neg for Precise<N> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO.add_or_sub(&self, true)
    }
}

impl<const N: usize> Mul for Precise<N> {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        self.abs().times(&other.abs()).negated_if(self.is_negative() != other.is_negative())
    }
}
