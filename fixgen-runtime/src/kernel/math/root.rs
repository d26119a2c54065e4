//! Square roots. A guess from a table is made exact by comparing integers, so nothing is in doubt.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::integer_root::{GUESSED_BITS, nearest_root, position};
use super::polynomial::piecewise_q30;
use super::stages::{Steps, rounded};
use crate::kernel::generated::coarse::{RSQRT_DROP_Q30, SQRT_Q30};
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::small_core::SHORT_DIVIDE;
use crate::word::{Word, mul_32};

/// `√x`.
#[inline]
pub(crate) const fn sqrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    let (raw, bits) = (x.wide(), Scaled::<I, F>::BITS);
    if raw <= 0 {
        return if raw == 0 {
            Outcome::exact(x)
        } else {
            Scaled::failed("sqrt", ErrorKind::Domain, Scaled::ZERO)
        };
    }
    let steps = if bits - 1 + F <= 2 * GUESSED_BITS {
        let (position_q32, half_order) = position(raw as u64, bits, F);
        let guess = piecewise_q30(&SQRT_Q30, position_q32) as u32 >> (30 - half_order);
        // The remainder is below 2^27 in size, so the low words give it exactly.
        let remainder = (((raw as u64) << F) as u32).wrapping_sub(guess.wrapping_mul(guess)) as i32;
        (guess + (remainder > guess as i32) as u32) as u64
    } else {
        nearest_root((raw as u128) << F, bits - 1 + F)
    };
    // The root of `MAX` rounds to `MAX` at most.
    Outcome::exact(Scaled::wrap(steps as i64))
}

/// `√(x² + y²)`.
#[inline]
pub(crate) fn hypot<I: Word, const F: u32>(
    x: Scaled<I, F>,
    y: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let square = |side: Scaled<I, F>| match side.wide().unsigned_abs() {
        size if SHORT_DIVIDE && Scaled::<I, F>::NARROW => mul_32(size as u32, size as u32).into(),
        size => u128::from(size).pow(2),
    };
    rounded("hypot", |format| nearest_root(square(x) + square(y), 2 * format.width()).into())
}

/// `1 / √x`.
#[inline]
pub(crate) fn rsqrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    inverse_root("rsqrt", x, |raw, format| {
        // In half steps the result is `√(2^(3·frac + 2) / raw)`, and the floor of that rounds it.
        let bits = 3 * F + 3;
        if bits > 128 {
            return rsqrt_steps(raw, format);
        }
        let square = match 1u128 << (bits - 1) {
            small if bits <= 64 => (small as u64 / raw).into(),
            large => large / u128::from(raw),
        };
        let root = u128::from(nearest_root(square, bits));
        let half_steps = root - u128::from(root * root > square);
        // An odd square divides a power of two only if it is 1, so half a step is the only tie.
        if u128::from(raw) == 1 << (bits - 1) { 0 } else { half_steps.div_ceil(2) as Steps }
    })
}

/// `1 / √x` from a table of 32 parabolas, rounded half up. The bits are frozen.
#[inline]
pub(crate) fn fast_rsqrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    inverse_root("fast_rsqrt", x, |raw, format| {
        let (position_q32, half_order) = position(raw, format.width(), F);
        let inverse_q30 = ((1 << 30) - piecewise_q30(&RSQRT_DROP_Q30, position_q32)) as u32;
        // The result is `inverse · 2^(2·frac - half_order)`; count it in half steps first.
        let lift = (2 * F).saturating_sub(29);
        let drop = half_order + 29 + lift - 2 * F;
        if lift <= 31 {
            ((u64::from(inverse_q30) << lift >> drop).div_ceil(2)).into()
        } else {
            (u128::from(inverse_q30) << lift >> drop).div_ceil(2) as Steps
        }
    })
}

#[inline(always)]
fn inverse_root<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    steps: impl FnOnce(u64, Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    match x.wide() {
        ..0 => Scaled::failed(operation, ErrorKind::Domain, Scaled::MAX),
        0 => Scaled::failed(operation, ErrorKind::DivisionByZero, Scaled::MAX),
        raw => rounded(operation, |format| steps(raw as u64, format)),
    }
}

fn rsqrt_steps(raw: u64, format: Format) -> Steps {
    refine!(format, rsqrt_ball(raw, format))
}

fn rsqrt_ball<const N: usize>(raw: u64, format: Format) -> Ball<N> {
    Ball::unsigned(raw.into(), format.frac_bits as i32).sqrt().recip()
}
