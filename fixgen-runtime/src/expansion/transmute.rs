//! `transmute` and `bytemuck::cast` between a float and its bits, in ported code.
//!
//! The size of the other side tells whether the float was an `f32` or an `f64`.

use core::mem::transmute_copy;

use super::ieee::{HasIeeeBits, Ieee};
use super::site::Site;
use crate::Fixed;
use crate::word::{Kind, Word};

/// The number `Q`, or what may hold the bits of a float.
///
/// # Safety
///
/// If `IS_NUMBER`, the type must be `Q`. If not, it must have 4 or 8 bytes, and take any bits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a float nor its bits; write `to_bits` or `from_bits` for each float"
)]
pub unsafe trait NumberOrBits<Q>: Copy {
    /// Which of the two it is.
    const IS_NUMBER: bool = false;
}

// SAFETY: it is `Q`.
unsafe impl<I: Word, const F: u32, K: Kind> NumberOrBits<Self> for Fixed<I, F, K> {
    const IS_NUMBER: bool = true;
}

macro_rules! bits {
    ($($bits:ty),*) => {$(
        // SAFETY: it is 4 or 8 bytes of integers.
        unsafe impl<Q> NumberOrBits<Q> for $bits {}
    )*};
}
bits!(i32, u32, i64, u64, [u8; 4], [u8; 8], [u16; 2], [u16; 4], [u32; 2]);

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY>
where
    Fixed<I, F, K>: HasIeeeBits,
{
    /// What the `_original` function would have given for floats. It only keeps its import in use.
    #[inline]
    #[track_caller]
    pub const fn reinterpret<A, B>(self, _original: impl Copy, value: A) -> B
    where
        A: NumberOrBits<Fixed<I, F, K>>,
        B: NumberOrBits<Fixed<I, F, K>>,
    {
        const { assert!(A::IS_NUMBER != B::IS_NUMBER || size_of::<A>() == size_of::<B>()) };
        let bytes = if A::IS_NUMBER { size_of::<B>() } else { size_of::<A>() };
        // SAFETY: each copy is from a number to its own type, or between bits of one size.
        unsafe {
            match (A::IS_NUMBER, B::IS_NUMBER, bytes) {
                (true, false, 4) => {
                    transmute_copy(&Ieee::<Fixed<I, F, K>, f32>::to_bits(transmute_copy(&value)))
                }
                (true, false, _) => {
                    transmute_copy(&Ieee::<Fixed<I, F, K>, f64>::to_bits(transmute_copy(&value)))
                }
                (false, true, 4) => {
                    transmute_copy(&Ieee::<Fixed<I, F, K>, f32>::from_bits(transmute_copy(&value)))
                }
                (false, true, _) => {
                    transmute_copy(&Ieee::<Fixed<I, F, K>, f64>::from_bits(transmute_copy(&value)))
                }
                _ => transmute_copy(&value),
            }
        }
    }

    /// # Safety
    ///
    /// There is nothing to uphold. It is `unsafe` so that the caller's block stays in use.
    #[inline]
    #[track_caller]
    pub const unsafe fn transmute<A, B>(self, original: impl Copy, value: A) -> B
    where
        A: NumberOrBits<Fixed<I, F, K>>,
        B: NumberOrBits<Fixed<I, F, K>>,
    {
        self.reinterpret(original, value)
    }
}
