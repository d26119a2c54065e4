//! The exponential and the logarithm, from tables that fit in registers.

use super::estimate::{piecewise_q30, rounded};
use super::map::Kernel;
use super::operands::raw;
use super::policy::Outcomes;
use super::simd::{Simd, Vector};
use crate::kernel::generated::consts::{LN_2_Q124, LOG2_E_Q124};
use crate::kernel::generated::vector::{EXP2_Q30, EXP2_REST_Q36, LN_Q30};
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

/// `e^x`.
#[derive(Clone, Copy)]
pub(super) struct Exp;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 0> for Exp {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_POLYNOMIALS: bool = true;
    /// The share of lanes in doubt is about the result's steps over 2^33.
    const SERVES_FORMAT: bool = Self::First::NARROW && F <= 24;

    #[inline(always)]
    fn scalar(self, x: Self::First, []: [Self::First; 0]) -> Observed<Self::First> {
        observe!(exp(x))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        x: &[Self::First],
        []: [&[Self::First]; 0],
    ) -> Outcomes<S::Vector<i32>> {
        let (steps, doubt) = exp::<_, F>(Vector::load(raw(x)));
        Outcomes::estimated(steps, doubt, Self::First::BITS)
    }
}

/// `ln x`.
#[derive(Clone, Copy)]
pub(super) struct Ln;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 0> for Ln {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_POLYNOMIALS: bool = true;
    /// The share of lanes in doubt is `10 · 2^(F - 30)`.
    const SERVES_FORMAT: bool = Self::First::NARROW && F <= 22;

    #[inline(always)]
    fn scalar(self, x: Self::First, []: [Self::First; 0]) -> Observed<Self::First> {
        observe!(ln(x))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        x: &[Self::First],
        []: [&[Self::First]; 0],
    ) -> Outcomes<S::Vector<i32>> {
        let (steps, doubt) = ln::<_, F>(Vector::load(raw(x)));
        Outcomes::estimated(steps, doubt, Self::First::BITS)
    }
}

/// `e^x = 2^(n / 16) · e^u`, around the nearest `n`. Gives the steps, and the lanes in doubt.
///
/// Error, in units of 2^-36 of the power of two: `u` 0.52, the series' tail 0.42, its rounding 0.5 and
/// its other floors 0.2, all times 1.36; and the table 0.5 + 0.35. That is 3.1 either way, and the last
/// floor takes up to 1 more.
#[inline(always)]
fn exp<V: Vector, const F: u32>(x: V) -> (V, V) {
    const BELOW_Q36: i64 = 4;
    const ABOVE_Q36: i64 = 5;
    const LN_2_Q48: i64 = (LN_2_Q124 >> 76) as i64;
    // From `2^-1.25` steps down, the result is 0. From `2^30.46` on, the shift below is negative.
    let exponent_q26 = |hundredths: i64| (hundredths - 100 * i64::from(F)) * (LN_2_Q48 >> 22) / 100;
    let (lowest_q26, highest_q26) = (exponent_q26(-125), exponent_q26(3046));
    let is_huge = x.gt(V::splat(highest_q26 >> (26 - F)));
    let x_q26 = x.gt(V::splat(lowest_q26 >> (26 - F))).select(x.shl(26 - F), V::splat(lowest_q26));

    let t_q26 = x_q26.shr(14).mul_low(V::splat((LOG2_E_Q124 >> 110) as i64));
    let n = t_q26.add(V::splat(1 << 21)).shr(22);
    // `u` is below 2^-5.5 in size, so the low words give it.
    let tail_q36 = n.mul_low(V::splat(LN_2_Q48 & 0xffff)).add(V::splat(1 << 15)).shr(16);
    let u_q36 = x_q26.shl(10).sub(n.mul_low(V::splat(LN_2_Q48 >> 16))).sub(tail_q36);
    // Each product with `u` gains four fraction bits. `0.87 · 2^-11 · u³` stands in for `u⁵`.
    const CUBIC_Q27: i32 = (1 << 27) / 6 + (87 << 16) / (100 * 120);
    let series_q31 = u_q36.horner(&[1 << 30, CUBIC_Q27, (1 << 23) / 24]);
    let p_q36 = u_q36.add(u_q36.mul_high(u_q36).mul_high(series_q31).add(V::splat(4)).shr(3));

    // In Q32, the entry's 1 falls off the top.
    let entry_q30 = n.lookup(&EXP2_Q30);
    let rest_q36 = p_q36.add(entry_q30.shl(2).mul_high(p_q36)).add(n.lookup(&EXP2_REST_Q36));
    let highest_q36 = rest_q36.add(V::splat(ABOVE_Q36));
    let shift = V::splat(30 - i64::from(F)).sub(n.add(V::splat(8)).shr(4));
    let half_steps = entry_q30.shl(1).add(highest_q36.shr(5)).shr_each(shift);
    // Where half a step is beyond the lane, this tests just the last 32 bits.
    let half_q36 = V::splat(32).shl_each(shift);
    let excess =
        entry_q30.shl(6).add(highest_q36).add(half_q36).and(half_q36.shl(1).sub(V::splat(1)));
    let doubt = V::splat(BELOW_Q36 + ABOVE_Q36).gt_unsigned(excess);
    (half_steps.add(V::splat(1)).shr_unsigned(1), doubt.or(is_huge))
}

/// `ln x = doublings · ln 2 + ln m`. Gives the steps, and the lanes in doubt.
///
/// Error, in units of 2^-30: the table 3.3, and the rest of `ln 2` 1.1.
#[inline(always)]
fn ln<V: Vector, const F: u32>(x: V) -> (V, V) {
    const LN_2_Q40: i64 = (LN_2_Q124 >> 84) as i64;
    let (mantissa_q31, zeros) = x.normalize();
    let doublings = V::splat(31 - i64::from(F)).sub(zeros);
    // The whole steps of the large term are set aside, so that the sum fits in Q30.
    let large_q26 = doublings.mul_low(V::splat(LN_2_Q40 >> 14));
    let small_q30 = piecewise_q30(&LN_Q30, mantissa_q31.shl(1))
        .add(doublings.mul_low(V::splat(LN_2_Q40 & 0x3fff)).shr(10));
    // An arithmetic shift leaves the part of a step in `-½..½`, and the rounded steps beside it.
    let part_q26 = large_q26.shl(6 + F).shr(6 + F);
    let (steps, doubt) = rounded(small_q30.add(part_q26.shl(4)), 30 - F, 5);
    (steps.add(large_q26.sub(part_q26).shr(26 - F)), doubt.or(V::splat(1).gt(x)))
}
