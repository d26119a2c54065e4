//! The first stage of 32-bit formats where a coarse kernel is too coarse: about 2^-35, from
//! products of single words.

use super::estimate::Estimate;
use super::point::Point;
use super::polynomial::piecewise_q38;
use crate::kernel::generated::cubic::{ATAN_Q38, EXP2_Q38, LOG2_Q38, SIN_Q38};
use crate::word::small_core::{LONG_REGISTERS, fraction_39};
use crate::word::{mul_narrow, normalize_32};

/// The sine of a phase that is good to 2^19 units.
///
/// Error, in units of 2^-38: the table 4.9, the cut and mirrored position 0.8 and the phase 0.1.
#[inline(always)]
pub(super) const fn cubic_sin(phase_q64: u64) -> Estimate {
    let mirror = ((phase_q64 << 1) as i64 >> 63) as u64;
    let size = piecewise_q38(&SIN_Q38, (phase_q64 ^ mirror) >> 23);
    Estimate { value: size, frac: 38, error: 6 }.negated_if(phase_q64 >> 63 != 0)
}

/// The angle of a point of 32-bit numbers.
///
/// Error, in units of 2^-38: the table 4.5, the slope 0.6 and the unfolding 1.
#[inline(always)]
pub(super) fn cubic_angle(point: Point) -> Estimate {
    let (rise, run) = (point.rise as u32, point.run as u32);
    let image = piecewise_q38(&ATAN_Q38, fraction_39(rise.min(run), rise.max(run)));
    Estimate { value: point.unfold(image, 38), frac: 38, error: 7 }.negated_if(point.below)
}

/// `log₂(raw · 2^-frac)`. Its error is the table's, 5.8 units.
#[inline(always)]
pub(super) const fn cubic_log2(raw: u32, frac: u32) -> Estimate {
    let (mantissa_q31, top_bit) = normalize_32(raw as u64, 32);
    let doublings = top_bit as i64 - frac as i64;
    let value = (doublings << 38) + piecewise_q38(&LOG2_Q38, (mantissa_q31 as u64) << 8);
    Estimate { value, frac: 38, error: 6 }
}

/// `2^t`, for a `t` in Q38 that is below 2^20 in size.
///
/// Error, in units of 2^-38 of the power of two below: the table 3.1, and `2 ln 2` for each of `t`'s.
#[inline(always)]
pub(super) const fn cubic_exp2(t: Estimate) -> Estimate {
    Estimate {
        value: piecewise_q38(&EXP2_Q38, (t.value as u64) << 1),
        frac: 38 - (t.value >> 38) as i32,
        error: 5 + (t.error as u32 + t.error as u32 / 2) as i64,
    }
}

/// `2^(y · log2)` for a logarithm in Q38 that is below 32 in size, if `y` is below 128.
#[inline(always)]
pub(super) const fn cubic_power(log2: Estimate, y: i32, y_frac: u32) -> Option<Estimate> {
    let whole = y.unsigned_abs() >> y_frac;
    if whole >= 128 {
        return None;
    }
    // The logarithm's last 12 bits meet only the first 19 of `y`. That, and each floor, costs 1 unit.
    let (high, low, cut) =
        ((log2.value >> 12) as i32, log2.value as i32 & 0xfff, y_frac.saturating_sub(12));
    let value = if LONG_REGISTERS {
        (((log2.value << 20) as i128 * ((y as i64) << (44 - y_frac)) as i128) >> 64) as i64
    } else {
        (mul_narrow(y as i64, high as i64, 32) << 12u32.saturating_sub(y_frac) >> cut)
            + (((y >> cut) * low) >> (y_frac - cut)) as i64
    };
    let error = (log2.error as u32 * (whole + 1) + 3) as i64;
    Some(cubic_exp2(Estimate { value, frac: 38, error }))
}

/// [`Estimate::settle`] for a result of [`cubic_exp2`] below 2^31 steps. The shifts vary, so it
/// keeps to one register.
#[inline(always)]
pub(super) const fn settle_cubic_power(power: Estimate, frac: u32) -> Option<i64> {
    let (top, doublings) = (power.value + power.error, 38 - power.frac + frac as i32);
    if LONG_REGISTERS && -24 <= doublings && doublings <= 30 {
        return power.settle(frac);
    }
    if top >> 39 != 0 || doublings > 30 {
        return None;
    } else if doublings < -1 {
        return Some(0);
    }
    let shift = (30 - doublings) as u32;
    // Where half a step is beyond the word, this tests just the last 32 bits, and doubts a little more.
    let half = 128u32 << shift;
    if (top as u32).wrapping_add(half) & (half << 1).wrapping_sub(1) < 2 * power.error as u32 {
        return None;
    }
    Some(((top >> 7) as u32 >> shift).div_ceil(2) as i64)
}
