//! Exact products, by the sizes of their factors.

use crate::word::small_core::SHORT_MULTIPLY;
use crate::word::small_core::arm::{HAS_DUAL_MULTIPLY, add_two_products};
use crate::word::{mul_low_64, signed_mul_64};

/// `a · b`, for a `b` in `-2^15..2^16`. A Cortex-M0 takes two multiplications for it, and not four.
#[inline(always)]
pub const fn product_32_by_16(a: i32, b: i32, is_b_signed: bool) -> i64 {
    if !SHORT_MULTIPLY {
        return a as i64 * b as i64;
    }
    // 16 bits by 16 fill the word, so the sign of `b` says how to read it.
    let low = (a & 0xffff).wrapping_mul(b);
    let carry = if is_b_signed { low >> 16 } else { (low as u32 >> 16) as i32 };
    let high = (a >> 16).wrapping_mul(b).wrapping_add(carry);
    (high as i64) << 16 | (low & 0xffff) as i64
}

/// The same with the short factor first.
#[inline(always)]
pub const fn product_16_by_32(a: i32, b: i32, is_a_signed: bool) -> i64 {
    product_32_by_16(b, a, is_a_signed)
}

/// `a · b`, which must fit.
#[inline(always)]
pub const fn product_64_by_32(a: i64, b: i32) -> i64 {
    if SHORT_MULTIPLY {
        mul_low_64(b as i64, a as u64) as i64
    } else {
        product_64(a, b as i64) as i64
    }
}

/// `a · b`.
#[inline(always)]
pub const fn product_64(a: i64, b: i64) -> i128 {
    signed_mul_64(a, b)
}

/// `sum` and the product of each pair, which must fit.
#[inline(always)]
pub fn dot_16(mut sum: i64, mut pairs: impl Iterator<Item = [i16; 2]>) -> i64 {
    let add = |sum: i64, [a, b]: [i16; 2]| sum + i64::from(i32::from(a) * i32::from(b));
    if !HAS_DUAL_MULTIPLY {
        return pairs.fold(sum, add);
    }
    // The compiler joins the loads of neighbours, but unrolls no loop with this instruction in it.
    loop {
        for _ in 0..4 {
            let Some(first) = pairs.next() else { return sum };
            let Some(second) = pairs.next() else { return add(sum, first) };
            sum = add_two_products(sum, [first[0], second[0]], [first[1], second[1]]);
        }
    }
}
