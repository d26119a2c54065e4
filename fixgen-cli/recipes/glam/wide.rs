//! Lengths, directions and inverses of which only the result has to fit the format.
//!
//! Sums of products are exact in an `Accumulator`. What is too large or too small for the rest is
//! first scaled by a power of two, as a float's exponent would do it.

use core::array::from_fn;
use core::cmp::Ordering;

use fixgen::Accumulator;

use super::Real;

/// The exponents of the smallest and the largest power of two in the format.
const LOWEST: i32 = -(Real::FRAC_BITS as i32);
const HIGHEST: i32 = Real::INT_BITS as i32 - 2;

/// The exact length, rounded once.
#[inline]
pub fn length<const N: usize>(vector: [Real; N]) -> Real {
    dot(vector, vector).sqrt()
}

/// Compares the exact length with the magnitude of `limit`.
#[inline]
pub fn compare_length<const N: usize>(vector: [Real; N], limit: Real) -> Option<Ordering> {
    dot(vector, vector).partial_cmp(&Accumulator::product(limit, limit))
}

/// The direction to within two steps, or `None` if `vector` is zero or not finite.
///
/// The length is off by half a step at most, which makes one step in a quotient if it is 1/2 or
/// more. Rounding the quotient adds half a step. Scaling up is exact, and so costs nothing; scaling
/// down costs less than half a step, since it leaves the length large.
#[inline]
pub fn unit<const N: usize>(vector: [Real; N]) -> Option<[Real; N]> {
    if vector == [Real::ZERO; N] || !vector.iter().all(|x| x.is_finite()) {
        return None;
    }
    // Four components make a length of up to twice the largest.
    let vector = within(vector, -1, HIGHEST - 2);
    let length = length(vector);
    Some(from_fn(|i| vector[i] / length))
}

/// The part of `vector` that lies along `axis`.
#[inline]
pub fn projection<const N: usize>(vector: [Real; N], axis: [Real; N]) -> [Real; N] {
    // With the axis between 1 and 2, the factor has the size of the result.
    let axis = within(axis, 0, 0);
    let factor = dot(vector, axis) / dot(axis, axis);
    from_fn(|i| axis[i] * factor)
}

/// The inverse of a matrix of 2 to 4 rows. That of a singular one is not finite.
///
/// Rows and columns are scaled until the largest entry of each is as large as the cofactors allow.
/// These then round far below their own size, the determinant is not rounded at all, and each
/// quotient undoes the scaling before it is rounded.
pub fn inverse<const N: usize>(matrix: [[Real; N]; N]) -> [[Real; N]; N] {
    // Entries stay below 2^(top + 1). A cofactor, of up to six products of three, then fits.
    let top = (HIGHEST - 2) / 3 - 1;
    let columns: [i32; N] = from_fn(|i| largest_exponent(matrix[i]));
    let rows: [i32; N] =
        from_fn(|j| (0..N).map(|i| exponent(matrix[i][j]) - columns[i]).fold(i32::MIN, i32::max));
    let shift = |i: usize, j: usize| top - columns[i] - rows[j];

    let balanced: [[Real; N]; N] = from_fn(|i| from_fn(|j| scaled(matrix[i][j], shift(i, j))));
    let cofactors: [[Real; N]; N] = from_fn(|i| from_fn(|j| cofactor(&balanced, i, j)));
    let determinant = dot(balanced[0], cofactors[0]);
    from_fn(|j| {
        from_fn(|i| {
            let first = shift(i, j).clamp(LOWEST, HIGHEST);
            let quotient = Accumulator::product(cofactors[i][j], power_of_two(first)) / determinant;
            scaled(quotient, shift(i, j) - first)
        })
    })
}

#[inline(always)]
fn cofactor<const N: usize>(matrix: &[[Real; N]; N], i: usize, j: usize) -> Real {
    // The other columns and rows in cyclic order, which settles the sign if N is odd.
    let at = |column: usize, row: usize| matrix[(i + column) % N][(j + row) % N];
    let minor = |column: usize, a: usize, b: usize| {
        Accumulator::product(at(column, a), at(column + 1, b))
            .sub_product(at(column, b), at(column + 1, a))
            .round()
    };
    let value = match N {
        2 => at(1, 1),
        3 => return minor(1, 1, 2),
        _ => {
            let minors = [minor(2, 2, 3), minor(2, 3, 1), minor(2, 1, 2)];
            dot([at(1, 1), at(1, 2), at(1, 3)], minors).round()
        }
    };
    if (i + j) % 2 == 1 { -value } else { value }
}

#[inline(always)]
fn dot<const N: usize>(a: [Real; N], b: [Real; N]) -> Accumulator<Real> {
    (1..N).fold(Accumulator::product(a[0], b[0]), |sum, i| sum.add_product(a[i], b[i]))
}

/// Scales `vector` so that the exponent of its largest component is from `low` to `high`.
#[inline(always)]
fn within<const N: usize>(vector: [Real; N], low: i32, high: i32) -> [Real; N] {
    let largest = largest_exponent(vector);
    match largest.clamp(low, high) - largest {
        0 => vector,
        shift => from_fn(|i| scaled(vector[i], shift)),
    }
}

/// `log2(|x|)` rounded down. For zero it is below that of any other number.
#[inline(always)]
fn exponent(x: Real) -> i32 {
    Real::INT_BITS as i32 - 1 - x.to_raw().unsigned_abs().leading_zeros() as i32
}

#[inline(always)]
fn largest_exponent<const N: usize>(vector: [Real; N]) -> i32 {
    vector.iter().map(|&x| exponent(x)).fold(i32::MIN, i32::max)
}

/// `x * 2^shift`, in several steps if the format does not hold that power.
#[inline]
fn scaled(mut x: Real, mut shift: i32) -> Real {
    while shift != 0 {
        let part = shift.clamp(LOWEST, HIGHEST.max(1));
        x *= power_of_two(part);
        shift -= part;
    }
    x
}

#[inline(always)]
fn power_of_two(exponent: i32) -> Real {
    Real::from_raw(1 << (exponent - LOWEST))
}
