//! The ways in which kernels evaluate polynomials.

use crate::word::small_core::{LONG_REGISTERS, SHORT_MULTIPLY};
use crate::word::{mul_high_32, mul_high_64, signed_mul_high_32};

/// What [`piecewise_q30`] adds to its error on a core with no long multiply, in units of 2^-30.
pub(super) const ROUGHNESS: i64 = if SHORT_MULTIPLY { 3 } else { 0 };

/// A rising, concave curve at `position_q32` in `0..1`, from a table with a parabola per segment.
///
/// Error, in units of 2^-30: `2^30 · max|f'''| / (192 · SEGMENTS³)` for the parabola, 1.5 for its
/// rounded coefficients, 1 for the two truncated products, which pull opposite ways, and [`ROUGHNESS`].
#[inline(always)]
pub(super) const fn piecewise_q30<const SEGMENTS: usize>(
    table: &[[i32; 3]; SEGMENTS],
    position_q32: u32,
) -> i32 {
    if !SHORT_MULTIPLY {
        return portable_piecewise_q30(table, position_q32);
    }
    let index_bits = const { SEGMENTS.ilog2() };
    let [start, slope, bend] = table[(position_q32 >> (32 - index_bits)) as usize];
    let offset_q32 = position_q32 << index_bits;
    // Three multiplications in place of eight. With a bend below `3 · 2^15` and a slope below 2^24,
    // the first product is low by less than 4 units, and the second by less than 3.
    let chord = slope as u32 - (((offset_q32 >> 17) * bend as u32) >> 15);
    let rise_q38 = (offset_q32 >> 24) * chord + (((offset_q32 >> 8 & 0xffff) * (chord >> 8)) >> 8);
    start.wrapping_add_unsigned(rise_q38 >> 8)
}

/// [`piecewise_q30`] with the same bits on every target.
#[inline(always)]
pub(in crate::kernel) const fn portable_piecewise_q30<const SEGMENTS: usize>(
    table: &[[i32; 3]; SEGMENTS],
    position_q32: u32,
) -> i32 {
    let index_bits = const { SEGMENTS.ilog2() };
    let [start, slope, bend] = table[(position_q32 >> (32 - index_bits)) as usize];
    let offset_q32 = position_q32 << index_bits;
    let chord = (slope as u32).wrapping_sub(mul_high_32(offset_q32, bend as u32));
    start.wrapping_add_unsigned(mul_high_32(offset_q32, chord))
}

/// A rising curve at `position_q39`, modulo 1, from a table with a cubic per segment.
///
/// A row is `a + b·d + c·d² + e·d³` for `d` in `-½..½`, as `(a >> 8, b, c, e << 8 | a & 255)`.
///
/// Error, in units of 2^-38: `max|f⁗| / 3` for the cubic, 0.95 for its rounded coefficients, and 0.9,
/// 0.5 and 0.5 for the three products. That is `max|f⁗| / 3 + 2.85`.
#[inline(always)]
pub(super) const fn piecewise_q38(table: &[(u32, u32, i32, i32); 128], position_q39: u64) -> i64 {
    let (start, slope, bend, packed) = table[(position_q39 >> 32) as usize % 128];
    let d_q32 = position_q39 as i32 ^ i32::MIN;
    let bend = bend + (((d_q32 >> 17) * (packed >> 8)) >> 15);
    let rise = if LONG_REGISTERS {
        // Two chains, which a processor overlaps. The square's floor costs less than the one it replaces.
        let d_q32 = d_q32 as i64;
        (d_q32 * slope as i64 + ((d_q32 * d_q32) >> 32) * bend as i64) >> 32
    } else {
        let chord = slope.wrapping_add_signed(signed_mul_high_32(d_q32, bend));
        // Read as signed, a large chord is 2^32 too low.
        (signed_mul_high_32(d_q32, chord as i32) + (chord as i32 >> 31 & d_q32)) as i64
    };
    ((start as i64) << 8 | packed as u8 as i64) + rise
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
