//! Powers.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::estimate::Estimate;
use super::exponential::settle_power;
use super::fine_kernels::fine_exp2;
use super::logarithm::{Base, fine_log};
use super::stages::{Steps, one, rounded};
use crate::kernel::basic::{by_zero, mul};
use crate::kernel::generated::wide::THIRD;
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;
use crate::word::round::wide;

/// `x^n`.
#[inline]
pub(crate) fn powi<I: Word, const F: u32>(x: Scaled<I, F>, n: i32) -> Outcome<Scaled<I, F>> {
    whole_power("powi", x, n.into())
}

/// `x^y`.
#[inline]
pub(crate) fn powf<I: Word, const F: u32>(
    x: Scaled<I, F>,
    y: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if y.wide() & Scaled::<I, F>::FRACTION_MASK == 0 {
        return whole_power("powf", x, y.wide() >> F);
    }
    match x.wide() {
        ..0 => Scaled::failed("powf", ErrorKind::Domain, Scaled::ZERO),
        0 if y.is_negative() => by_zero("powf", 1),
        0 => Outcome::exact(Scaled::ZERO),
        base => rounded("powf", |format| real_power_steps(base as u64, y.wide(), F, format)),
    }
}

/// `∛x`.
#[inline]
pub(crate) fn cbrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    rounded("cbrt", |format| cbrt_steps(x.wide(), format))
}

#[inline(always)]
fn whole_power<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    n: i64,
) -> Outcome<Scaled<I, F>> {
    if n == 2 {
        mul(x, x).named(operation).never_wrapping()
    } else if n < 0 && x.wide() == 0 {
        by_zero(operation, 1)
    } else {
        rounded(operation, |format| whole_power_steps(x.wide(), n, format))
    }
}

/// Each multiplication costs a ball two bits, so larger powers go by the logarithm.
const MAX_MULTIPLIED_POWER: u64 = 16;

fn whole_power_steps(raw: i64, n: i64, format: Format) -> Steps {
    let base = raw.unsigned_abs();
    let magnitude = if n == 0 {
        one(format).into()
    } else if base == 0 {
        0
    } else if let Some(steps) = exact_power_steps(base, n, format) {
        steps
    } else if n.unsigned_abs() <= MAX_MULTIPLIED_POWER {
        refine!(format, multiplied_ball(base, n, format))
    } else {
        real_power_steps(base, n, 0, format)
    };
    if raw < 0 && n & 1 == 1 { -magnitude } else { magnitude }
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

fn real_power_steps(base: u64, exponent: i64, exponent_frac: u32, format: Format) -> Steps {
    fine_power(base, format.frac_bits, exponent, exponent_frac)
        .and_then(|power| settle_power(power, format))
        .unwrap_or_else(|| {
            refine_wide!(format, real_power_ball(base, exponent, exponent_frac, format))
        })
}

/// `2^(y · log₂ x)`, for `|y| < 2^16`.
///
/// The logarithm is good to 33 units of 2^-56 and the product adds 1. The power multiplies that by
/// `2 ln 2` and counts in units of 2^-60, which makes at most 760 for each 1 in `⌊|y|⌋ + 1`.
#[inline(always)]
pub(super) fn fine_power(x: u64, x_frac: u32, y: i64, y_frac: u32) -> Option<Estimate> {
    let size = u16::try_from(y.unsigned_abs() >> y_frac).ok()?;
    let t_q56 = (i128::from(fine_log(x, x_frac, Base::Two).value) * i128::from(y)) >> y_frac;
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

fn cbrt_steps(raw: i64, format: Format) -> Steps {
    if raw == 0 {
        return 0;
    }
    // The cut third is off by 2^-63, which is less than it takes from the logarithm's error.
    let size = fine_power(raw.unsigned_abs(), format.frac_bits, i64::MAX / 3, 63)
        .and_then(|root| settle_power(root, format))
        .unwrap_or_else(|| refine_wide!(format, cbrt_ball(raw.unsigned_abs(), format)));
    if raw < 0 { -size } else { size }
}

fn cbrt_ball<const N: usize>(raw: u64, format: Format) -> Ball<N> {
    (Ball::unsigned(raw.into(), format.frac_bits as i32).ln() * Ball::constant(&THIRD)).exp()
}
