//! Square roots of integers, from a table of parabolas and Newton's method.

use super::polynomial::piecewise_q30;
use crate::kernel::generated::coarse::SQRT_Q30;
use crate::word::small_core::{SHORT_DIVIDE, reciprocal};
use crate::word::{div_128, mul_32, mul_64, normalize_32};

/// `√square` in Q30, within a relative `14.7 · 2^-30`, for a `square` of at most `bits` bits.
#[inline(always)]
pub(super) fn coarse_root_q30(square: u64, bits: u32) -> u64 {
    let (position_q32, half_order) = position(square, bits, 0);
    if square == 0 {
        0
    } else {
        u64::from(piecewise_q30(&SQRT_Q30, position_q32) as u32) << half_order
    }
}

/// The table is within 2^-26 of a root in `1..2` (11.4 + 2.5 units of 2^-30, and 0.8 for the cut
/// mantissa), so it gives a root of this many bits within ½.
pub(super) const GUESSED_BITS: u32 = 25;

/// Splits `raw · 2^shift` into `4^half_order · m` with `m` in `1..4`, and gives the position of `m`
/// in the tables: the low bit of its exponent, then its mantissa.
#[inline(always)]
pub(super) const fn position(raw: u64, bits: u32, shift: u32) -> (u32, u32) {
    let (mantissa_q31, top_bit) = normalize_32(raw, bits);
    position_of(mantissa_q31, top_bit + shift)
}

#[inline(always)]
const fn position_of(mantissa_q31: u32, order: u32) -> (u32, u32) {
    (mantissa_q31 ^ (!order << 31), order / 2)
}

/// The integer nearest to `√square`, for a `square` of at most `bits` bits and at most 2^127.
#[inline(always)]
pub(crate) const fn nearest_root(square: u128, bits: u32) -> u64 {
    if square == 0 {
        return 0;
    }
    if SHORT_DIVIDE && bits <= 64 {
        return nearest_short_root(square as u64);
    }
    let cut = if bits <= 64 { 0 } else { 64 - ((square >> 64) as u64).leading_zeros() };
    let (position_q32, half_order) = position((square >> cut) as u64, 64, cut);
    let guess_q62 = (piecewise_q30(&SQRT_Q30, position_q32) as u32 as u64) << 32;
    // Lifting the guess by its error keeps it from zero, and a small one within 1 of the root.
    let mut root = (((guess_q62 + (1 << 36)) as u128) << 1 >> (63 - half_order)) as u64;
    // A Newton step doubles the good bits. It ends on the floor of the root or the nearest integer.
    if bits <= 64 {
        root = (root + square as u64 / root) / 2;
    } else {
        root = ((root as u128 + div_128(square, root)) / 2) as u64;
        if half_order >= 2 * GUESSED_BITS {
            root = ((root as u128 + div_128(square, root)) / 2) as u64;
        }
    }
    // `√square > root + ½` exactly when `square > root² + root`.
    let last =
        if SHORT_DIVIDE { mul_64(root, root + 1) } else { root as u128 * (root as u128 + 1) };
    root + (square > last) as u64
}

/// [`nearest_root`] without a division, for a `square` that is not zero.
#[inline]
pub(crate) const fn nearest_short_root(square: u64) -> u64 {
    let (high, low) = ((square >> 32) as u32, square as u32);
    let (mantissa_q31, top_bit) = if high == 0 {
        normalize_32(low as u64, 32)
    } else {
        let (mantissa_q31, top_bit) = normalize_32(high as u64, 32);
        (mantissa_q31 | low >> 1 >> top_bit, top_bit + 32)
    };
    let (position_q32, half_order) = position_of(mantissa_q31, top_bit);
    let guess_q30 = piecewise_q30(&SQRT_Q30, position_q32) as u32;
    // Lowered by its error, the guess is less than 64 below the root.
    let mut root = (guess_q30 - 16) << 1 >> (31 - half_order);
    let mut rest = (square - mul_32(root, root)) as i64;
    if half_order >= GUESSED_BITS {
        // A Newton step, `rest / (2 · root)`, that falls short by less than 2.
        let inverse = reciprocal(if guess_q30 < (1 << 31) - 16 { guess_q30 + 16 } else { 1 << 31 });
        let step = (((rest >> 16) as u32 >> (half_order - 16)) * inverse) >> 17;
        rest -= 2 * mul_32(step & 0xff, root) as i64 + (step * step) as i64;
        root += step;
    }
    let mut root = root as i64;
    while rest > root {
        rest -= 2 * root + 1;
        root += 1;
    }
    root as u64
}

#[cfg(test)]
mod tests {
    use super::nearest_short_root;

    const LARGEST_ROOT: u64 = 1 << 32;

    /// `root² + root` is the last square that rounds to `root`.
    fn assert_rounds_at_the_boundary(root: u64) {
        let last = root * (root + 1);
        assert_eq!(nearest_short_root(last), root);
        assert_eq!(nearest_short_root(last + 1), root + 1);
    }

    #[test]
    fn short_roots_are_nearest() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            assert_rounds_at_the_boundary((rng.u64(..LARGEST_ROOT) >> rng.u32(..32)).max(1));
        }
        for power in (1..=63).map(|order| 1u64 << order) {
            for square in [power - 1, power, power - 1 + power] {
                assert_eq!(
                    u128::from(nearest_short_root(square)),
                    (4 * u128::from(square)).isqrt().div_ceil(2)
                );
            }
        }
    }

    #[test]
    #[ignore = "2^32 roots: run with --release"]
    fn every_short_root_is_nearest() {
        (1..LARGEST_ROOT).for_each(assert_rounds_at_the_boundary);
    }
}
