//! The operators of integers in a generic `const fn`, where no trait method can be called.

use core::mem::transmute_copy;

use super::symbols::Operator;
use super::tags::with_integers;
use crate::Fixed;
use crate::word::{Kind, Primitive, Word, bits, with_integer};

/// An integer or `Q`.
///
/// # Safety
///
/// The type must be one of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no arithmetic in a constant of this format",
    note = "convert another format with `as f32`, and a real float with `from_f32` or `from_f64`"
)]
pub unsafe trait Arithmetic<Q>: Primitive {}

// SAFETY: it is `Q`.
unsafe impl<I: Word, const F: u32, K: Kind> Arithmetic<Self> for Fixed<I, F, K> {}

macro_rules! integers {
    ($($int:ty)*) => {$(
        // SAFETY: it is an integer.
        unsafe impl<Q> Arithmetic<Q> for $int {}
    )*};
}
with_integers!(integers);

/// The built-in operator, which overflows as it would have in the user's own code.
#[inline]
#[track_caller]
pub(super) const fn integer_operator<Q, T: Arithmetic<Q>, Op: Operator>(_: Op, a: T, b: T) -> T {
    assert!(T::FORMAT.is_none(), "the built-in operators are for integers");
    with_integer!(T as Int => {
        let (a, b) = (bits(a) as Int, bits(b) as Int);
        let result = match Op::SYMBOL {
            '+' => a + b,
            '-' => a - b,
            '*' => a * b,
            '/' => a / b,
            '%' => a % b,
            _ => 0 - a,
        };
        // SAFETY: an `Arithmetic` type with no `FORMAT` is an integer, so `T` has the layout of
        // `Int` and takes any bits. A fixed-point number would not: when profiled, it is longer.
        unsafe { transmute_copy::<Int, T>(&result) }
    })
}
