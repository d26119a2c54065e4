//! The few multi-word instructions that the kernels are built from.

use super::small_core::{self, SHORT_DIVIDE, SHORT_MULTIPLY};

/// A factor of 64 bits that may be a user's constant, which the compiler for RV32 must not see.
///
/// Rust 1.95 gets a wide product wrong there if a function uses the constant twice and one of its words
/// is `0x8000_0000`, as in 1.5 of Q32.32: instruction selection leaves that word's product undefined.
#[inline(always)]
pub(crate) const fn factor<T>(value: T) -> T {
    if cfg!(target_arch = "riscv32") { core::hint::black_box(value) } else { value }
}

/// A whole product.
#[inline(always)]
pub(crate) const fn mul_32(a: u32, b: u32) -> u64 {
    if SHORT_MULTIPLY { small_core::unsigned_product(a, b) } else { a as u64 * b as u64 }
}

/// The product of two signed integers of `bits` bits, 32 at most.
#[inline(always)]
pub(crate) const fn mul_narrow(a: i64, b: i64, bits: u32) -> i64 {
    match SHORT_MULTIPLY {
        true if bits <= 16 => (a as i32 * b as i32) as i64,
        true => small_core::signed_product(a as i32, b as i32),
        false => a * b,
    }
}

/// A whole product.
#[inline(always)]
pub(crate) const fn mul_64(a: u64, b: u64) -> u128 {
    if SHORT_MULTIPLY {
        small_core::long_product(a, b)
    } else {
        factor(a) as u128 * factor(b) as u128
    }
}

/// A whole signed product.
#[inline(always)]
pub(crate) const fn signed_mul_64(a: i64, b: i64) -> i128 {
    if SHORT_MULTIPLY {
        // Read as unsigned, a negative word is 2^64 too large.
        let excess = (a >> 63 & b).wrapping_add(b >> 63 & a);
        return (mul_64(a as u64, b as u64) as i128).wrapping_sub((excess as i128) << 64);
    }
    factor(a) as i128 * factor(b) as i128
}

/// The high half of a product.
#[inline(always)]
pub(crate) const fn mul_high_32(a: u32, b: u32) -> u32 {
    (mul_32(a, b) >> 32) as u32
}

/// The high half of a signed product, so rounded down.
#[inline(always)]
pub(crate) const fn signed_mul_high_32(a: i32, b: i32) -> i32 {
    (mul_narrow(a as i64, b as i64, 32) >> 32) as i32
}

/// The high half of a signed product, so rounded down.
#[inline(always)]
pub(crate) const fn mul_high_64(a: i64, b: i64) -> i64 {
    if SHORT_MULTIPLY {
        let unsigned = (mul_64(a as u64, b as u64) >> 64) as i64;
        return unsigned.wrapping_sub(a >> 63 & b).wrapping_sub(b >> 63 & a);
    }
    ((a as i128 * b as i128) >> 64) as i64
}

/// The high half of a product, less than 2^18 too low.
#[inline(always)]
pub(crate) const fn rough_mul_high_64(a: u64, b: u64) -> u64 {
    if small_core::LONG_REGISTERS {
        ((a as u128 * b as u128) >> 64) as u64
    } else {
        mul_high_64_by_parts(a, b)
    }
}

/// One full product of the high words, and only the top 16 bits of each word in the cross terms.
#[inline(always)]
const fn mul_high_64_by_parts(a: u64, b: u64) -> u64 {
    let (a_high, a_low, b_high, b_low) = ((a >> 32) as u32, a as u32, (b >> 32) as u32, b as u32);
    let (cross, other_cross) = ((a_high >> 16) * (b_low >> 16), (a_low >> 16) * (b_high >> 16));
    mul_32(a_high, b_high) + cross as u64 + other_cross as u64
}

/// `⌊a · b / 2^64⌋` for `b` below 2^127.
#[inline(always)]
pub(crate) const fn mul_high_128(a: i64, b: u128) -> i128 {
    let (high, low) = ((b >> 64) as i64, b as u64);
    if SHORT_MULTIPLY {
        // Read as unsigned, a negative `a` is 2^64 too large.
        let unsigned = mul_64(a as u64, high as u64) + (mul_64(a as u64, low) >> 64);
        return unsigned.wrapping_sub(if a < 0 { b } else { 0 }) as i128;
    }
    a as i128 * high as i128 + ((a as i128 * low as i128) >> 64)
}

/// The top 32 bits of a positive `value` of at most `bits` bits, and the place of the first.
#[inline(always)]
pub(crate) const fn normalize_32(value: u64, bits: u32) -> (u32, u32) {
    if bits > 32 {
        let (mantissa, top_bit) = normalize_64(value);
        return ((mantissa >> 32) as u32, top_bit);
    }
    let zeros = small_core::leading_zeros(value as u32);
    ((value as u32) << zeros, zeros ^ 31)
}

/// A positive `value` with its first bit at the top, and the place that this bit had.
#[inline(always)]
pub(crate) const fn normalize_64(value: u64) -> (u64, u32) {
    if SHORT_MULTIPLY {
        let (top, skipped) =
            if value >> 32 == 0 { (value as u32, 32) } else { ((value >> 32) as u32, 0) };
        let zeros = skipped + small_core::leading_zeros(top);
        return (value << zeros, zeros ^ 63);
    }
    let zeros =
        ((value | 1) ^ if small_core::WAITING_CLZ { value >> 1 } else { 0 }).leading_zeros();
    (value << zeros, zeros ^ 63)
}

/// `⌊dividend / divisor⌋`, which must fit in 64 bits.
#[inline(always)]
pub(crate) const fn div_128(dividend: u128, divisor: u64) -> u128 {
    if SHORT_DIVIDE && divisor <= 1 << 63 {
        return small_core::divide_128(dividend, divisor) as u128;
    }
    dividend / divisor as u128
}

/// `⌊2^32 · part / whole⌋` or one less, for `part <= whole` and `whole > 0`.
#[inline(always)]
pub(crate) const fn fraction_32(part: u32, whole: u32) -> u32 {
    ((((part as u64) << 32) - part as u64) / whole as u64) as u32
}

/// [`fraction_32`] for a `whole` of at most 2^31.
#[inline(always)]
pub(crate) const fn short_fraction_32(part: u32, whole: u32) -> u32 {
    if SHORT_DIVIDE { small_core::fraction(part, whole) } else { fraction_32(part, whole) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_product_by_parts_is_a_little_low() {
        let mut rng = fastrand::Rng::with_seed(1);
        let samples = (0..100_000).map(|_| (rng.u64(..), rng.u64(..)));
        for (a, b) in samples.chain([(u64::MAX, u64::MAX), (0, 0)]) {
            let exact = ((u128::from(a) * u128::from(b)) >> 64) as u64;
            assert!(exact - super::mul_high_64_by_parts(a, b) < 1 << 18);
        }
    }
}
