//! Powers.
//!
//! A power can be an exact tie, as `0.5^65` is. Every stage then finds the boundary within its
//! error, and the last one goes to even.

use super::arithmetic::mul;
use super::estimate::{Estimate, POWER_FRAC};
use super::first_stage::{EXPONENT_FRAC, power_of_two};
use super::logarithm::{Base, first_log};
use super::stages::{ball, staged, unsigned_ball};
use super::steps::{FRAC, FRACTION_MASK, ONE, by_zero, failed, fit};
use crate::kernel::generated::wide::THIRD;
use crate::kernel::math::ball::Ball;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::round::wide;
use crate::word::{U256, rough_mul_high_128};

/// Up to here, multiplying is faster than the way through the logarithm.
pub(super) const MAX_MULTIPLIED_POWER: u128 = 64;

/// `x^n`.
#[inline]
pub(crate) fn powi(x: i128, n: i32) -> Outcome<i128> {
    if n == 2 {
        mul(x, x).named("powi").never_wrapping()
    } else {
        power("powi", x, i128::from(n) << FRAC)
    }
}

/// `x^y`.
#[inline]
pub(crate) fn powf(x: i128, y: i128) -> Outcome<i128> {
    if x < 0 && y & FRACTION_MASK != 0 {
        return failed("powf", ErrorKind::Domain, 0);
    }
    power("powf", x, y)
}

/// `∛x`.
#[inline]
pub(crate) fn cbrt(x: i128) -> Outcome<i128> {
    if x == 0 {
        return Outcome::exact(0);
    }
    staged("cbrt", Some(first_cbrt(x)), || refine_long!(cbrt_ball(x)))
}

/// `x^y`, where `y` is whole if `x` is negative.
#[inline]
fn power(operation: &'static str, x: i128, y: i128) -> Outcome<i128> {
    let base = x.unsigned_abs();
    let size = if y == 0 || base == ONE as u128 {
        ONE as u128
    } else if x == 0 {
        return if y < 0 { by_zero(operation, 1) } else { Outcome::exact(0) };
    } else {
        let multiplied = y & FRACTION_MASK == 0 && y.unsigned_abs() >> FRAC <= MAX_MULTIPLIED_POWER;
        let first = if multiplied {
            first_multiplied(base, (y >> FRAC) as i32)
        } else {
            first_power(base, y)
        };
        first.settle_power().unwrap_or_else(|| refine_long!(power_ball(base, y)).0)
    };
    fit(operation, size, x < 0 && y & ONE != 0).never_wrapping()
}

/// `base^n` by squaring, in mantissas of 128 bits.
///
/// Each product is low by a relative `3 · 2^-126`, and `|n| - 1` of those reach the result: 48
/// units at most. The reciprocal or the last shift adds 1.
#[inline]
pub(super) fn first_multiplied(base: u128, n: i32) -> Estimate {
    let normalized = |size: u128, order: i32| {
        let zeros = size.leading_zeros();
        (size << zeros, order - zeros as i32)
    };
    // A pair stands for `mantissa · 2^(order - 128)`.
    let times =
        |a: (u128, i32), b: (u128, i32)| normalized(rough_mul_high_128(a.0, b.0), a.1 + b.1);
    let (base, count) = (normalized(base, 128 - FRAC as i32), n.unsigned_abs());
    let (mantissa, order) = (0..count.ilog2()).rev().fold(base, |power, bit| {
        let square = times(power, power);
        if count >> bit & 1 == 1 { times(square, base) } else { square }
    });
    let (value, doublings) = if n < 0 {
        (U256 { high: 1 << POWER_FRAC, low: 0 }.over(mantissa), -order)
    } else {
        (mantissa >> (127 - POWER_FRAC), order - 1)
    };
    Estimate { value: value as i128, frac: POWER_FRAC - doublings, error: 64 }
}

/// `2^(y · log₂ base)`, with the exponent held to ±128, which is far past both ends of the range.
///
/// The logarithm is good to 2^-116. The power multiplies that by `2 ln 2 · |y|` and counts in units
/// of 2^-123, which makes at most 178 for each 1 in `⌊|y|⌋ + 1`.
#[inline]
pub(super) fn first_power(base: u128, y: i128) -> Estimate {
    let log = first_log(base, FRAC as i32, Base::Two);
    let product = U256::product(log.value.unsigned_abs(), y.unsigned_abs());
    let shift = log.frac as u32 + FRAC - EXPONENT_FRAC;
    let far_out = product.high >> (shift - 2) != 0;
    let t = if far_out { 128 << EXPONENT_FRAC } else { product.bits_from(shift) };
    let power = power_of_two(wide::signed(t, (log.value ^ y) < 0));
    Estimate { error: power.error + 256 * ((y.unsigned_abs() >> FRAC) as i128 + 1), ..power }
}

pub(super) fn power_ball<const N: usize>(base: u128, y: i128) -> Ball<N> {
    (unsigned_ball(base).ln() * ball(y)).exp()
}

/// A third of the logarithm is good to 6 units of the exponent, for which the power has room.
#[inline(always)]
pub(super) fn first_cbrt(x: i128) -> Estimate {
    let log_q120 = first_log(x.unsigned_abs(), FRAC as i32, Base::Two).value;
    let t_q119 = rough_mul_high_128(log_q120.unsigned_abs(), u128::MAX / 3) >> 1;
    power_of_two(wide::signed(t_q119, log_q120 < 0)).negated_if(x < 0)
}

pub(super) fn cbrt_ball<const N: usize>(x: i128) -> Ball<N> {
    (unsigned_ball(x.unsigned_abs()).ln() * Ball::constant(&THIRD)).exp().negated_if(x < 0)
}
