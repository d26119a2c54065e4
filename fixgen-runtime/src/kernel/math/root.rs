//! Roots. A guess from a table is made exact by comparing integers.

use core::cmp::Ordering;

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::{cubic_exp2, cubic_log2};
use super::estimate::Estimate;
use super::exponential::settle_power;
use super::integer_root::{GUESSED_BITS, guessed_root, inverse_root_q30, nearest_root, position};
use super::polynomial::{piecewise_q30, portable_piecewise_q30};
use super::power::fine_power;
use super::stages::{Steps, first_or_later, rounded};
use crate::kernel::generated::coarse::{CBRT_2_Q31, CBRT_Q30, FAST_RSQRT_DROP_Q30};
use crate::kernel::generated::wide::THIRD;
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::round::narrow;
use crate::word::small_core::SHORT_DIVIDE;
use crate::word::{Word, mul_32, mul_64, mul_high_32, normalize_32, rough_mul_high_64};

/// Up to here, the tables of `1 / √x` and `∛x` suit a narrow format.
const COARSE_ROOT_MAX_FRAC: u32 = 20;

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
        guessed_root(position(raw as u64, bits, F), ((raw as u64) << F) as u32) as u64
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
        _ if Scaled::<I, F>::NARROW => (side.wide().pow(2) as u64).into(),
        size => u128::from(size).pow(2),
    };
    let steps = nearest_root(square(x) + square(y), 2 * Scaled::<I, F>::BITS);
    if Scaled::<I, F>::NARROW {
        Scaled::fit("hypot", steps as i64).never_wrapping()
    } else {
        rounded("hypot", |_| steps.into())
    }
}

/// `1 / √x`.
#[inline]
pub(crate) fn rsqrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    inverse_root("rsqrt", x, |raw| {
        let later = move |format| rsqrt_steps(raw, format);
        if const { F <= COARSE_ROOT_MAX_FRAC } {
            first_or_later("rsqrt", coarse_rsqrt(raw, Scaled::<I, F>::FORMAT), later)
        } else if const { Scaled::<I, F>::NARROW } {
            Scaled::fit("rsqrt", cubic_rsqrt(raw as u32, F)).never_wrapping()
        } else {
            rounded("rsqrt", later)
        }
    })
}

/// `1 / √x` from a table of 32 parabolas, rounded half up. The bits are frozen.
#[inline]
pub(crate) fn fast_rsqrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    inverse_root("fast_rsqrt", x, |raw| {
        let (position_q32, half_order) = position(raw, Scaled::<I, F>::BITS, F);
        let drop_q30 = portable_piecewise_q30(&FAST_RSQRT_DROP_Q30, position_q32);
        let inverse_q30 = ((1 << 30) - drop_q30) as u32;
        // The result is `inverse · 2^(2·frac - half_order)`; count it in half steps first.
        let lift = (2 * F).saturating_sub(29);
        let drop = half_order + 29 + lift - 2 * F;
        rounded("fast_rsqrt", |_| {
            if lift <= 31 {
                ((u64::from(inverse_q30) << lift >> drop).div_ceil(2)).into()
            } else {
                (u128::from(inverse_q30) << lift >> drop).div_ceil(2) as Steps
            }
        })
    })
}

/// `∛x`.
#[inline]
pub(crate) fn cbrt<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    let size = x.wide().unsigned_abs();
    if size == 0 {
        return Outcome::exact(x);
    } else if const { !Scaled::<I, F>::NARROW } {
        return rounded("cbrt", |format| cbrt_steps(size, format) * Steps::from(x.wide().signum()));
    }
    let estimate = if F <= COARSE_ROOT_MAX_FRAC {
        coarse_cbrt(size as u32, F)
    } else {
        cubic_cbrt(size as u32, F)
    };
    // In half steps, the cube is `size · 2^(2·frac + 3)`.
    let steps = settled_by(estimate, move |odd| {
        (u128::from(size) << (2 * F + 3)).cmp(&mul_64(odd * odd, odd))
    });
    Scaled::fit("cbrt", narrow::signed(steps as u64, x.is_negative())).never_wrapping()
}

/// Rounds `steps`, whose error is below a half. Where that is in doubt, `compare` tells how the exact
/// result lies to a boundary, which it takes in half steps.
#[inline(always)]
fn settled_by(steps: Estimate, compare: impl FnOnce(u64) -> Ordering) -> i64 {
    #[cold]
    #[inline(never)]
    fn exactly(floor: i64, compare: impl FnOnce(u64) -> Ordering) -> i64 {
        match compare(2 * floor as u64 + 1) {
            Ordering::Less => floor,
            Ordering::Equal => floor + (floor & 1),
            Ordering::Greater => floor + 1,
        }
    }
    steps.settle(0).unwrap_or_else(|| exactly(steps.floor(0), compare))
}

