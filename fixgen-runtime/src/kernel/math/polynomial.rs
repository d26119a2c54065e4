//! The ways in which kernels evaluate polynomials.

use crate::word::{mul_high_32, mul_high_64};

/// A rising, concave curve at `position_q32` in `0..1`, from a table with a parabola per segment.
///
/// Error, in units of 2^-30: `2^30 · max|f'''| / (192 · SEGMENTS³)` for the parabola, 1.5 for its
/// rounded coefficients and 1 for the two truncated products, which pull opposite ways.
#[inline(always)]
pub(in crate::kernel) const fn piecewise_q30<const SEGMENTS: usize>(
    table: &[[i32; 3]; SEGMENTS],
    position_q32: u32,
) -> i32 {
    let index_bits = const { SEGMENTS.ilog2() };
    let [start, slope, bend] = table[(position_q32 >> (32 - index_bits)) as usize];
    let offset_q32 = position_q32 << index_bits;
    let chord = (slope as u32).wrapping_sub(mul_high_32(offset_q32, bend as u32));
    start.wrapping_add_unsigned(mul_high_32(offset_q32, chord))
}

/// `c[0] + c[1]·u + c[2]·u² + …` for `|u| <= ½`, less than 3 units from the sum with exact
/// coefficients: each round adds 1.5 and halves what came before.
#[inline(always)]
pub(super) const fn horner<const TERMS: usize>(coefficients: [i64; TERMS], u_q64: i64) -> i64 {
    let (mut sum, mut term) = (coefficients[TERMS - 1], TERMS - 1);
    while term > 0 {
        term -= 1;
        sum = coefficients[term] + mul_high_64(sum, u_q64);
    }
    sum
}

/// [`horner`] in two chains that a processor can overlap, less than 4 units off.
#[inline(always)]
pub(super) const fn even_and_odd<const EVEN: usize, const ODD: usize>(
    even: [i64; EVEN],
    odd: [i64; ODD],
    u_q64: i64,
) -> i64 {
    let square_q64 = mul_high_64(u_q64, u_q64);
    horner(even, square_q64) + mul_high_64(horner(odd, square_q64), u_q64)
}
