//! The few multi-word instructions that the kernels are built from.

/// The high half of a product.
#[inline(always)]
pub(crate) const fn mul_high_32(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64) >> 32) as u32
}

/// The high half of a signed product, so rounded down.
#[inline(always)]
pub(crate) const fn mul_high_64(a: i64, b: i64) -> i64 {
    ((a as i128 * b as i128) >> 64) as i64
}

/// `⌊a · b / 2^64⌋` for `b` below 2^127.
#[inline(always)]
pub(crate) const fn mul_high_128(a: i64, b: u128) -> i128 {
    let (high, low) = ((b >> 64) as i64, b as u64);
    a as i128 * high as i128 + ((a as i128 * low as i128) >> 64)
}

/// `⌊2^32 · part / whole⌋` or one less, for `part <= whole` and `whole > 0`.
#[inline(always)]
pub(crate) const fn fraction_32(part: u32, whole: u32) -> u32 {
    ((((part as u64) << 32) - part as u64) / whole as u64) as u32
}
