//! Square roots. A guess from a table is made exact by comparing integers, so nothing is in doubt.

use super::ball::Ball;
use super::polynomial::piecewise_q30;
use super::{Format, Steps, rounded};
use crate::generated::coarse::{RSQRT_DROP_Q30, SQRT_Q30};
use crate::outcome::Outcome;
use crate::word::normalize_32;
use crate::{ErrorKind, Fixed, Raw};

/// `√x`.
#[inline]
pub const fn sqrt<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    let (raw, bits) = (x.wide(), Fixed::<I, F>::BITS);
    if raw <= 0 {
        return if raw == 0 {
            Outcome::exact(x)
        } else {
            Outcome::failed("sqrt", ErrorKind::Domain, Fixed::ZERO)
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
    Outcome::exact(Fixed::wrap(steps as i64))
}

/// `√(x² + y²)`.
#[inline]
pub fn hypot<I: Raw, const F: u32>(x: Fixed<I, F>, y: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    let square = |side: Fixed<I, F>| u128::from(side.wide().unsigned_abs()).pow(2);
    rounded("hypot", |format| nearest_root(square(x) + square(y), 2 * format.bits).into())
}

/// `1 / √x`.
#[inline]
pub fn rsqrt<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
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
pub fn fast_rsqrt<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    inverse_root("fast_rsqrt", x, |raw, format| {
        let (position_q32, half_order) = position(raw, format.bits, F);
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
fn inverse_root<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    steps: impl FnOnce(u64, Format) -> Steps,
) -> Outcome<Fixed<I, F>> {
    match x.wide() {
        ..0 => Outcome::failed(operation, ErrorKind::Domain, Fixed::MAX),
        0 => Outcome::failed(operation, ErrorKind::DivisionByZero, Fixed::MAX),
        raw => rounded(operation, |format| steps(raw as u64, format)),
    }
}

fn rsqrt_steps(raw: u64, format: Format) -> Steps {
    refine!(format, rsqrt_ball(raw, format))
}

fn rsqrt_ball<const N: usize>(raw: u64, format: Format) -> Ball<N> {
    Ball::unsigned(raw.into(), format.frac as i32).sqrt().recip()
}

/// `√square` in Q30, within a relative `14.7 · 2^-30`, for a `square` of at most `bits` bits.
#[inline(always)]
pub(super) fn coarse_root_q30(square: u64, bits: u32) -> u64 {
    let (position_q32, half_order) = position(square, bits, 0);
    if square == 0 {
        0
    } else {
        u64::from(piecewise_q30(&SQRT_Q30, position_q32) as u32) << half_order
    }
}

/// The table is within 2^-26 of a root in `1..2` (11.4 + 2.5 units of 2^-30, and 0.8 for the cut
/// mantissa), so it gives a root of this many bits within ½.
const GUESSED_BITS: u32 = 25;

/// Splits `raw · 2^shift` into `4^half_order · m` with `m` in `1..4`, and gives the position of `m`
/// in the tables: the low bit of its exponent, then its mantissa.
#[inline(always)]
const fn position(raw: u64, bits: u32, shift: u32) -> (u32, u32) {
    let (mantissa_q31, top_bit) = normalize_32(raw, bits);
    let order = top_bit + shift;
    (mantissa_q31 ^ (!order << 31), order / 2)
}

/// The integer nearest to `√square`, for a `square` of at most `bits` bits and at most 2^127.
#[inline(always)]
pub(super) const fn nearest_root(square: u128, bits: u32) -> u64 {
    if square == 0 {
        return 0;
    }
    let cut = if bits <= 64 { 0 } else { 64 - ((square >> 64) as u64).leading_zeros() };
    let (position_q32, half_order) = position((square >> cut) as u64, 64, cut);
    let guess_q62 = (piecewise_q30(&SQRT_Q30, position_q32) as u32 as u64) << 32;
    // Lifting the guess by its error keeps it from zero, and a small one within 1 of the root.
    let mut root = (((guess_q62 + (1 << 36)) as u128) << 1 >> (63 - half_order)) as u64;
    // A Newton step doubles the good bits. It ends on the floor of the root or the nearest integer.
    if bits <= 64 {
        root = (root + square as u64 / root) / 2;
    } else {
        root = ((root as u128 + square / root as u128) / 2) as u64;
        if half_order >= 2 * GUESSED_BITS {
            root = ((root as u128 + square / root as u128) / 2) as u64;
        }
    }
    // `√square > root + ½` exactly when `square > root² + root`.
    root + (square > root as u128 * (root as u128 + 1)) as u64
}
