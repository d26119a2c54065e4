//! Products from a multiplication that keeps 32 bits.

use super::target::{SHORT_MULTIPLY, rarely};

/// A whole product from four of 16 by 16 bits, each of which has room for 16 bits of carry.
///
/// The low word is pieced together, though `a * b` is shorter: LLVM would recognise the high word
/// alone, and put the call to its general routine back.
macro_rules! product {
    ($name:ident, $word:ty, $double:ty) => {
        #[inline(always)]
        pub(crate) const fn $name(a: $word, b: $word) -> $double {
            let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
            let low = a_low as u32 * b_low as u32;
            let first = a_high * b_low + (low >> 16) as $word;
            let second = a_low * b_high + (first & 0xffff);
            let high = a_high * b_high + (first >> 16) + (second >> 16);
            (high as $double) << 32 | ((second as u32) << 16 | low & 0xffff) as $double
        }
    };
}
product!(unsigned_product, u32, u64);
product!(signed_product, i32, i64);

/// The low half of `a · b`, for an `a` that fits in 32 bits.
#[inline(always)]
pub(crate) const fn mul_low_64(a: i64, b: u64) -> u64 {
    if !SHORT_MULTIPLY {
        return (a as u64).wrapping_mul(b);
    }
    // Read as signed, the low word of `b` borrows its top bit from the high one.
    let high = (a as u32).wrapping_mul((b.wrapping_add(1 << 31) >> 32) as u32);
    (signed_product(a as i32, b as i32) as u64).wrapping_add((high as u64) << 32)
}

/// The whole product of two double words. It is too long to inline.
#[inline(never)]
pub(crate) const fn long_product(a: u64, b: u64) -> u128 {
    let (a_high, a_low, b_high, b_low) = ((a >> 32) as u32, a as u32, (b >> 32) as u32, b as u32);
    let low = unsigned_product(a_low, b_low);
    let first = unsigned_product(a_high, b_low) + (low >> 32);
    let second = unsigned_product(a_low, b_high) + (first & 0xffff_ffff);
    let high = unsigned_product(a_high, b_high) + (first >> 32) + (second >> 32);
    (high as u128) << 64 | (second << 32 | low & 0xffff_ffff) as u128
}

/// `a · b / 2^16`, ties to even, modulo 2^32; whether that overflowed; and if so, whether it is
/// negative.
#[inline(always)]
pub(crate) const fn product_q16(a: i32, b: i32) -> (i32, bool, bool) {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    // `a` is read only in halves, so a loop keeps two words of a coefficient on the left, not three.
    let upper = a_high.wrapping_mul(b).wrapping_add(a_low * b_high);
    let low = a_low as u32 * b_low as u32 + 0x8000;
    let mut steps = upper.wrapping_add((low >> 16) as i32);
    if low << 16 == 0 {
        rarely();
        steps &= !1;
    }
    // The true whole part is within `(|a_high| + |b_high|) / 2 + 2` of this. Unless the product is
    // far out of range, that is little over 2^14, and wrapping moves it by a multiple of 2^16.
    let whole = a_high * b_high + ((a_high + b_high) >> 1);
    let gap = (steps >> 16) - whole;
    (steps, gap as i16 as i32 != gap, whole < 0)
}

/// `a · b / 2^32`, ties to even, if both are below 2^47 in size. It then cannot overflow, and takes
/// nine multiplications, where a whole product takes sixteen.
#[inline(always)]
pub(crate) const fn product_q32(a: i64, b: i64) -> Option<i64> {
    #[inline(always)]
    const fn whole_times_fraction(whole: i32, fraction: u32) -> i64 {
        let low = whole * (fraction & 0xffff) as i32;
        let high = whole * (fraction >> 16) as i32 + (low >> 16);
        (high as i64) << 16 | (low & 0xffff) as i64
    }
    let (a_whole, b_whole) = ((a >> 32) as i32, (b >> 32) as i32);
    if a_whole as i16 as i32 != a_whole || b_whole as i16 as i32 != b_whole {
        rarely();
        return None;
    }
    let low = unsigned_product(a as u32, b as u32) + (1 << 31);
    let mut steps = (((a_whole * b_whole) as i64) << 32 | (low >> 32) as i64)
        + whole_times_fraction(a_whole, b as u32)
        + whole_times_fraction(b_whole, a as u32);
    if low as u32 == 0 {
        rarely();
        steps &= !1;
    }
    Some(steps)
}

#[test]
fn a_short_q32_product_equals_the_wide_one() {
    use super::samples::pairs;
    let limits = [-1 << 47, (1 << 47) - 1, 1 << 47, 1 << 31, 3, -1];
    let join = |high: i32, low: i32| (i64::from(high) << 17) ^ i64::from(low);
    let joined = pairs().zip(pairs().skip(450)).map(|((a, b), (c, d))| (join(a, c), join(b, d)));
    for (a, b) in joined.chain(limits.into_iter().flat_map(|a| limits.map(|b| (a, b)))) {
        let exact = crate::word::round::wide::shift(i128::from(a) * i128::from(b), 32);
        let is_short = [a, b].iter().all(|factor| (-1 << 47..1 << 47).contains(factor));
        assert_eq!(product_q32(a, b).map(i128::from), is_short.then_some(exact));
    }
}

#[test]
fn products_equal_the_wide_ones() {
    for (a, b) in super::samples::pairs() {
        let exact = i64::from(a) * i64::from(b);
        assert_eq!(signed_product(a, b), exact);
        let (a, b) = (a as u32, b as u32);
        assert_eq!(unsigned_product(a, b), u64::from(a) * u64::from(b));
        let (a, b) = (exact as u64, u64::from(a) << 32 | u64::from(b));
        assert_eq!(long_product(a, b), u128::from(a) * u128::from(b));
    }
}

#[test]
fn a_q16_product_overflows_exactly_at_the_limits() {
    for (a, b) in super::samples::pairs() {
        let to_the_limit = ((1 << 47) / (i64::from(a) | 1)) as i32;
        let near = [-1, 0, 1].map(|nudge| to_the_limit.wrapping_add(nudge));
        for b in near.into_iter().flat_map(|b| [b, b.wrapping_neg()]).chain([b]) {
            let exact = crate::word::round::narrow::shift(i64::from(a) * i64::from(b), 16);
            let (steps, overflowed, negative) = product_q16(a, b);
            assert_eq!((steps, overflowed), (exact as i32, i32::try_from(exact).is_err()));
            assert!(!overflowed || negative == (exact < 0));
        }
    }
}
