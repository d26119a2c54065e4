//! What the expansion of `#[fixed(auto)]` calls. It computes on plain integers, whose sizes and
//! scales the rewriter knows.

#[cfg(fixgen_tune)]
mod recorder;

#[cfg(fixgen_tune)]
pub use recorder::*;

pub use crate::kernel::mixed::{
    Operand, Target, dot_16, in_i32, in_i64, in_i128, ln, log2, log10, product_16_by_32,
    product_32_by_16, product_64, product_64_by_32, quotient, remainder, root,
};
pub use crate::word::small_core::arm::{add_product, product_32};
use crate::word::{Primitive, bits};

/// An integer whose type the rewriter does not know, held to the range of `i64` and `u64` together.
#[inline(always)]
pub const fn whole<T: Primitive>(value: T) -> i128 {
    const {
        let way_out = "`#[fixed(auto)]` cannot see this number's format; name it in a `let`'s type";
        assert!(T::FORMAT.is_none(), "{}", way_out);
    }
    match bits(value) {
        ..0 if !T::SIGNED => u64::MAX as i128,
        whole => in_i128::min(in_i128::max(whole, i64::MIN as i128), u64::MAX as i128),
    }
}

/// `value`, once the compiler has seen names that the expansion has no other use for.
#[inline(always)]
pub const fn after<T>((): (), value: T) -> T {
    value
}

/// The number behind any count of references.
#[inline(always)]
pub const fn read<T: Copy>(reference: &T) -> T {
    *reference
}

/// Runs a function's body, so that `return` and `?` end only that.
#[inline(always)]
pub fn body<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Stands for any value, in code that has a compile error beside it.
pub const fn missing<T>() -> T {
    panic!("this code is not tuned")
}
