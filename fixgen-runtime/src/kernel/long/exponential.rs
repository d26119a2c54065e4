//! Exponentials, all by way of `2^t`.

use super::estimate::Estimate;
use super::first_stage::{EXPONENT_FRAC, power_of_two};
use super::stages::ball;
use super::steps::{FRAC, HUGE, ONE, fit};
use crate::kernel::Outcome;
use crate::kernel::generated::consts::LOG2_E_Q124;
use crate::kernel::math::ball::Ball;
use crate::word::U256;
use crate::word::round::wide;

/// `e^x`.
#[inline]
pub(crate) fn exp(x: i128) -> Outcome<i128> {
    fit("exp", exp_steps(x), false).never_wrapping()
}

/// `2^x`.
#[inline]
pub(crate) fn exp2(x: i128) -> Outcome<i128> {
    let x = x.clamp(-100 * ONE, 100 * ONE);
    let first = power_of_two(x << (EXPONENT_FRAC - FRAC)).settle_power();
    fit("exp2", first.unwrap_or_else(|| refine_long!(exp2_ball(x)).0), false).never_wrapping()
}

/// `e^x - 1`.
#[inline]
pub(crate) fn exp_m1(x: i128) -> Outcome<i128> {
    // 1 is a whole number of steps and `e^x` is never a tie, so it can be rounded first.
    fit("exp_m1", exp_steps(x).abs_diff(ONE as u128), x < 0).never_wrapping()
}

/// Exact below 2^128 steps, which `exp_m1` needs.
#[inline]
fn exp_steps(x: i128) -> u128 {
    match x >> FRAC {
        ..-64 => 0,
        64.. => HUGE,
        _ => first_exp(x).settle_power().unwrap_or_else(|| refine_long!(exp_ball(x)).0),
    }
}

/// `e^x` for `|x| <= 64`.
#[inline]
pub(super) fn first_exp(x: i128) -> Estimate {
    let t = U256::product(x.unsigned_abs(), LOG2_E_Q124).bits_from(FRAC + 124 - EXPONENT_FRAC);
    power_of_two(wide::signed(t, x < 0))
}

pub(super) fn exp_ball<const N: usize>(x: i128) -> Ball<N> {
    ball(x).exp()
}

fn exp2_ball<const N: usize>(x: i128) -> Ball<N> {
    ball(x).exp2()
}
