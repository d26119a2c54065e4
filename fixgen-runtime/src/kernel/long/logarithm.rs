//! Logarithms, from a split into `2^doublings · m` with `m` in `1..2`.

use super::estimate::Estimate;
use super::first_stage::ln_of_mantissa_q126;
use super::stages::{ball, staged, unsigned_ball};
use super::steps::{FRAC, ONE, by_zero, failed, limit};
use crate::kernel::generated::consts::{LN_2_Q124, LOG2_E_Q124, LOG10_2_Q124, LOG10_E_Q124};
use crate::kernel::generated::wide;
use crate::kernel::math::ball::Ball;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::rough_mul_high_128;

/// `ln x`.
#[inline]
pub(crate) fn ln(x: i128) -> Outcome<i128> {
    logarithm("ln", x.max(0) as u128, Base::E)
}

/// `ln(1 + x)`.
#[inline]
pub(crate) fn ln_1p(x: i128) -> Outcome<i128> {
    logarithm("ln_1p", (ONE as u128).saturating_add_signed(x), Base::E)
}

/// `log₂ x`.
#[inline]
pub(crate) fn log2(x: i128) -> Outcome<i128> {
    logarithm("log2", x.max(0) as u128, Base::Two)
}

/// `log₁₀ x`.
#[inline]
pub(crate) fn log10(x: i128) -> Outcome<i128> {
    logarithm("log10", x.max(0) as u128, Base::Ten)
}

/// `ln x / ln base`.
#[inline]
pub(crate) fn log(x: i128, base: i128) -> Outcome<i128> {
    if base <= 0 {
        failed("log", ErrorKind::Domain, 0)
    } else if x <= 0 {
        failed("log", ErrorKind::Domain, limit(base >= ONE))
    } else if base == ONE {
        by_zero("log", x - ONE)
    } else {
        staged("log", first_ratio(x, base), || refine_long!(ratio_ball(x, base)))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    E,
    Two,
    Ten,
}

#[inline(always)]
fn logarithm(operation: &'static str, size: u128, base: Base) -> Outcome<i128> {
    if size == 0 {
        return failed(operation, ErrorKind::Domain, i128::MIN);
    }
    let first = first_log(size, FRAC as i32, base);
    staged(operation, Some(first), || refine_long!(log_ball(size, base)))
}

/// The logarithm of `size · 2^-frac`, which is in `2^-64..2^65`.
///
/// Error, in units of 2^-120: 12 for the mantissa, and but for base 2, 1 for each doubling.
#[inline]
pub(super) fn first_log(size: u128, frac: i32, base: Base) -> Estimate {
    let zeros = size.leading_zeros();
    let ln_q126 = ln_of_mantissa_q126(size << zeros);
    let times = |factor_q124: u128| rough_mul_high_128(ln_q126, factor_q124 << 3) >> 5;
    let (of_two_q124, of_mantissa_q120, error) = match base {
        Base::E => (LN_2_Q124, ln_q126 >> 6, 128),
        Base::Two => (1 << 124, times(LOG2_E_Q124), 16),
        Base::Ten => (LOG10_2_Q124, times(LOG10_E_Q124), 128),
    };
    let doublings = i128::from(127 - zeros as i32 - frac);
    let value = doublings * (of_two_q124 >> 4) as i128 + of_mantissa_q120 as i128;
    Estimate { value, frac: 120, error }
}

pub(super) fn log_ball<const N: usize>(size: u128, base: Base) -> Ball<N> {
    let ln = unsigned_ball(size).ln();
    match base {
        Base::E => ln,
        Base::Two => ln * Ball::constant(&wide::LOG2_E),
        Base::Ten => ln * Ball::constant(&wide::LOG10_E),
    }
}

#[inline(always)]
pub(super) fn first_ratio(x: i128, base: i128) -> Option<Estimate> {
    let ln = |raw: i128| first_log(raw as u128, FRAC as i32, Base::E);
    ln(x).over(ln(base))
}

/// It is never a tie: for a denominator of 2^65, the base would be a 2^65th power.
pub(super) fn ratio_ball<const N: usize>(x: i128, base: i128) -> Ball<N> {
    ball(x).ln() / ball(base).ln()
}
