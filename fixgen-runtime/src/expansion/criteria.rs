//! The traits by which a [`probe`](super::probe) answers its questions.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::time::Duration;

use super::tags::with_integers;
use crate::Fixed;
use crate::word::{Kind, Primitive, Word};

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
unsafe impl<I: Word, const F: u32, K: Kind> Holds<Self> for Fixed<I, F, K> {}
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

/// A number of any format, or a chain of references that ends at one.
pub trait HoldsNumber: Holds<Self::Number> {
    /// That number.
    type Number: Copy;
}

impl<I: Word, const F: u32, K: Kind> HoldsNumber for Fixed<I, F, K> {
    type Number = Self;
}

impl<T: HoldsNumber> HoldsNumber for &T {
    type Number = T::Number;
}

impl<T: HoldsNumber> HoldsNumber for &mut T {
    type Number = T::Number;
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

impl<T: Primitive, I, const F: u32, K> CastsTo<Fixed<I, F, K>> for T {}
// These get as far as the message of `Primitive`.
impl<I, const F: u32, K> CastsTo<Fixed<I, F, K>> for f32 {}
impl<I, const F: u32, K> CastsTo<Fixed<I, F, K>> for f64 {}

macro_rules! integer_targets {
    ($($int:ty)*) => {$(
        impl<T: Primitive> CastsTo<$int> for T {}
    )*};
}
with_integers!(integer_targets);

/// `f32` or `f64`.
pub trait RealFloat {}
impl RealFloat for f32 {}
impl RealFloat for f64 {}

/// A function with the signature of the pointer `P`.
pub trait Signature<P> {}
impl<T: Fn(A) -> R, A, R> Signature<fn(A) -> R> for T {}
impl<T: Fn(A, B) -> R, A, B, R> Signature<fn(A, B) -> R> for T {}
impl<T: Fn(A, B, C) -> R, A, B, C, R> Signature<fn(A, B, C) -> R> for T {}

/// A function `T` that is named like the function `L` of `libm`, with the signatures that it would
/// have in fixed point and in real floats.
pub struct Candidate<T, L, Ours, Real>(
    pub(super) ManuallyDrop<T>,
    pub(super) PhantomData<(L, Ours, Real)>,
);

/// The types of the place and of the value in `place += value`.
pub struct Sides<A: ?Sized, B>(pub(super) PhantomData<(B, A)>);

/// A type whose operators are built into the language, or that stands for such a one.
#[diagnostic::on_unimplemented(
    message = "`#[fixed]` must know here that this is a `{Self}`, to evaluate the assignment in the right order",
    note = "write its type where it is declared"
)]
pub trait Scalar {}

/// A receiver that means the same when it is passed by value.
#[diagnostic::on_unimplemented(
    message = "`#[fixed]` would have to call this method on a copy of the `{Self}`; \
               move its arguments into `let`s, or call it by its path",
    label = "too many calls with a float's names are nested here"
)]
pub trait PassedOn {}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Scalar for $scalar {}
        #[diagnostic::do_not_recommend]
        impl PassedOn for $scalar {}
    )*};
}
with_integers!(scalars);
scalars!(f32 f64);
#[diagnostic::do_not_recommend]
impl<I, const F: u32, K> Scalar for Fixed<I, F, K> {}
#[diagnostic::do_not_recommend]
impl<I, const F: u32, K> PassedOn for Fixed<I, F, K> {}
#[diagnostic::do_not_recommend]
impl<T: PassedOn> PassedOn for &T {}
