//! The traits by which a [`probe`](super::probe) answers its questions.

use core::time::Duration;

use crate::word::Primitive;
use crate::{Fixed, Raw};

/// `V`, or a chain of references that ends at one.
///
/// # Safety
///
/// The chain must be `REFERENCES` long.
pub unsafe trait Holds<V>: Sized {
    /// The length of the chain.
    const REFERENCES: u32 = 0;
}

// SAFETY: there is no reference.
unsafe impl<I: Raw, const F: u32> Holds<Self> for Fixed<I, F> {}
// SAFETY: there is no reference.
unsafe impl Holds<Self> for Duration {}
// SAFETY: there is one more reference than in `T`.
unsafe impl<V, T: Holds<V>> Holds<V> for &T {
    const REFERENCES: u32 = T::REFERENCES + 1;
}
// SAFETY: there is one more reference than in `T`.
unsafe impl<V, T: Holds<V>> Holds<V> for &mut T {
    const REFERENCES: u32 = T::REFERENCES + 1;
}

/// Follows the references.
#[inline(always)]
pub(super) const fn held<V: Copy, T: Holds<V>>(holder: &T) -> V {
    let (mut pointer, mut references) = ((&raw const *holder).cast::<()>(), T::REFERENCES);
    while references > 0 {
        // SAFETY: by `Holds`, it points to a live reference to a sized type.
        pointer = unsafe { *pointer.cast() };
        references -= 1;
    }
    // SAFETY: by `Holds`, the chain has ended at a `V`.
    unsafe { *pointer.cast() }
}

/// The casts that are done here. Those between integers are among them, because a type that is
/// still open to inference, as in `|x| x as usize`, may yet become either.
pub trait CastsTo<Target> {}

impl<T: Primitive, I, const F: u32> CastsTo<Fixed<I, F>> for T {}
// These get as far as the message of `Primitive`.
impl<I, const F: u32> CastsTo<Fixed<I, F>> for f32 {}
impl<I, const F: u32> CastsTo<Fixed<I, F>> for f64 {}

macro_rules! integer_targets {
    ($($int:ty)*) => {$(
        impl<T: Primitive> CastsTo<$int> for T {}
    )*};
}
integer_targets!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// `f32` or `f64`.
pub trait RealFloat {}
impl RealFloat for f32 {}
impl RealFloat for f64 {}

/// A function with the signature of the pointer `P`.
pub trait Signature<P> {}
impl<T: Fn(A) -> R, A, R> Signature<fn(A) -> R> for T {}
impl<T: Fn(A, A) -> R, A, R> Signature<fn(A, A) -> R> for T {}
impl<T: Fn(A, A, A) -> R, A, R> Signature<fn(A, A, A) -> R> for T {}
