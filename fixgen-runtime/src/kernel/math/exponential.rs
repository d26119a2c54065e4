//! Exponentials, all by way of `2^t`.

use super::ball::Ball;
use super::estimate::Estimate;
use super::polynomial::horner;
use super::{Format, HUGE, Steps, staged};
use crate::kernel::Outcome;
use crate::kernel::generated::coarse;
use crate::kernel::generated::consts::LOG2_E_Q124;
use crate::kernel::generated::fine::{EXP2_Q62, EXP2_STEP_Q64};
use crate::word::{mul_high_64, mul_high_128, rough_mul_high_64};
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
    staged(
        "exp_m1",
        || Some(coarse_power(x.wide(), F, Base::E)?.settle(F)? - (1 << F)),
        move |format| power_steps(x.wide(), format, Base::E) - (1 << F),
    )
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
}

#[inline(always)]
fn power<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    base: Base,
) -> Outcome<Fixed<I, F>> {
    staged(
        operation,
        || coarse_power(x.wide(), F, base)?.settle(F),
        move |format| power_steps(x.wide(), format, base),
    )
}

/// Exact up to `2^bits` steps, which `exp_m1` needs.
#[inline(always)]
fn power_steps(raw: i64, format: Format, base: Base) -> Steps {
    match raw >> format.frac {
        ..-64 => return 0,
        64.. => return HUGE,
        _ => {}
    }
    // With 56 fraction bits or more in the argument, the product has 64.
    let frac = format.frac.max(56);
    let t_q64 = mul_high_128(raw << (frac - format.frac), base.log2_q124()) >> (frac - 4);
    // A power of two can be an exact tie, which only the third stage detects.
    let power = fine_exp2(t_q64).trusted_if(format.ends_at_fine() && matches!(base, Base::E));
    settle_power(power, format).unwrap_or_else(|| wide_power_steps(raw, format, base))
}

/// Settles a result of [`fine_exp2`], however large or small.
#[inline(always)]
pub(super) fn settle_power(power: Estimate, format: Format) -> Option<Steps> {
    match FINE_FRAC - power.frac + format.frac as i32 {
        ..-2 => Some(0),
        doublings if doublings > format.bits as i32 => Some(HUGE),
        _ => power.settle(format.frac).map(Steps::from),
    }
}

#[cold]
fn wide_power_steps(raw: i64, format: Format, base: Base) -> Steps {
    refine_wide!(format, power_ball(raw, format, base))
}

pub(super) fn power_ball<const N: usize>(raw: i64, format: Format, base: Base) -> Ball<N> {
    match base {
        Base::E => Ball::fixed(raw, format).exp(),
        Base::Two => Ball::fixed(raw, format).exp2(),
    }
}

/// The product of three table entries, one for each 7 bits of the exponent. The tables reach from
/// below 2^-17 to just below 2^15, in exponents of up to 16 fraction bits.
///
/// Error, in units of 2^-48: each rough product 2^18, and the entries less than 2 in all.
#[inline(always)]
pub(super) fn coarse_power(raw: i64, frac: u32, base: Base) -> Option<Estimate> {
    let (zero, quarters, steps) = match base {
        Base::E => (coarse::EXP_ZERO, &coarse::EXP_QUARTERS_Q48, &coarse::EXP_STEPS_Q64),
        Base::Two => (coarse::EXP2_ZERO, &coarse::EXP2_QUARTERS_Q48, &coarse::EXP2_STEPS_Q64),
    };
    let index_q14 = raw.checked_mul(1 << 16u32.checked_sub(frac)?)?.wrapping_add(zero << 14) as u64;
    if index_q14 >= 128 << 14 {
        return None;
    }
    let index_q14 = index_q14 as usize;
    let mut power_q48 = quarters[index_q14 >> 14];
    power_q48 += rough_mul_high_64(power_q48, steps[(index_q14 >> 7) % 128][0]);
    power_q48 += rough_mul_high_64(power_q48, steps[index_q14 % 128][1]);
    Some(Estimate { value: power_q48 as i64, frac: 48, error: 1 << 20 })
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
