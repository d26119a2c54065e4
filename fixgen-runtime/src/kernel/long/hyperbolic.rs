//! The hyperbolic functions and their inverses.

use super::estimate::{Estimate, POWER_FRAC};
use super::exponential::first_exp;
use super::first_stage::Root;
use super::logarithm::{Base, first_log};
use super::stages::{ball, staged, unsigned_ball};
use super::steps::{FRAC, HUGE, ONE, failed, fit, limit};
use crate::kernel::math::ball::Ball;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::U256;

/// `sinh x`.
#[inline]
pub(crate) fn sinh(x: i128) -> Outcome<i128> {
    half_sum("sinh", x, true)
}

/// `cosh x`.
#[inline]
pub(crate) fn cosh(x: i128) -> Outcome<i128> {
    half_sum("cosh", x, false)
}

/// `tanh x`.
#[inline]
pub(crate) fn tanh(x: i128) -> Outcome<i128> {
    // From 23 on, `1 - tanh x` is less than half a step.
    let x = x.clamp(-23 * ONE, 23 * ONE);
    staged("tanh", Some(first_tanh(x)), || refine_long!(tanh_ball(x)))
}

/// `asinh x`.
#[inline]
pub(crate) fn asinh(x: i128) -> Outcome<i128> {
    staged("asinh", Some(first_asinh(x)), || refine_long!(asinh_ball(x)))
}

/// `acosh x`.
#[inline]
pub(crate) fn acosh(x: i128) -> Outcome<i128> {
    match x {
        ..ONE => failed("acosh", ErrorKind::Domain, 0),
        ONE => Outcome::exact(0),
        _ => staged("acosh", Some(first_acosh(x)), || refine_long!(acosh_ball(x))),
    }
}

/// `atanh x`.
#[inline]
pub(crate) fn atanh(x: i128) -> Outcome<i128> {
    if x.unsigned_abs() >> FRAC != 0 {
        return failed("atanh", ErrorKind::Domain, limit(x < 0));
    }
    staged("atanh", Some(first_atanh(x)), || refine_long!(atanh_ball(x)))
}

#[inline]
fn half_sum(operation: &'static str, x: i128, odd: bool) -> Outcome<i128> {
    // From 45 on, `e^x / 2` is above 2^63.
    if x.unsigned_abs() >> FRAC >= 45 {
        return fit(operation, HUGE, odd && x < 0).never_wrapping();
    }
    staged(operation, Some(first_half_sum(x, odd)), || refine_long!(half_sum_ball(x, odd)))
}

/// `(e^x ± e^-x) / 2`.
#[inline(always)]
pub(super) fn first_half_sum(x: i128, odd: bool) -> Estimate {
    let (rising, falling) = (first_exp(x.abs()), first_exp(-x.abs()));
    let aligned = falling.value >> (falling.frac - rising.frac).min(127);
    let value = if odd { rising.value - aligned } else { rising.value + aligned };
    Estimate { value, frac: rising.frac + 1, error: 2 * rising.error }.negated_if(odd && x < 0)
}

pub(super) fn half_sum_ball<const N: usize>(x: i128, odd: bool) -> Ball<N> {
    let power = ball(x).exp();
    (power + power.recip().negated_if(odd)).scaled(-1)
}

/// `(1 - p) / (1 + p)` with `p = e^(-2|x|)`, which at most doubles the error of `p`.
#[inline(always)]
pub(super) fn first_tanh(x: i128) -> Estimate {
    let power = first_exp(-2 * x.abs());
    let (one, p) = (1 << POWER_FRAC, power.value as u128 >> (power.frac - POWER_FRAC));
    let value = U256::shifted(one - p, POWER_FRAC as u32).over(one + p) as i128;
    Estimate { value, frac: POWER_FRAC, error: 2 * power.error }.negated_if(x < 0)
}

pub(super) fn tanh_ball<const N: usize>(x: i128) -> Ball<N> {
    Ball::ONE - (ball(x).scaled(1).exp() + Ball::ONE).recip().scaled(1)
}

#[inline(always)]
pub(super) fn first_asinh(x: i128) -> Estimate {
    let size = x.unsigned_abs();
    first_area(size, U256::product(size, size).plus(U256 { high: 1, low: 0 })).negated_if(x < 0)
}

#[inline(always)]
pub(super) fn first_acosh(x: i128) -> Estimate {
    first_area(x as u128, U256::product((x - ONE) as u128, x as u128 + ONE as u128))
}

/// `ln(size + √square)`, for a positive `square` in Q128. The root's 2^-106 is most of the error.
#[inline]
fn first_area(size: u128, square: U256) -> Estimate {
    let root = Root::of(square);
    // The larger term gets its first bit at place 125.
    let order = root.half_order.max((size | 1).ilog2());
    let sum = (size << (127 - order) >> 2) + (root.mantissa_q126 >> (1 + order - root.half_order));
    Estimate { error: 1 << 15, ..first_log(sum, (FRAC + 125 - order) as i32, Base::E) }
}

pub(super) fn asinh_ball<const N: usize>(x: i128) -> Ball<N> {
    let size = unsigned_ball(x.unsigned_abs());
    (size + (size * size + Ball::ONE).sqrt()).ln().negated_if(x < 0)
}

/// The radicand comes from the exact `x - 1`, so that nothing cancels.
pub(super) fn acosh_ball<const N: usize>(x: i128) -> Ball<N> {
    (ball(x) + (ball(x - ONE) * unsigned_ball(x as u128 + ONE as u128)).sqrt()).ln()
}

#[inline(always)]
pub(super) fn first_atanh(x: i128) -> Estimate {
    let ln = |raw: i128| first_log(raw as u128, FRAC as i32, Base::E);
    let (above, below) = (ln(ONE + x), ln(ONE - x));
    Estimate { value: above.value - below.value, frac: above.frac + 1, error: 2 * above.error }
}

pub(super) fn atanh_ball<const N: usize>(x: i128) -> Ball<N> {
    (ball(ONE + x) / ball(ONE - x)).ln().scaled(-1)
}
