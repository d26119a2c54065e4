//! What the kernels that estimate a function in 32-bit lanes have in common.

use super::simd::Vector;

/// `estimate` without its last `dropped` bits, rounded, and the lanes where a rounding boundary is
/// within its `error`.
///
/// This rounds the highest value that the truth may have. The lowest rounds the same way, unless the
/// dropped bits are less than the distance between the two.
#[inline(always)]
pub(super) fn rounded<V: Vector>(estimate: V, dropped: u32, error: i64) -> (V, V) {
    let highest = estimate.add(V::splat((1 << (dropped - 1)) + error));
    (highest.shr(dropped), V::splat(2 * error).gt(highest.and(V::splat((1 << dropped) - 1))))
}

/// A curve at `position_q32` in `0..1`, from a quartic for each of 16 segments.
///
/// Error, in units of 2^-30: 0.4 for a fifth derivative of up to 24, 1 for the rounded coefficients and
/// 1.9 for the floors.
#[inline(always)]
pub(super) fn piecewise_q30<V: Vector>(table: &[[i32; 16]; 5], position_q32: V) -> V {
    let (segment, d_q32) =
        (position_q32.shr_unsigned(28), position_q32.shl(4).xor(V::splat(1 << 31)));
    let mut sum = segment.lookup(&table[4]);
    for power in [3, 2, 1, 0] {
        sum = sum.mul_high(d_q32).add(segment.lookup(&table[power]));
    }
    sum
}
