//! Sines and cosines from one polynomial, which needs no table lookup.

use super::estimate::rounded;
use super::map::Kernel;
use super::operands::raw;
use super::policy::Outcomes;
use super::simd::{Simd, Vector};
use crate::kernel::generated::consts::FRAC_1_PI_Q124;
use crate::kernel::generated::vector::COS_Q28;
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

/// The estimate is nearer than this to the truth. Budget, in units of 2^-28:
///
/// - the phase, 1.25 units of 2^-32 turns from a floor and a rounded constant: 0.50
/// - its square, rounded down at 32 bits, times a slope of at most `π²/2`: 0.31
/// - the polynomial: 0.13
/// - six rounded coefficients and five floors, each damped by `w <= 1/4`: 1.5 · 4/3 = 2.00
const ERROR_Q28: i64 = 3;

/// `cos x`, or `sin x` if `SINE`.
#[derive(Clone, Copy)]
pub(super) struct Wave<const SINE: bool>;

pub(super) const COS: Wave<false> = Wave;
pub(super) const SIN: Wave<true> = Wave;

impl<I: Word, const F: u32, K: Kind, const SINE: bool> Kernel<Fixed<I, F, K>, 0> for Wave<SINE> {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_POLYNOMIALS: bool = true;
    /// The share of lanes in doubt is `6 · 2^(F - 28)`: 0.15% in Q16.16. From 23 fraction bits on it
    /// is 19% or more, which is too many to compute twice.
    const SERVES_FORMAT: bool = Self::First::NARROW && F <= 22;

    #[inline(always)]
    fn scalar(self, x: Self::First, []: [Self::First; 0]) -> Observed<Self::First> {
        if SINE { observe!(sin(x)) } else { observe!(cos(x)) }
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        x: &[Self::First],
        []: [&[Self::First]; 0],
    ) -> Outcomes<S::Vector<i32>> {
        // `sin x` is `cos x` a quarter of a turn earlier.
        let lag = if SINE { 1 << 30 } else { 0 };
        let estimate_q28 =
            cos_q28(turns_q32::<S::Vector<i32>, F>(Vector::load(raw(x))).sub(Vector::splat(lag)));
        let (steps, doubt) = rounded(estimate_q28, 28 - F, ERROR_Q28);
        Outcomes::estimated(steps, doubt, Self::First::BITS)
    }
}

/// The angle in turns, modulo 1: `x` times `2^-F / 2π`, a constant that takes two lanes.
#[inline(always)]
fn turns_q32<V: Vector, const F: u32>(x: V) -> V {
    let turns_per_step_q64 = ((FRAC_1_PI_Q124 >> (60 + F)) + 1) as i128 >> 1;
    let low = turns_per_step_q64 as i32;
    let high = (turns_per_step_q64 - i128::from(low)) >> 32;
    x.mul_low(V::splat(high as i64)).add(x.mul_high(V::splat(low.into())))
}

/// The polynomial covers a quarter turn on each side of a crest. Around a trough it is negated.
#[inline(always)]
fn cos_q28<V: Vector>(turns_q32: V) -> V {
    // Doubling leaves the distance from the nearest crest or trough, in half turns.
    let distance_q32 = turns_q32.add(turns_q32);
    let w_q32 = distance_q32.mul_high(distance_q32);
    let sum_q28 = w_q32.horner(&COS_Q28);
    sum_q28.negate_where(turns_q32.add(V::splat(1 << 30)).is_negative())
}
