//! Sums, remainders and comparisons of numbers whose points may lie far apart.

use core::cmp::Ordering;

use super::{Operand, Target, in_i64, in_i128};
use crate::kernel::{ErrorKind, Outcome};

/// `a + b`, or `a - b` if `subtract`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn sum(a: Operand, b: Operand, subtract: bool, to: Target) -> Outcome<i64> {
    let (coarse, fine) = if a.frac < b.frac { (a.frac, b.frac) } else { (b.frac, a.frac) };
    if a.bits as i32 + fine - a.frac < 62 && b.bits as i32 + fine - b.frac < 62 {
        let (a, b) = (a.raw << (fine - a.frac), b.raw << (fine - b.frac));
        return in_i64::fit(if subtract { a - b } else { a + b }, fine - to.frac, to);
    }
    // Rounding reads the bit below the result's last, and whether any further one is set. The
    // last bit of the sum stands for those, so it must lie below all bits of the coarse operand.
    let needed = if coarse + 1 > to.frac + 2 { coarse + 1 } else { to.frac + 2 };
    let frac = if needed < fine { needed } else { fine };
    let (a, b) = (aligned(a, frac), aligned(b, frac));
    in_i128::fit(if subtract { a - b } else { a + b }, frac - to.frac, to)
}

/// How `a` compares with `b`.
#[inline(always)]
pub(crate) const fn order(a: Operand, b: Operand) -> Ordering {
    let frac = if a.frac < b.frac { b.frac } else { a.frac };
    if a.bits as i32 + frac - a.frac <= 64 && b.bits as i32 + frac - b.frac <= 64 {
        return in_i64::cmp(a.raw << (frac - a.frac), b.raw << (frac - b.frac));
    }
    in_i128::cmp(aligned(a, frac), aligned(b, frac))
}

/// `a % b`, with the sign of `a` unless it `is_euclidean`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub const fn remainder(a: Operand, b: Operand, is_euclidean: bool, to: Target) -> Outcome<i64> {
    if b.raw == 0 {
        return to.failed(ErrorKind::DivisionByZero, 0);
    }
    let frac = if a.frac < b.frac { b.frac } else { a.frac };
    if a.bits as i32 + frac - a.frac < 63 && b.bits as i32 + frac - b.frac < 63 {
        let (a, b) = (a.raw << (frac - a.frac), (b.raw << (frac - b.frac)).abs());
        // Most callers wrap an angle that is at most one turn out.
        let rest = match a.abs() - b {
            ..0 => a,
            excess if excess < b => excess * a.signum(),
            _ => a % b,
        };
        let lift = if is_euclidean && rest < 0 { b } else { 0 };
        return in_i64::fit(rest + lift, frac - to.frac, to);
    }
    let divisor = aligned(b, frac);
    let (mut rest, mut left) = (a.raw as i128 % divisor, (frac - a.frac) as u32);
    while left > 0 {
        let bits = if left < 63 { left } else { 63 };
        (rest, left) = ((rest << bits) % divisor, left - bits);
    }
    if is_euclidean && rest < 0 {
        // It is smaller than both operands, so it fits the word of the finer one.
        return sum(Operand::new(rest as i64, 64, frac), b, b.raw < 0, to);
    }
    in_i128::fit(rest, frac - to.frac, to)
}

/// `x` in steps of `2^-frac`. Bits that are cut off set the last one. A number that is beyond every
/// format keeps only its sign and its low bits, which is all that a policy reads.
#[inline(always)]
const fn aligned(x: Operand, frac: i32) -> i128 {
    const KEPT: u32 = 100;
    let (raw, distance) = (x.raw as i128, frac.abs_diff(x.frac));
    if frac < x.frac {
        let floor = raw.unbounded_shr(distance);
        return floor | (floor.unbounded_shl(distance) != raw) as i128;
    }
    let low = raw.unbounded_shl(distance);
    if raw.unsigned_abs().unbounded_shr(KEPT.saturating_sub(distance)) == 0 {
        return low;
    }
    (raw.signum() << (KEPT + 1)) + (low & ((1 << KEPT) - 1))
}
