//! Exponentials, all by way of `2^t`.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::{cubic_power, settle_cubic_power};
use super::estimate::Estimate;
use super::fine_kernels::{FINE_FRAC, fine_exp2};
use super::precise;
use super::stages::{HUGE, Steps, ends_at_fine, first_or_later, staged};
use crate::kernel::generated::coarse;
use crate::kernel::generated::consts::LOG2_E_Q124;
use crate::kernel::{Outcome, Scaled};
use crate::word::{Word, mul_high_128, rough_mul_high_64};

/// `e^x`.
#[inline]
pub(crate) fn exp<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    power("exp", x, Base::E, 0, move |format| power_steps(x.wide(), format, Base::E))
}

/// `2^x`.
#[inline]
pub(crate) fn exp2<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    power("exp2", x, Base::Two, 0, move |format| power_steps(x.wide(), format, Base::Two))
}

/// `e^x - 1`.
#[inline]
pub(crate) fn exp_m1<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    // 1 is a whole number of steps and `e^x` is never a tie, so it can be rounded first.
    power("exp_m1", x, Base::E, 1, move |format| power_steps(x.wide(), format, Base::E) - (1 << F))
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

/// `base^x - less`. Each function brings its own `later` stages, in which the base is then a constant.
#[inline(always)]
fn power<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    base: Base,
    less: i64,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    if const { Scaled::<I, F>::NARROW && F > 16 } {
        let log2_q38 = ((base.log2_q124() >> 85) as i64 + 1) >> 1;
        let first =
            cubic_power(Estimate { value: log2_q38, frac: 38, error: 1 }, x.wide() as i32, F)
                .and_then(|power| settle_cubic_power(power, F));
        return first_or_later(operation, first.map(|steps| steps - (less << F)), later);
    }
    staged(operation, || Some(coarse_power(x.wide(), F, base)?.settle(F)? - (less << F)), later)
}

/// Exact up to `2^bits` steps, which `exp_m1` needs.
#[inline(always)]
fn power_steps(raw: i64, format: Format, base: Base) -> Steps {
    match raw >> format.frac_bits {
        ..-64 => return 0,
        64.. => return HUGE,
        _ => {}
    }
    // With 56 fraction bits or more in the argument, the product has 64.
    let frac = format.frac_bits.max(56);
    let t_q64 = mul_high_128(raw << (frac - format.frac_bits), base.log2_q124()) >> (frac - 4);
    // A power of two can be an exact tie, which only the third stage detects.
    let power = fine_exp2(t_q64).trusted_if(ends_at_fine(format) && matches!(base, Base::E));
    match settle_power(power, format) {
        Some(steps) => steps,
        None => last_stage!(
            format,
            power_ball(raw, format, base),
            precise::power(raw, format.frac_bits, matches!(base, Base::E))
        ),
    }
}

/// Settles a result of [`fine_exp2`], however large or small.
#[inline(always)]
pub(super) fn settle_power(power: Estimate, format: Format) -> Option<Steps> {
    match FINE_FRAC - power.frac + format.frac_bits as i32 {
        ..-2 => Some(0),
        doublings if doublings > format.width() as i32 => Some(HUGE),
        _ => power.settle(format.frac_bits).map(Steps::from),
    }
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
