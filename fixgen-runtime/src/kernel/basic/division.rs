//! Quotients and remainders.

use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;
use crate::word::round::{narrow, short, wide};
use crate::word::small_core::{self, SHORT_DIVIDE, SHORT_MULTIPLY};

/// `a / b`. Inlined into each policy's method, it computes only what that policy needs.
#[inline(always)]
pub(crate) const fn div<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    quotient("div", a.wide().unsigned_abs(), a.is_negative(), b)
}

/// `1 / x`.
#[inline]
pub(crate) const fn recip<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    quotient("recip", 1 << F, false, x)
}

/// The dividend comes as a raw magnitude and a sign, because `Q1_n` cannot hold the 1 of `recip`.
#[inline(always)]
const fn quotient<I: Word, const F: u32>(
    operation: &'static str,
    dividend: u64,
    dividend_is_negative: bool,
    divisor: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let negative = dividend_is_negative != divisor.is_negative();
    let divisor = divisor.wide().unsigned_abs();
    if divisor == 0 {
        by_zero(operation, if negative { -1 } else { (dividend != 0) as i64 })
    } else if const { SHORT_DIVIDE } {
        short_quotient(operation, [dividend, divisor], negative, true)
    } else if Scaled::<I, F>::NARROW {
        let steps = narrow::divide(dividend << F, divisor);
        Scaled::fit(operation, narrow::signed(steps, negative))
    } else {
        let steps = wide::divide((dividend as u128) << F, divisor as u128);
        Scaled::fit_wide(operation, wide::signed(steps, negative))
    }
}

/// A quotient of magnitudes with no wide division, rounded to `nearest` or else down.
#[inline(always)]
const fn short_quotient<I: Word, const F: u32>(
    operation: &'static str,
    [dividend, divisor]: [u64; 2],
    negative: bool,
    nearest: bool,
) -> Outcome<Scaled<I, F>> {
    if const { Scaled::<I, F>::BITS == 32 && F >= 10 }
        && let Some(size) = small_core::quick_divide(dividend as u32, F, divisor as u32, nearest)
        && (F < 20 || size >> 31 == 0)
    {
        return Outcome::exact(Scaled::wrap(short::signed(size, negative) as i64));
    }
    // A quotient is `2^(BITS - 1)` exactly, or too far from it to round there.
    let headroom = Scaled::<I, F>::INT_BITS - 1;
    let (steps, large, at_the_limit) = if const { Scaled::<I, F>::NARROW } {
        let (dividend, divisor) = (dividend as u32, divisor as u32);
        let size = if const { Scaled::<I, F>::BITS == 32 || SHORT_MULTIPLY } {
            let spare = 32 - Scaled::<I, F>::BITS;
            small_core::divide_32(dividend << spare, F, divisor << spare, nearest)
        } else if nearest {
            short::divide(dividend << F, divisor)
        } else {
            (dividend << F) / divisor
        };
        let steps = short::signed(size, negative) as i64;
        (steps, dividend >> headroom >= divisor, dividend == divisor << headroom)
    } else {
        let steps = narrow::signed(small_core::divide_64(dividend, F, divisor, nearest), negative);
        (steps, dividend >> headroom >= divisor, dividend == divisor << headroom)
    };
    Outcome {
        saturated: Scaled::overflowing(operation, steps, negative, large).saturated,
        ..Scaled::overflowing(operation, steps, negative, large && !(negative && at_the_limit))
    }
}

/// `a / b`, rounded toward zero.
#[inline]
pub(crate) const fn div_truncating<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let negative = a.is_negative() != b.is_negative();
    let (dividend, divisor) = (a.wide().unsigned_abs(), b.wide().unsigned_abs());
    if divisor == 0 {
        by_zero("div", a.wide())
    } else if const { SHORT_DIVIDE && !SHORT_MULTIPLY && Scaled::<I, F>::BITS <= 16 } {
        Scaled::fit("div", (((a.wide() as i32) << F) / b.wide() as i32) as i64)
    } else if const { SHORT_DIVIDE } {
        short_quotient("div", [dividend, divisor], negative, false)
    } else if Scaled::<I, F>::NARROW {
        Scaled::fit("div", narrow::signed((dividend << F) / divisor, negative))
    } else {
        Scaled::fit_wide("div", wide::signed(((dividend as u128) << F) / divisor as u128, negative))
    }
}

/// The whole number `n` with `a = n * b + a.rem_euclid(b)`.
#[inline]
pub(crate) const fn div_euclid<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if b.wide() == 0 {
        return by_zero("div_euclid", a.wide());
    }
    // Only `i64::MIN / -1` fails, and its quotient is 2^63.
    let whole = match a.wide().checked_div_euclid(b.wide()) {
        Some(whole) => whole as i128,
        None => 1 << 63,
    };
    Scaled::fit_wide("div_euclid", whole << F).never_wrapping()
}

/// `a % b`, with the sign of `a`.
#[inline]
pub(crate) const fn rem<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if b.wide() == 0 {
        return by_zero("rem", 0);
    }
    Outcome::exact(Scaled::wrap(remainder(a, b)))
}

/// The remainder in `0..|b|`.
#[inline]
pub(crate) const fn rem_euclid<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    if b.wide() == 0 {
        return by_zero("rem_euclid", 0);
    }
    let remainder = remainder(a, b);
    let lift = if remainder < 0 { b.wide().unsigned_abs() } else { 0 };
    Outcome::exact(Scaled::wrap(remainder.wrapping_add_unsigned(lift)))
}

#[inline(always)]
const fn remainder<I: Word, const F: u32>(a: Scaled<I, F>, b: Scaled<I, F>) -> i64 {
    if Scaled::<I, F>::NARROW {
        (a.wide() as i32).wrapping_rem(b.wide() as i32) as i64
    } else {
        a.wide().wrapping_rem(b.wide())
    }
}

/// A division by zero, which saturates toward the sign of `dividend`.
#[inline(always)]
pub(crate) const fn by_zero<I: Word, const F: u32>(
    operation: &'static str,
    dividend: i64,
) -> Outcome<Scaled<I, F>> {
    let limit = match dividend {
        ..0 => Scaled::MIN,
        0 => Scaled::ZERO,
        1.. => Scaled::MAX,
    };
    Scaled::failed(operation, ErrorKind::DivisionByZero, limit)
}
