//! The hyperbolic functions and their inverses.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::estimate::Estimate;
use super::exponential::{Base, coarse_power};
use super::integer_root::coarse_root_q30;
use super::log_base;
use super::logarithm::coarse_log;
use super::polynomial::ROUGHNESS;
use super::precise;
use super::stages::{HUGE, Steps, one, staged};
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::{Word, short_fraction_32};

/// `sinh x`.
#[inline]
pub(crate) fn sinh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    half_sum("sinh", x, true)
}

/// `cosh x`.
#[inline]
pub(crate) fn cosh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    half_sum("cosh", x, false)
}

/// `tanh x`.
#[inline]
pub(crate) fn tanh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    staged(
        "tanh",
        || coarse_tanh(x.wide(), F)?.settle(F),
        move |format| tanh_steps(x.wide(), format),
    )
}

/// `asinh x`.
#[inline]
pub(crate) fn asinh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    area("asinh", x, 1)
}

/// `acosh x`.
#[inline]
pub(crate) fn acosh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    if x.wide() >> F < 1 {
        return Scaled::failed("acosh", ErrorKind::Domain, Scaled::ZERO);
    }
    area("acosh", x, -1)
}

/// `atanh x`.
#[inline]
pub(crate) fn atanh<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    if x.wide().unsigned_abs() >> F != 0 {
        let limit = if x.is_negative() { Scaled::MIN } else { Scaled::MAX };
        return Scaled::failed("atanh", ErrorKind::Domain, limit);
    }
    staged(
        "atanh",
        || coarse_atanh(x.wide(), F).settle(F),
        move |format| atanh_steps(x.wide(), format),
    )
}

/// From here on `e^|x| / 2` is above 2^63, and `1 - tanh |x|` below 2^-64.
fn is_far_out(raw: i64, format: Format) -> bool {
    raw.unsigned_abs() >> format.frac_bits >= 45
}

#[inline(always)]
fn half_sum<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    odd: bool,
) -> Outcome<Scaled<I, F>> {
    staged(
        operation,
        || coarse_half_sum(x.wide(), F, odd)?.settle(F),
        move |format| half_sum_steps(x.wide(), format, odd),
    )
}

#[inline(always)]
pub(super) fn coarse_half_sum(raw: i64, frac: u32, odd: bool) -> Option<Estimate> {
    let rising = coarse_power(raw, frac, Base::E)?;
    let falling = coarse_power(-raw, frac, Base::E)?.negated_if(odd);
    Some(Estimate {
        value: rising.value + falling.value,
        frac: rising.frac + 1,
        error: 2 * rising.error,
    })
}

#[inline(always)]
fn half_sum_steps(raw: i64, format: Format, odd: bool) -> Steps {
    if is_far_out(raw, format) {
        return if odd && raw < 0 { -HUGE } else { HUGE };
    }
    refine!(format, half_sum_ball(raw, format, odd), |_| precise::half_sum(
        raw,
        format.frac_bits,
        odd
    ))
}

/// `(e^x ± e^-x) / 2`.
pub(super) fn half_sum_ball<const N: usize>(raw: i64, format: Format, odd: bool) -> Ball<N> {
    let power = Ball::fixed(raw, format).exp();
    (power + power.recip().negated_if(odd)).scaled(-1)
}

#[inline(always)]
fn tanh_steps(raw: i64, format: Format) -> Steps {
    if is_far_out(raw, format) {
        return Steps::from(raw.signum()) << format.frac_bits;
    }
    refine!(format, tanh_ball(raw, format), |_| precise::tanh(raw, format.frac_bits))
}

/// `(1 - p) / (1 + p)` with `p = e^(-2|x|)`. From 8 on, every result of up to 16 fraction bits is ±1.
///
/// Error, in units of 2^-32: `p` is good to 20, which the quotient doubles, and the division adds 2.
#[inline(always)]
pub(super) fn coarse_tanh(raw: i64, frac: u32) -> Option<Estimate> {
    let power = coarse_power(-2 * raw.unsigned_abs().min(8 << frac) as i64, frac, Base::E)?;
    let power_q30 = (power.value >> (power.frac - 30)) as u32;
    let value = short_fraction_32((1 << 30) - power_q30, (1 << 30) + power_q30).into();
    Some(Estimate { value, frac: 32, error: 64 }.negated_if(raw < 0))
}

pub(super) fn tanh_ball<const N: usize>(raw: i64, format: Format) -> Ball<N> {
    Ball::ONE - (Ball::fixed(raw, format).scaled(1).exp() + Ball::ONE).recip().scaled(1)
}

#[inline(always)]
fn area<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    offset: i64,
) -> Outcome<Scaled<I, F>> {
    staged(
        operation,
        || coarse_area(x.wide().try_into().ok()?, F, offset).settle(F),
        move |format| area_steps(x.wide(), format, offset),
    )
}

/// Error, in units of 2^-30: 14.7 for the root and 9.4 for the logarithm.
#[inline(always)]
pub(super) fn coarse_area(raw: i32, frac: u32, offset: i64) -> Estimate {
    let magnitude = u64::from(raw.unsigned_abs());
    let root_q30 = coarse_root_q30(magnitude.pow(2).wrapping_add_signed(offset << (2 * frac)), 64);
    let sum = Format::of_width(64, frac + 30);
    Estimate {
        error: 32 + 2 * ROUGHNESS,
        ..coarse_log((magnitude << 30) + root_q30, sum, log_base::Base::E)
    }
    .negated_if(raw < 0)
}

#[inline(always)]
fn area_steps(raw: i64, format: Format, offset: i64) -> Steps {
    refine!(format, area_ball(raw, format, offset), |floor| precise::area(
        raw,
        offset > 0,
        floor,
        format.frac_bits
    ))
}

/// `ln(|x| + √(x² + offset))` with the sign of `x`, from the exact radicand.
pub(super) fn area_ball<const N: usize>(raw: i64, format: Format, offset: i64) -> Ball<N> {
    let (magnitude, frac) = (u128::from(raw.unsigned_abs()), format.frac_bits as i32);
    let radicand = magnitude.pow(2).wrapping_add_signed(i128::from(offset) << (2 * frac));
    (Ball::unsigned(magnitude, frac) + Ball::unsigned(radicand, 2 * frac).sqrt())
        .ln()
        .negated_if(raw < 0)
}

#[inline(always)]
pub(super) fn coarse_atanh(raw: i64, frac: u32) -> Estimate {
    let ln = |raw: i64| {
        coarse_log(((1 << frac) + raw) as u64, Format::of_width(32, frac), log_base::Base::E)
    };
    let (above, below) = (ln(raw), ln(-raw));
    Estimate { value: above.value - below.value, frac: above.frac + 1, error: 2 * above.error }
}

#[inline(always)]
fn atanh_steps(raw: i64, format: Format) -> Steps {
    refine!(format, atanh_ball(raw, format), |floor| precise::atanh(raw, floor, format.frac_bits))
}

pub(super) fn atanh_ball<const N: usize>(raw: i64, format: Format) -> Ball<N> {
    let (one, x) = (i128::from(one(format)), i128::from(raw));
    (Ball::signed(one + x, 0) / Ball::signed(one - x, 0)).ln().scaled(-1)
}
