//! Quotients and remainders.

use super::convert::from_i128;
use super::steps::{ONE, by_zero, fit, overflowing};
use crate::kernel::Outcome;
use crate::word::round::wide;
use crate::word::small_core::rarely;
use crate::word::{Normalized, U256, halves, joined};

/// `a / b`.
#[inline]
pub(crate) const fn div(a: i128, b: i128) -> Outcome<i128> {
    quotient("div", a, b, None, true)
}

/// `a / b`, rounded toward zero.
#[inline]
pub(crate) const fn div_truncating(a: i128, b: i128) -> Outcome<i128> {
    quotient("div", a, b, None, false)
}

/// `1 / x`.
#[inline]
pub(crate) const fn recip(x: i128) -> Outcome<i128> {
    quotient("recip", ONE, x, None, true)
}

/// The part of a division by `b` that can be done ahead.
#[inline]
pub(crate) const fn prepare(b: i128) -> u64 {
    let size = b.unsigned_abs();
    if size == 0 { 0 } else { Normalized::new(size << size.leading_zeros()).inverse }
}

/// `a / b`, rounded to `nearest` or else toward zero, with the `inverse` that [`prepare`] gave.
#[inline]
pub(crate) const fn div_prepared(a: i128, b: i128, inverse: u64, nearest: bool) -> Outcome<i128> {
    quotient("div", a, b, Some(inverse), nearest)
}

#[inline(always)]
const fn quotient(
    operation: &'static str,
    a: i128,
    b: i128,
    inverse: Option<u64>,
    nearest: bool,
) -> Outcome<i128> {
    let negative = (a ^ b) < 0;
    let (mut dividend, divisor) = (a.unsigned_abs(), b.unsigned_abs());
    let ((whole, fraction), (high, low)) = (halves(dividend), halves(divisor));
    // From 2^128 steps on, the quotient's top word is dropped.
    let far_out = high == 0 && whole >= low;
    if far_out {
        rarely();
        if low == 0 {
            return by_zero(operation, a);
        }
        dividend = joined(whole % low, fraction);
    }
    // Both sides move up until the divisor's top bit is set. The dividend also gains a word.
    let (divisor, dividend) = if high == 0 {
        let zeros = low.leading_zeros() % 64;
        (joined(low << zeros, 0), U256 { high: dividend << zeros, low: 0 })
    } else {
        let zeros = high.leading_zeros() % 64;
        let top = joined(whole >> 1 >> (63 - zeros), ((dividend << zeros) >> 64) as u64);
        (divisor << zeros, U256 { high: top, low: joined(fraction << zeros, 0) })
    };
    let normalized = match inverse {
        Some(inverse) => Normalized { divisor, inverse },
        None => Normalized::new(divisor),
    };
    let (floor, rest) = normalized.divide(dividend);
    // A quotient below 2^128 is more than 1 below it, so rounding up cannot overflow.
    let size = floor + (nearest && rest + (floor & 1) > divisor - rest) as u128;
    if far_out || size > i128::MAX as u128 {
        rarely();
        let overflowed = far_out || fit(operation, size, negative).error.is_some();
        return overflowing(operation, wide::signed(size, negative), negative, overflowed);
    }
    Outcome::exact(wide::signed(size, negative))
}

/// The whole number `n` with `a = n * b + a.rem_euclid(b)`.
#[inline]
pub(crate) const fn div_euclid(a: i128, b: i128) -> Outcome<i128> {
    if b == 0 {
        return by_zero("div_euclid", a);
    }
    // Only `i128::MIN / -1` fails, and its quotient is too large anyway.
    let whole = match a.checked_div_euclid(b) {
        Some(whole) => whole,
        None => i128::MAX,
    };
    from_i128(whole).named("div_euclid").never_wrapping()
}

/// `a % b`, with the sign of `a`.
#[inline]
pub(crate) const fn rem(a: i128, b: i128) -> Outcome<i128> {
    if b == 0 { by_zero("rem", 0) } else { Outcome::exact(a.wrapping_rem(b)) }
}

/// The remainder in `0..|b|`.
#[inline]
pub(crate) const fn rem_euclid(a: i128, b: i128) -> Outcome<i128> {
    if b == 0 { by_zero("rem_euclid", 0) } else { Outcome::exact(a.wrapping_rem_euclid(b)) }
}
