//! Square roots.

use super::estimate::Estimate;
use super::first_stage::{Root, rough_inverse_root_q30, split_square};
use super::stages::{ball, staged};
use super::steps::{FRAC, failed, fit};
use crate::kernel::math::ball::Ball;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::{U256, rough_mul_high_128, signed_mul_64};

/// `√x`.
#[inline]
pub(crate) const fn sqrt(x: i128) -> Outcome<i128> {
    if x <= 0 {
        return if x == 0 { Outcome::exact(0) } else { failed("sqrt", ErrorKind::Domain, 0) };
    }
    // In steps it is `2^32 · √raw`.
    let Root { mantissa_q126, half_order, .. } = Root::of(U256 { high: 0, low: x as u128 });
    let guess = mantissa_q126 >> (126 - FRAC / 2 - half_order);
    Outcome::exact(nearest_from(guess, (x as u128) << FRAC) as i128)
}

/// `√(x² + y²)`.
#[inline]
pub(crate) fn hypot(x: i128, y: i128) -> Outcome<i128> {
    let square = |side: i128| U256::product(side.unsigned_abs(), side.unsigned_abs());
    fit("hypot", nearest_root(square(x).plus(square(y))), false).never_wrapping()
}

/// The integer nearest to `√square`, for a `square` of at most 2^255.
#[inline]
pub(crate) const fn nearest_root(square: U256) -> u128 {
    if square.is_zero() {
        return 0;
    }
    let Root { mantissa_q126, half_order, .. } = Root::of(square);
    if half_order < 105 {
        return nearest_from(mantissa_q126 >> (126 - half_order), square.low);
    }
    // A Newton step ends on the floor of the root or on the nearest integer.
    let guess = mantissa_q126 << 1 >> (127 - half_order);
    let root = guess.midpoint(square.over(guess));
    root + square.exceeds(U256::product(root, root + 1)) as u128
}

/// The integer nearest to a root, from the floor of a number within ½ of it.
///
/// `√square > guess + ½` exactly when `square - guess² > guess`, and that difference is so small
/// that the low halves give it.
#[inline(always)]
const fn nearest_from(guess: u128, square_low: u128) -> u128 {
    guess + (square_low.wrapping_sub(guess.wrapping_mul(guess)) as i128 > guess as i128) as u128
}

/// `1 / √x`.
#[inline]
pub(crate) fn rsqrt(x: i128) -> Outcome<i128> {
    if x <= 0 {
        return no_inverse_root("rsqrt", x);
    }
    staged("rsqrt", Some(first_rsqrt(x)), || refine_long!(rsqrt_ball(x)))
}

/// A Newton step for `1 / s`. Error, in units of 2^-108: 4 from the root `s`, and 1 from the step.
#[inline(always)]
pub(super) fn first_rsqrt(x: i128) -> Estimate {
    let root = Root::of(U256 { high: 0, low: x as u128 });
    let guess_q126 = i128::from(root.inverse_q62) << 64;
    let shortfall_q124 =
        (1 << 124) - rough_mul_high_128(root.mantissa_q126, guess_q126 as u128) as i128;
    let value = guess_q126 + (signed_mul_64((shortfall_q124 >> 8) as i64, root.inverse_q62) >> 52);
    Estimate { value, frac: 126 + root.half_order as i32 - FRAC as i32 / 2, error: 1 << 21 }
}

pub(super) fn rsqrt_ball<const N: usize>(x: i128) -> Ball<N> {
    ball(x).sqrt().recip()
}

/// `1 / √x` from the narrower formats' table of 32 parabolas, exactly. The bits are frozen.
#[inline]
pub(crate) fn fast_rsqrt(x: i128) -> Outcome<i128> {
    if x <= 0 {
        return no_inverse_root("fast_rsqrt", x);
    }
    let (m_q126, half_order) = split_square(U256 { high: 0, low: x as u128 });
    let inverse_q30 = rough_inverse_root_q30((m_q126 >> 64) as u64);
    Outcome::exact(i128::from(inverse_q30) << (FRAC + FRAC / 2 - 30 - half_order))
}

#[inline(always)]
fn no_inverse_root(operation: &'static str, x: i128) -> Outcome<i128> {
    failed(operation, if x == 0 { ErrorKind::DivisionByZero } else { ErrorKind::Domain }, i128::MAX)
}
