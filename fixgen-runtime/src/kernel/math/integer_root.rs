//! Square roots of integers, from a table of parabolas and Newton's method.

use super::polynomial::{ROUGHNESS, piecewise_q30};
use crate::kernel::generated::coarse::{RSQRT_DROP_Q30, SQRT_Q30};
use crate::word::small_core::{SHORT_DIVIDE, reciprocal};
use crate::word::{div_128, mul_32, mul_64, normalize_32};

/// `√square` in Q30, within a relative `(14.7 + ROUGHNESS) · 2^-30`, for a `square` of at most `bits` bits.
#[inline(always)]
pub(super) fn coarse_root_q30(square: u64, bits: u32) -> u64 {
    let (position_q32, half_order) = position(square, bits, 0);
    if square == 0 {
        0
    } else {
        u64::from(piecewise_q30(&SQRT_Q30, position_q32) as u32) << half_order
    }
}

/// The table's error for a root in `1..2`, in units of 2^-30: 11.4 + 2.5, and 0.8 for the cut mantissa.
const ERROR_Q30: u32 = 16 + ROUGHNESS as u32;

/// That is below 2^-25, so the table gives a root of this many bits within ½.
pub(crate) const GUESSED_BITS: u32 = 25;

/// The integer nearest to a root of at most [`GUESSED_BITS`], from the [`position`] of its square.
#[inline(always)]
pub(crate) const fn guessed_root((position_q32, half_order): (u32, u32), low_word: u32) -> u32 {
    let guess = piecewise_q30(&SQRT_Q30, position_q32) as u32 >> (30 - half_order);
    // The remainder is below 2^27 in size, so the square's low word gives it exactly.
    let remainder = low_word.wrapping_sub(guess.wrapping_mul(guess)) as i32;
    guess + (remainder > guess as i32) as u32
}

/// `1 / √m` at the [`position`] of `m`, within 46 units: the table's 40 + 2.5 + [`ROUGHNESS`], and the
/// cut mantissa 0.5.
#[inline(always)]
pub(super) const fn inverse_root_q30(position_q32: u32) -> u32 {
    ((1 << 30) - piecewise_q30(&RSQRT_DROP_Q30, position_q32)) as u32
}

/// Splits `raw · 2^shift` into `4^half_order · m` with `m` in `1..4`, and gives the position of `m`
/// in the tables: the low bit of its exponent, then its mantissa.
#[inline(always)]
pub(crate) const fn position(raw: u64, bits: u32, shift: u32) -> (u32, u32) {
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
    if bits <= 64 && half_order < GUESSED_BITS {
        return guessed_root((position_q32, half_order), square as u32) as u64;
    }
    // A Newton step on `m`, whose division is a product with `1 / √m`. It leaves the guess's error,
    // 2^-26, times that factor's 2^-24 and its own 2^-27, so a root of 48 bits is within ½.
    let guess_q30 = piecewise_q30(&SQRT_Q30, position_q32) as u32;
    let m_q60 = if bits <= 64 {
        (square as u64) << (62 - 2 * half_order) >> 2
    } else {
        (square << (126 - 2 * half_order) >> 66) as u64
    };
    let rest_q54 = (m_q60.wrapping_sub(mul_32(guess_q30, guess_q30)) as i64) >> 6;
    let step_q62 = (rest_q54 * inverse_root_q30(position_q32) as i64) >> 23;
    let root_q62 = ((guess_q30 as u64) << 32).wrapping_add_signed(step_q62);
    let mut root = ((root_q62 as u128) << 1 >> (63 - half_order)) as u64;
    // Either way, this ends on the floor of the root or the nearest integer.
    if bits > 96 && half_order >= 48 {
        root = ((root as u128 + div_128(square, root)) / 2) as u64;
    }
    // `√square > root + ½` exactly when `square > root² + root`.
    let last =
        if SHORT_DIVIDE { mul_64(root, root + 1) } else { root as u128 * (root as u128 + 1) };
    root + (square > last) as u64
}

/// [`nearest_root`] in single words, for a `square` that is not zero.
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
    // Lowered by its error, the guess is less than 80 below the root.
    let mut root = (guess_q30 - ERROR_Q30) << 1 >> (31 - half_order);
    let mut rest = (square - mul_32(root, root)) as i64;
    if half_order >= GUESSED_BITS {
        // A Newton step, `rest / (2 · root)`, that falls short by less than 2.
        let above_q30 = guess_q30 + ERROR_Q30;
        let inverse = reciprocal(if above_q30 < 1 << 31 { above_q30 } else { 1 << 31 });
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
    use super::{nearest_root, nearest_short_root};

    const LARGEST_ROOT: u64 = 1 << 32;

    /// `root² + root` is the last square that rounds to `root`.
    fn assert_rounds_at_the_boundary(root: u64) {
        let last = root * (root + 1);
        assert_eq!(nearest_short_root(last), root);
        assert_eq!(nearest_short_root(last + 1), root + 1);
        assert_eq!(
            [last, last + 1].map(|square| nearest_root(square.into(), 64)),
            [root, root + 1]
        );
    }

    #[test]
    fn long_roots_are_nearest() {
        let mut rng = fastrand::Rng::with_seed(2);
        let powers = (1..63).flat_map(|order| [(1 << order) - 1, 1 << order]);
        for root in (0..200_000).map(|_| (rng.u64(..) >> rng.u32(1..64)).max(1)).chain(powers) {
            let last = u128::from(root) * u128::from(root + 1);
            for bits in [96, 127].into_iter().filter(|bits| (last + 1) >> bits == 0) {
                let squares = [last - u128::from(root), last, last + 1];
                assert_eq!(
                    squares.map(|square| nearest_root(square, bits)),
                    [root, root, root + 1]
                );
            }
        }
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
