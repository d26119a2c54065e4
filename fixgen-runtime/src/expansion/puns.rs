//! Refuses to read a number's memory as integers, or integers as a number.
//!
//! Float code does so for the IEEE 754 bits. Only types can tell that from any other `transmute` or
//! cast of a pointer, so the error comes from a bound.

use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr::NonNull;

use super::tags::{Any, Special, with_integers};
use crate::Fixed;

/// Memory that holds fixed-point numbers.
pub struct Numbers;
/// Memory that holds integers or real floats.
pub struct Bits;
/// Memory of which nothing is known.
pub struct Opaque;

/// What a type holds or points to, found by a [tag](super::tags).
pub trait Content<Tag> {
    /// One of the three kinds.
    type Kind;
}

impl<T: ?Sized> Content<Any> for T {
    type Kind = Opaque;
}

impl<I, const F: u32, K> Content<Special> for Fixed<I, F, K> {
    type Kind = Numbers;
}

macro_rules! bits {
    ($($primitive:ty)*) => {$(
        impl Content<Special> for $primitive {
            type Kind = Bits;
        }
    )*};
}
with_integers!(bits);
bits!(f32 f64);

macro_rules! containers {
    ($([$($generics:tt)*] $container:ty),*) => {$(
        impl<$($generics)*> Content<Special> for $container
        where
            T: Content<Special>,
        {
            type Kind = <T as Content<Special>>::Kind;
        }
    )*};
}
containers!(
    [T, const N: usize] [T; N], [T] [T], [T] (T, T), [T] (T, T, T), [T] (T, T, T, T),
    [T, E] Result<T, E>, [T] MaybeUninit<T>, [T: ?Sized] ManuallyDrop<T>,
    [T: ?Sized] &T, [T: ?Sized] &mut T, [T: ?Sized] *const T, [T: ?Sized] *mut T, [T: ?Sized] NonNull<T>
);

/// What a type points to, found by a tag. Another type's `cast` is a conversion, and no pun.
pub trait Pointee<Tag> {
    /// One of the three kinds.
    type Kind;
}

impl<T: ?Sized> Pointee<Any> for T {
    type Kind = Opaque;
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Content<Special> + ?Sized> Pointee<Special> for $pointer {
            type Kind = <T as Content<Special>>::Kind;
        }
    )*};
}
pointers!(&T, &mut T, *const T, *mut T, NonNull<T>);

macro_rules! addresses {
    ($($int:ty)*) => {$(
        impl Pointee<Special> for $int {
            type Kind = Opaque;
        }
    )*};
}
with_integers!(addresses);

/// Whether memory of this kind may be read as `Other`.
#[diagnostic::on_unimplemented(
    message = "a fixed-point number has no IEEE 754 bits; `to_raw` and `from_raw` reach the integer behind one",
    label = "this would take a number for bits, or bits for a number",
    note = "if the memory is meant as it is, put `#[fixed(skip)]` on this statement"
)]
pub trait ReadsAs<Other> {}

macro_rules! harmless {
    ($($from:ty => $to:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl ReadsAs<$to> for $from {}
    )*};
}
harmless!(
    Numbers => Numbers, Bits => Bits, Opaque => Opaque,
    Numbers => Opaque, Opaque => Numbers, Bits => Opaque, Opaque => Bits
);

/// The `result` of reading the memory of an `A`, which is not evaluated.
#[inline(always)]
pub const fn pun<A: Content<TagA> + ?Sized, B: Content<TagB>, TagA: Copy, TagB: Copy>(
    _source: Option<&A>,
    result: B,
    _: (TagA, TagB),
) -> B
where
    A::Kind: ReadsAs<B::Kind>,
{
    result
}

/// The `result` of a cast from an `A`, which is not evaluated.
#[inline(always)]
pub const fn pointer_pun<A: Pointee<TagA> + ?Sized, B: Pointee<TagB>, TagA: Copy, TagB: Copy>(
    _source: Option<&A>,
    result: B,
    _: (TagA, TagB),
) -> B
where
    A::Kind: ReadsAs<B::Kind>,
{
    result
}

/// A `function` that reads the memory of its argument.
#[inline(always)]
pub const fn punning<Function, A: Content<TagA>, B: Content<TagB>, TagA: Copy, TagB: Copy>(
    function: Function,
    _: (TagA, TagB),
) -> Function
where
    Function: FnOnce(A) -> B,
    A::Kind: ReadsAs<B::Kind>,
{
    function
}

/// What `align_to` gives, found by a tag: the slice's own type on both sides of the other.
pub trait Realigned<Tag> {
    /// The kind of the slice.
    type From;
    /// The kind that it is read as.
    type To;
}

impl<T> Realigned<Any> for T {
    type From = Opaque;
    type To = Opaque;
}

impl<A: Content<Special>, B: Content<Special>> Realigned<Special> for (A, B, A) {
    type From = A::Kind;
    type To = B::Kind;
}

/// The `result` of `align_to`.
#[inline(always)]
pub const fn realigned<T: Realigned<Tag>, Tag: Copy>(result: T, _: Tag) -> T
where
    T::From: ReadsAs<T::To>,
{
    result
}