/// The steps of a cube root, of which there are fewer than 2^24.
///
/// Error, in units of 2^-29 of the power of two below: the table's 7.9 + 2.5 + `ROUGHNESS` and the cut
/// mantissa's 0.2, times `∛4 / 2`; and 1.3 for the product.
#[inline(always)]
pub(super) fn coarse_cbrt(raw: u32, frac: u32) -> Estimate {
    let (mantissa_q31, top_bit) = normalize_32(raw.into(), 32);
    // `43 / 128` gives the floor of a third up to 127.
    let order = top_bit + 2 * frac;
    let third = (order * 43) >> 7;
    let root_q30 = piecewise_q30(&CBRT_Q30, mantissa_q31 << 1) as u32;
    let value = mul_high_32(root_q30, CBRT_2_Q31[((order - 3 * third) as usize).min(2)]).into();
    Estimate { value, frac: 29 - third as i32, error: 16 }
}

/// The steps of a cube root. A third of the logarithm is good to `2 + 1.25` units.
#[inline(always)]
pub(super) fn cubic_cbrt(raw: u32, frac: u32) -> Estimate {
    // Adding 3 keeps the logarithm positive, as the product needs.
    let log2_q38 = cubic_log2(raw, 0).value + (i64::from(2 * frac + 3) << 38);
    let third_q38 = (rough_mul_high_64((log2_q38 as u64) << 19, u64::MAX / 3) >> 19) as i64;
    cubic_exp2(Estimate { value: third_q38 - (1 << 38), frac: 38, error: 4 })
}

fn cbrt_steps(size: u64, format: Format) -> Steps {
    // The cut third is off by 2^-63, which is less than it takes from the logarithm's error.
    fine_power(size, format.frac_bits, i64::MAX / 3, 63)
        .and_then(|root| settle_power(root, format))
        .unwrap_or_else(|| refine_wide!(format, cbrt_ball(size, format)))
}

pub(super) fn cbrt_ball<const N: usize>(raw: u64, format: Format) -> Ball<N> {
    (Ball::unsigned(raw.into(), format.frac_bits as i32).ln() * Ball::constant(&THIRD)).exp()
}

#[inline(always)]
fn inverse_root<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    of_positive: impl FnOnce(u64) -> Outcome<Scaled<I, F>>,
) -> Outcome<Scaled<I, F>> {
    match x.wide() {
        ..0 => Scaled::failed(operation, ErrorKind::Domain, Scaled::MAX),
        0 => Scaled::failed(operation, ErrorKind::DivisionByZero, Scaled::MAX),
        raw => of_positive(raw as u64),
    }
}

/// The steps of `1 / √x`, which are `1 / √m` times `2^(2·frac - half_order)`, if the table settles them.
#[inline(always)]
fn coarse_rsqrt(raw: u64, format: Format) -> Option<i64> {
    let (position_q32, half_order) = position(raw, format.width(), format.frac_bits);
    let frac = (30 + half_order).checked_sub(2 * format.frac_bits).filter(|&frac| frac > 7)?;
    Estimate { value: inverse_root_q30(position_q32).into(), frac: frac as i32, error: 64 }
        .settle(0)
}

/// The steps of `1 / √x`, which are `√(2^(3·frac) / raw)`, or 2^31 if there are more.
#[inline(always)]
fn cubic_rsqrt(raw: u32, frac: u32) -> i64 {
    if (3 * frac).checked_sub(62).is_some_and(|bits| u64::from(raw) <= 1 << bits) {
        return 1 << 31;
    }
    let half_q38 = ((i64::from(3 * frac) << 38) - cubic_log2(raw, 0).value) >> 1;
    settled_by(cubic_exp2(Estimate { value: half_q38, frac: 38, error: 4 }), move |odd| {
        (1 << (3 * frac + 2)).cmp(&mul_64(odd * odd, raw.into()))
    })
}

#[inline(always)]
fn rsqrt_steps(raw: u64, format: Format) -> Steps {
    // In half steps the result is `√(2^(3·frac + 2) / raw)`, and the floor of that rounds it.
    let bits = 3 * format.frac_bits + 3;
    if bits > 128 {
        return wide_rsqrt_steps(raw, format);
    }
    let square = match 1u128 << (bits - 1) {
        small if bits <= 64 => (small as u64 / raw).into(),
        large => large / u128::from(raw),
    };
    let root = nearest_root(square, bits);
    let half_steps = root - u64::from(mul_64(root, root) > square);
    // An odd square divides a power of two only if it is 1, so half a step is the only tie.
    if u128::from(raw) == 1 << (bits - 1) { 0 } else { half_steps.div_ceil(2).into() }
}

fn wide_rsqrt_steps(raw: u64, format: Format) -> Steps {
    rsqrt_ball::<1>(raw, format)
        .settle(format)
        .unwrap_or_else(|| refine_wide!(format, rsqrt_ball(raw, format)))
}

fn rsqrt_ball<const N: usize>(raw: u64, format: Format) -> Ball<N> {
    Ball::unsigned(raw.into(), format.frac_bits as i32).sqrt().recip()
}
