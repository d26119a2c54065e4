//! The sine, the exponential and the logarithm, by Taylor's series.

use super::number::{Precise, opaque};
use crate::kernel::generated::wide::{LN_2, LOG2_E, PI};
use crate::kernel::math::log_base::fine_log2;
use crate::word::normalize_32;

/// 128 fraction bits, where the hardest argument is known.
pub(super) type Short = Precise<6>;
/// 256 fraction bits, where it is not.
pub(super) type Long = Precise<10>;

impl<const N: usize> Precise<N> {
    pub(super) const HALF_PI: Self = Self::constant(&(PI.0, PI.1 - 1));
    pub(super) const LOG2_E: Self = Self::constant(&LOG2_E);
    const LN_2: Self = Self::constant(&LN_2);

    /// [`Self::exp2`] halves its argument this often. These many terms then leave a tail below an ulp.
    const HALVINGS: usize = if N <= 6 { 8 } else { 24 };
    const EXP_TERMS: usize = if N <= 6 { 12 } else { 10 };

    /// `terms[0] ± terms[stride]·x + …`, with every sum on the way positive.
    #[inline(never)]
    fn series(terms: &[Self], stride: usize, x: &Self, alternate: bool, dropped: usize) -> Self {
        let (mut sum, mut end) = (Self::ZERO, terms.len());
        while let Some(term) = terms.get(end.wrapping_sub(1)) {
            (sum, end) = (
                term.add_or_sub(&sum.rough_times(x, dropped), alternate),
                opaque(end.saturating_sub(stride)),
            );
        }
        sum
    }

    /// `2^self`, for a result below 2^62, within `2^(HALVINGS + 5)` ulps times the greater of it and 1.
    ///
    /// The series is good to `N + 4` ulps. Each square doubles the relative error and adds `N`.
    #[inline(never)]
    pub(super) fn exp2(self) -> Self {
        let r = self.with_whole(0).times(&Self::LN_2).scaled(-(Self::HALVINGS as i32));
        let terms: &[Self; 12] = &const { Self::inverse_factorials() };
        let mut power = Self::series(&terms[..Self::EXP_TERMS], 1, &r, false, 0);
        for _ in 0..opaque(Self::HALVINGS) {
            power = power.times(&power);
        }
        power.scaled(self.whole().max(-1 << 10) as i32)
    }
}

/// How far a sine is taken.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    /// Within 2^-91: the tail is 2^-92.2, and the rough products add 2^-92.3.
    Shallow,
    /// Within 2^-112, which is the tail.
    Deep,
}

impl Short {
    /// The sine or the cosine of an angle in `0..=0.79`.
    #[inline(never)]
    pub(super) fn wave(&self, is_sine: bool, depth: Depth) -> Self {
        static TERMS: [Short; 29] = Short::inverse_factorials();
        let (terms, dropped) = match depth {
            Depth::Shallow => (&TERMS[..25], 1),
            Depth::Deep => (&TERMS[..], 0),
        };
        let square = self.rough_times(self, dropped);
        if is_sine {
            Self::series(&terms[1..terms.len() - 1], 2, &square, true, dropped)
                .rough_times(self, dropped)
        } else {
            Self::series(terms, 2, &square, true, dropped)
        }
    }
}

impl Long {
    /// `log₂(raw · 2^-frac)`, within 2^-208.
    ///
    /// Newton's method takes an error `δ` to less than `δ²`, from 2^-53 in two steps.
    #[inline(never)]
    pub(super) fn log2(raw: u32, frac: u32) -> Self {
        let (_, top_bit) = normalize_32(raw.into(), 32);
        let mantissa = Self::new(raw.into(), top_bit);
        let mut log = Self::new(fine_log2(raw.into(), top_bit), 56);
        for _ in 0..opaque(2) {
            log = log + (mantissa.times(&(-log).exp2()) - Self::ONE) * Self::LOG2_E;
        }
        log.with_whole(log.whole() + i64::from(top_bit) - i64::from(frac))
    }
}
