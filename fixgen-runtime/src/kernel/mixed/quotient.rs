//! Division between formats.

use super::{Operand, Target};
use crate::kernel::{ErrorKind, Outcome};
use crate::word::round::narrow;
use crate::word::small_core::{SHORT_DIVIDE, divide_32, rarely};
use crate::word::{div_128, mul_64};

/// `a / b`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub const fn quotient(a: Operand, b: Operand, to: Target) -> Outcome<i64> {
    if b.raw == 0 {
        rarely();
        let limit = match a.raw {
            ..0 => !to.max(),
            0 => 0,
            1.. => to.max(),
        };
        return to.failed(ErrorKind::DivisionByZero, limit);
    }
    let (dividend, divisor) = (a.raw.unsigned_abs(), b.raw.unsigned_abs());
    let (shift, is_negative) = (to.frac - a.frac + b.frac, (a.raw ^ b.raw) < 0);
    if a.bits <= 32 && b.bits <= 32 && to.bits <= 32 && shift >= 0 {
        let (size, is_longer) = in_one_word(dividend as u32, shift as u32, divisor as u32);
        let steps = if is_negative { size.wrapping_neg() } else { size } as i32 as i64;
        if is_longer || size > to.max() as u32 + is_negative as u32 {
            rarely();
            return to.overflowed(steps, is_negative);
        }
        return Outcome::exact(steps);
    }
    let (size, is_longer) = in_two_words(dividend, shift, divisor);
    let steps = narrow::signed(size, is_negative);
    if is_longer || size > to.max() as u64 + is_negative as u64 {
        return to.overflowed(steps, is_negative);
    }
    Outcome::exact(steps)
}

/// The low word of the nearest integer to `dividend · 2^shift / divisor`, and whether it has more.
///
/// A quotient below 2^32 never rounds up to it. `2^32 · divisor - dividend · 2^shift` would be at most
/// half the divisor, but is a multiple of `2^min(shift, 32)`, which is larger.
#[inline(always)]
const fn in_one_word(dividend: u32, shift: u32, divisor: u32) -> (u32, bool) {
    let is_longer = match shift.checked_sub(32) {
        Some(excess) => dividend > (divisor - 1).unbounded_shr(excess),
        None => dividend.unbounded_shr(32 - shift) >= divisor,
    };
    let low = if SHORT_DIVIDE {
        shared_divide(dividend, shift, divisor)
    } else if shift < 64 && !is_longer {
        narrow::divide((dividend as u64) << shift, divisor as u64) as u32
    } else {
        in_two_words(dividend as u64, shift as i32, divisor as u64).0 as u32
    };
    (low, is_longer)
}

/// One copy serves every pair of formats, which saves flash.
#[inline(never)]
const fn shared_divide(dividend: u32, shift: u32, divisor: u32) -> u32 {
    divide_32(dividend, shift, divisor, true)
}

/// [`in_one_word`] for 64 bits and any shift, by long division.
#[inline]
const fn in_two_words(dividend: u64, shift: i32, divisor: u64) -> (u64, bool) {
    let (mut floor, mut rest) = (dividend / divisor, dividend % divisor);
    if shift < 0 {
        // One more bit below the quotient says whether anything is left over.
        let halves = (floor as i128) << 1 | (rest != 0) as i128;
        return (super::in_i128::round(halves, 1 - shift) as u64, false);
    }
    let (mut left, mut is_longer) = (shift as u32, false);
    while left > 0 {
        let bits = if left < 63 { left } else { 63 };
        let lifted = (rest as u128) << bits;
        let digit = div_128(lifted, divisor) as u64;
        is_longer |= floor >> (64 - bits) != 0;
        (floor, rest) = (floor << bits | digit, (lifted - mul_64(digit, divisor)) as u64);
        left -= bits;
    }
    let (size, carries) = floor.overflowing_add((2 * rest + (floor & 1) > divisor) as u64);
    (size, is_longer || carries)
}
