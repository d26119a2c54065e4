//! The second stage: kernels in 64-bit words, on which both the functions and the balls build.

use super::estimate::Estimate;
use super::point::Point;
use super::polynomial::{even_and_odd, horner};
use crate::kernel::generated::fine::{
    self, ATAN_STEP_Q64, EXP2_Q62, EXP2_STEP_Q64, INVERSE_Q16, LN_STEP_Q64, SIN_STEP_Q64,
    VERSINE_STEP_Q64,
};
use crate::word::{div_128, mul_64, mul_high_64, normalize_64};

/// `sin(a + d) = sin a + cos a · sin d - sin a · (1 - cos d)`, from the middle `a` of a segment.
///
/// Error, in units of 2^-62: the phase and mirror 2.8, the table 0.5, the two products 1, and the
/// two series 0.7 and 0.5 for their arithmetic and 0.3 for their tails.
#[inline(always)]
pub(super) const fn fine_sin(phase_q64: u64) -> Estimate {
    let mirror = ((phase_q64 << 1) as i64 >> 63) as u64;
    let position_q64 = (phase_q64 << 2) ^ mirror;
    let segment = (position_q64 >> 57) as usize;
    let (sin_a, cos_a) = (fine::SIN_Q62[segment], fine::SIN_Q62[127 - segment]);
    let u_q64 = (position_q64 << 7) as i64 ^ i64::MIN;
    let square_q64 = mul_high_64(u_q64, u_q64);
    let sin_d = mul_high_64(horner(SIN_STEP_Q64, square_q64), u_q64);
    let versine_d = mul_high_64(horner(VERSINE_STEP_Q64, square_q64), square_q64);
    let value = sin_a + mul_high_64(cos_a, sin_d) - mul_high_64(sin_a, versine_d);
    Estimate { value, frac: 62, error: 8 }.negated_if(phase_q64 >> 63 != 0)
}

/// Turns the point back by `atan(j / 128)`, which leaves a slope within 2^-8 of zero.
///
/// Error, in units of 2^-61: the table and its shift 0.75, the series and its shift 1.4, the bit
/// that each side may lose 0.5, and the unfolding 1.
#[inline(always)]
pub(super) fn fine_angle(point: Point) -> Estimate {
    let (rise, run) = point.folded();
    let (mantissa, top_bit) = normalize_64(run);
    let (y, x) = (rise << (63 - top_bit) >> 1, mantissa >> 1);
    let (rough_y, rough_x) = ((y >> 39) as u32, (x >> 39) as u32);
    let j = ((rough_y * 128 + rough_x / 2) / rough_x.max(1)).min(128);
    // `128·y - j·x` is about `x / 2` at most, so the low words give it exactly.
    let turned_y = (y << 7).wrapping_sub(x.wrapping_mul(j.into())) as i64;
    let turned_x = x + (mul_64(y, j.into()) >> 7) as u64;
    // Halving both sides suits a small core's division, and costs the angle less than 2^-68.
    let size_q64 = div_128(u128::from(turned_y.unsigned_abs()) << 62, turned_x >> 1) as i64;
    let u_q64 = size_q64 * (turned_y >> 63 | 1);
    let rest_q64 = mul_high_64(horner(ATAN_STEP_Q64, mul_high_64(u_q64, u_q64)), u_q64);
    let image = (fine::ATAN_Q62[j as usize] >> 1) + (rest_q64 >> 3);
    Estimate { value: point.unfold(image, 61), frac: 61, error: 4 }.negated_if(point.below)
}

/// The fraction bits of [`fine_exp2`] before its power of two.
pub(super) const FINE_FRAC: i32 = 60;

/// `2^t = 2^k · 2^(j/128) · (1 + p)` around the nearest `j`, for a `t` good to 2 units.
///
/// Error, in units of `2^(k - 62)`: the series' tail 5 and arithmetic 1.3, the table 0.5, the
/// product 1 and `t` 0.7. The last shift makes that 2.2 units of its own, and adds 1.
#[inline(always)]
pub(super) const fn fine_exp2(t_q64: i128) -> Estimate {
    let nearest = t_q64 + (1 << 56);
    let entry_q62 = EXP2_Q62[(nearest as u64 >> 57) as usize];
    let u_q64 = (t_q64 as i64) << 7;
    let p_q64 = mul_high_64(horner(EXP2_STEP_Q64, u_q64), u_q64);
    let value = (entry_q62 + mul_high_64(entry_q62, p_q64)) >> (62 - FINE_FRAC);
    Estimate { value, frac: FINE_FRAC - (nearest >> 64) as i32, error: 4 }
}

/// `ln m = ln(m · c) - ln c`, with a short `c` from a table that brings `m · c` within 2^-8 of 1.
///
/// Error, in units of 2^-62: the series' tail 9.4, its arithmetic 0.5 and shift 1, and the table 0.5.
#[inline(always)]
pub(super) const fn fine_ln(mantissa_q63: u64) -> Estimate {
    let segment = (mantissa_q63 >> 56) as usize % 128;
    // In Q70, the 1 of the product falls off the top.
    let u_q64 = (mul_64(mantissa_q63, INVERSE_Q16[segment] as u64) >> 9) as i64;
    let [c1, c2, c3, c4, c5, c6] = LN_STEP_Q64;
    let rest_q64 = mul_high_64(even_and_odd([c1, c3, c5], [c2, c4, c6], u_q64), u_q64);
    Estimate { value: fine::LN_Q62[segment] + (rest_q64 >> 2), frac: 62, error: 16 }
}
