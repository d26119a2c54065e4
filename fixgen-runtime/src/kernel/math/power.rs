//! Powers.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::{cubic_log2, cubic_power, settle_cubic_power};
use super::estimate::Estimate;
use super::exponential::settle_power;
use super::fine_kernels::fine_exp2;
use super::log_base::fine_log2;
use super::precise;
use super::stages::{NARROW_HUGE, Steps, one, rounded};
use crate::kernel::basic::{by_zero, mul};
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::round::{narrow, wide};
use crate::word::{Word, mul_narrow, signed_mul_64};

/// `x^n`.
#[inline]
pub(crate) fn powi<I: Word, const F: u32>(x: Scaled<I, F>, n: i32) -> Outcome<Scaled<I, F>> {
    if const { Scaled::<I, F>::NARROW } && n == 3 {
        let cube = signed_mul_64(mul_narrow(x.wide(), x.wide(), Scaled::<I, F>::BITS), x.wide());
        return Scaled::fit_wide("powi", wide::shift(cube, 2 * F)).never_wrapping();
    }
    power::<I, F, 0>("powi", x, n.into())
}

/// `x^y`.
#[inline]
pub(crate) fn powf<I: Word, const F: u32>(
    x: Scaled<I, F>,
    y: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    power::<I, F, F>("powf", x, y.wide())
}

/// `x^y`, where `y` has `Y` fraction bits.
#[inline(always)]
fn power<I: Word, const F: u32, const Y: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    y: i64,
) -> Outcome<Scaled<I, F>> {
    let (raw, is_whole) = (x.wide(), y >> Y << Y == y);
    if is_whole && y >> Y == 2 {
        return mul(x, x).named(operation).never_wrapping();
    } else if raw < 0 && !is_whole {
        return Scaled::failed(operation, ErrorKind::Domain, Scaled::ZERO);
    } else if raw == 0 {
        return if y < 0 {
            by_zero(operation, 1)
        } else {
            rounded(operation, |_| Steps::from(y == 0) << F)
        };
    }
    let (base, negative) = (raw.unsigned_abs(), raw < 0 && y >> Y & 1 == 1);
    if const { Scaled::<I, F>::NARROW } {
        let (base, y) = (base as u32, y as i32);
        let size = cubic_power(cubic_log2(base, F), y, Y)
            .and_then(|power| settle_cubic_power(power, F))
            .unwrap_or_else(|| narrow_power_steps::<I, F, Y>(base, y));
        return Scaled::fit(operation, narrow::signed(size as u64, negative)).never_wrapping();
    }
    rounded(operation, |format| {
        let size = match is_whole {
            true => whole_power_steps(base, y >> Y, format),
            false => real_power_steps(base, y, Y, format),
        };
        if negative { -size } else { size }
    })
}

/// The later stages of a narrow format.
#[cold]
#[inline(never)]
fn narrow_power_steps<I: Word, const F: u32, const Y: u32>(base: u32, y: i32) -> i64 {
    let steps = real_power_steps(base.into(), y.into(), Y, Scaled::<I, F>::FORMAT);
    steps.min(NARROW_HUGE.into()) as i64
}

/// Each multiplication costs a ball two bits, so larger powers go by the logarithm.
const MAX_MULTIPLIED_POWER: u64 = 16;

fn whole_power_steps(base: u64, n: i64, format: Format) -> Steps {
    if n == 0 {
        one(format).into()
    } else if let Some(steps) = exact_power_steps(base, n, format) {
        steps
    } else if n.unsigned_abs() <= MAX_MULTIPLIED_POWER {
        multiplied_ball::<1>(base, n, format)
            .settle(format)
            .unwrap_or_else(|| refine_wide!(format, multiplied_ball(base, n, format)))
    } else {
        real_power_steps(base, n, 0, format)
    }
}

/// A positive power, if its integer fits in 126 bits.
fn exact_power_steps(base: u64, n: i64, format: Format) -> Option<Steps> {
    let n = u32::from(u8::try_from(n).ok()?);
    let shift = format.frac_bits * (n - 1);
    ((base.ilog2() + 1) * n <= 126 && shift <= 126)
        .then(|| wide::shift(i128::from(base).pow(n), shift))
}

fn multiplied_ball<const N: usize>(base: u64, n: i64, format: Format) -> Ball<N> {
    let (base, count) = (Ball::unsigned(base.into(), format.frac_bits as i32), n.unsigned_abs());
    let power = (0..count.ilog2()).rev().fold(base, |power, bit| {
        if count >> bit & 1 == 1 { power * power * base } else { power * power }
    });
    if n < 0 { power.recip() } else { power }
}

#[inline(always)]
fn real_power_steps(base: u64, exponent: i64, exponent_frac: u32, format: Format) -> Steps {
    let power = fine_power(base, format.frac_bits, exponent, exponent_frac);
    match power.and_then(|power| settle_power(power, format)) {
        Some(steps) => steps,
        None => last_stage!(
            format,
            real_power_ball(base, exponent, exponent_frac, format),
            precise::real_power(base as u32, exponent, exponent_frac, format.frac_bits)
        ),
    }
}

/// `2^(y · log₂ x)`, for `|y| < 2^16`.
///
/// The logarithm is good to 33 units of 2^-56 and the product adds 1. The power multiplies that by
/// `2 ln 2` and counts in units of 2^-60, which makes at most 760 for each 1 in `⌊|y|⌋ + 1`.
#[inline(always)]
pub(super) fn fine_power(x: u64, x_frac: u32, y: i64, y_frac: u32) -> Option<Estimate> {
    let size = u16::try_from(y.unsigned_abs() >> y_frac).ok()?;
    let t_q56 = signed_mul_64(fine_log2(x, x_frac), y) >> y_frac;
    Some(Estimate { error: 1024 * (i64::from(size) + 1), ..fine_exp2(t_q56 << 8) })
}

pub(super) fn real_power_ball<const N: usize>(
    base: u64,
    exponent: i64,
    exponent_frac: u32,
    format: Format,
) -> Ball<N> {
    (Ball::unsigned(base.into(), format.frac_bits as i32).ln()
        * Ball::signed(exponent.into(), exponent_frac as i32))
    .exp()
}
