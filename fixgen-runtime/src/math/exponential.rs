//! Exponentials, all by way of `2^t`.

use super::ball::Ball;
use super::estimate::Estimate;
use super::polynomial::horner;
use super::{COARSE_MAX_FRAC, Format, HUGE, Steps, rounded, staged};
use crate::generated::coarse::EXP2_SLOPE_Q39;
use crate::generated::consts::LOG2_E_Q124;
use crate::generated::fine::{EXP2_Q62, EXP2_STEP_Q64};
use crate::outcome::Outcome;
use crate::word::{mul_high_32, mul_high_64, mul_high_128};
use crate::{Fixed, Raw};

/// `e^x`.
#[inline]
pub fn exp<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    power("exp", x, Base::E)
}

/// `2^x`.
#[inline]
pub fn exp2<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    power("exp2", x, Base::Two)
}

/// `e^x - 1`.
#[inline]
pub fn exp_m1<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    // 1 is a whole number of steps and `e^x` is never a tie, so it can be rounded first.
    rounded("exp_m1", |format| power_steps(x.wide(), format, Base::E) - (1 << F))
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    E,
    Two,
}

impl Base {
    #[inline(always)]
    const fn log2_q124(self) -> u128 {
        match self {
            Self::E => LOG2_E_Q124,
            Self::Two => 1 << 124,
        }
    }

    /// A raw exponent whose power is `2^doublings` or a little further from 1.
    #[inline(always)]
    const fn exponent_past(self, doublings: u32, frac: u32) -> i64 {
        let scaled = (doublings as i64) << frac;
        match self {
            // 45 / 64 is just above ln 2.
            Self::E => (scaled * 45 + 63) >> 6,
            Self::Two => scaled,
        }
    }
}

#[inline(always)]
fn power<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    base: Base,
) -> Outcome<Fixed<I, F>> {
    let later = |format| power_steps(x.wide(), format, base);
    if F > COARSE_MAX_FRAC || !Fixed::<I, F>::NARROW {
        return rounded(operation, later);
    }
    let vanishes = -base.exponent_past(F + 1, F);
    let overflows = base.exponent_past(Fixed::<I, F>::INT_BITS - 1, F);
    if x.wide() <= vanishes || x.wide() >= overflows {
        return Outcome::overflowing(operation, 0, false, x.is_sign_positive()).never_wrapping();
    }
    staged(operation, || coarse_power(x.wide(), F, base), later)
}

/// Exact up to `2^bits` steps, which `exp_m1` needs.
fn power_steps(raw: i64, format: Format, base: Base) -> Steps {
    match raw >> format.frac {
        ..-64 => return 0,
        64.. => return HUGE,
        _ => {}
    }
    // With 56 fraction bits or more in the argument, the product has 64.
    let frac = format.frac.max(56);
    let t_q64 = mul_high_128(raw << (frac - format.frac), base.log2_q124()) >> (frac - 4);
    let power = fine_exp2(t_q64);
    let doublings = FINE_FRAC - power.frac + format.frac as i32;
    if doublings < -2 {
        return 0;
    } else if doublings > format.bits as i32 {
        return HUGE;
    }
    match power.settle(format.frac) {
        Some(steps) => steps.into(),
        None => refine_wide!(format, power_ball(raw, format, base)),
    }
}

fn power_ball<const N: usize>(raw: i64, format: Format, base: Base) -> Ball<N> {
    match base {
        Base::E => Ball::fixed(raw, format).exp(),
        Base::Two => Ball::fixed(raw, format).exp2(),
    }
}

/// `2^t = 2^k · 2^(j/128) · (1 + p)`, for `|t| < 32` and `|raw|` below `2^max(20, frac + 4)`.
///
/// Error, in units of `2^(k - 39)`: 5.9 for `p` (coefficients 1.5, products 3, fit 0.7,
/// offset 0.7), doubled by the table entry; 1.4 for the entry's cut to 32 bits; and
/// `0.7 · |raw| · 2^-19` for the rounded factor in `t`.
#[inline(always)]
pub(super) const fn coarse_power(raw: i64, frac: u32, base: Base) -> Estimate {
    let t_q58 = raw * (((base.log2_q124() >> (65 + frac)) as i64 + 1) >> 1);
    let entry_q62 = EXP2_Q62[(t_q58 >> 51) as usize % 128];
    let offset_q32 = (t_q58 >> 19) as u32;
    let [linear, square, cube] = EXP2_SLOPE_Q39;
    let slope_q39 = linear + mul_high_32(offset_q32, square + mul_high_32(offset_q32, cube));
    let p_q39 = mul_high_32(offset_q32, slope_q39);
    let rise_q70 = (entry_q62 >> 31) as u32 as u64 * p_q39 as u64;
    let error = if frac <= 16 { 16 } else { 1 << (frac - 11) };
    Estimate {
        value: (entry_q62 >> 2) + (rise_q70 >> 10) as i64,
        frac: 60 - (t_q58 >> 58) as i32,
        error: error << 21,
    }
}

/// The fraction bits of [`fine_exp2`] before its power of two.
const FINE_FRAC: i32 = 60;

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
