//! `#[serde(from = "f32")]` and its kin, which name a type in a string.
//!
//! The conversion that they call may have been rewritten, or kept in floats on purpose. So the type
//! becomes `Either<{ <Converts<Written, Annotated>>::FROM }, Written, Rewritten>`.

use core::marker::PhantomData;

/// Which conversions there are from `A` to `B`. Each constant exists only where it is true.
pub struct Converts<A, B>(PhantomData<(A, B)>);

impl<A: Into<B>, B> Converts<A, B> {
    /// There is one that cannot fail.
    pub const FROM: bool = true;
}

impl<A: TryInto<B>, B> Converts<A, B> {
    /// There is one that may fail.
    pub const TRY_FROM: bool = true;
}

/// Stands in for the constants that do not exist.
pub trait DoesNotConvert {
    /// It is not so.
    const FROM: bool = false;
    /// It is not so.
    const TRY_FROM: bool = false;
}

impl<A, B> DoesNotConvert for Converts<A, B> {}

/// `A` if `IS_FIRST`, and otherwise `B`.
pub type Either<const IS_FIRST: bool, A, B> = <(A, B) as Pick<IS_FIRST>>::Type;

/// One type of a pair.
pub trait Pick<const IS_FIRST: bool> {
    /// That type.
    type Type;
}

impl<A, B> Pick<true> for (A, B) {
    type Type = A;
}

impl<A, B> Pick<false> for (A, B) {
    type Type = B;
}
