//! The early return of the fallible policy.
//!
//! A rewritten expression keeps its type, and leaves its failure in a [`Slot`] beside it.

use core::marker::PhantomData;
use core::mem::forget;
use core::ops::Deref;

use super::any_format::Formatted;
use super::operators::Assigned;
use super::site::{FALLIBLE, Site};
use super::symbols::Operator;
use super::tags::with_integers;
use crate::word::{Kind, Word};
use crate::{Error, Fixed};

/// Holds the failure of one operation.
pub struct Slot(Option<Error>);

impl Slot {
    /// A slot with no failure in it.
    #[inline(always)]
    pub const fn empty() -> Self {
        Self(None)
    }

    /// A site that reports to this slot.
    #[inline(always)]
    pub const fn site<Q>(&mut self) -> Site<'_, Q, FALLIBLE> {
        Site::new(Some(&mut self.0))
    }

    /// `value`, unless computing it left a failure in `slot`.
    #[inline(always)]
    pub const fn settle<T>(value: T, slot: &Self) -> Result<T, Failure<T>> {
        let Some(error) = slot.0 else { return Ok(value) };
        // Only numbers fail, and a `const fn` cannot drop a `T`.
        forget(value);
        Err(Failure { error, result: PhantomData })
    }

    /// The same, where what can fail is an operand of type `Blamed`.
    #[inline(always)]
    pub(super) fn blaming<T, Blamed>(&self, value: T) -> Result<T, Failure<Blamed>> {
        match self.0 {
            None => Ok(value),
            Some(error) => Err(Failure { error, result: PhantomData }),
        }
    }
}

/// A site whose operators return their failure, which compiles faster than a [`Slot`] at each.
pub struct Attempt<Q>(PhantomData<Q>);

/// That site.
#[inline(always)]
pub const fn fallible<Q>() -> Attempt<Q> {
    Attempt(PhantomData)
}

macro_rules! attempts {
    ($($name:ident[$($generics:tt)*]($($arg:ident: $ty:ty),*) -> $out:ty;)*) => {
        impl<I: Word, const F: u32, K: Kind> Attempt<Fixed<I, F, K>> {$(
            at_caller! {
                #[doc = concat!("[`Site::", stringify!($name), "`], settled.")]
                #[cfg_attr(not(debug_assertions), inline(always))]
                pub fn $name<$($generics)*>(self, $($arg: $ty),*) -> Result<$out, Failure<$out>> {
                    let mut slot = Slot::empty();
                    Slot::settle(slot.site::<Fixed<I, F, K>>().$name($($arg),*), &slot)
                }
            }
        )*}
    };
}

pub(super) use attempts;

attempts! {
    binary[A, B, T](op: impl Operator, a: A, b: B, original: impl FnOnce(A, B) -> T) -> T;
    negate[A, T](op: impl Operator, a: A, original: impl FnOnce(A) -> T) -> T;
    assign[A: ?Sized, B](op: impl Operator, b: B, place: &mut A, original: impl FnOnce(&mut A, B)) -> Assigned<A>;
    any_binary[A: Formatted<Tag>, B, T, Tag](tag: Tag, op: impl Operator, a: A, b: B, original: impl FnOnce(A, B) -> T) -> T;
    any_negate[A: Formatted<Tag>, T, Tag](tag: Tag, op: impl Operator, a: A, original: impl FnOnce(A) -> T) -> T;
    any_assign[A: Formatted<Tag> + ?Sized, B, Tag](tag: Tag, op: impl Operator, b: B, place: &mut A, original: impl FnOnce(&mut A, B)) -> Assigned<A>;
}

/// The failure of an expression of type `T`.
///
/// Only a fixed-point `T` asks for `From<Error>`, so that a function which adds integers can keep
/// an error type that has never heard of fixgen.
pub struct Failure<T> {
    /// What went wrong.
    pub error: Error,
    result: PhantomData<T>,
}

impl<T: Known> Failure<T> {
    /// Converts to the function's error type.
    #[inline]
    pub fn raise<E>(&self) -> E
    where
        T: Raises<E>,
    {
        T::raise(self.error)
    }
}

impl<T> Deref for Failure<T> {
    type Target = Impossible;

    #[inline(always)]
    fn deref(&self) -> &Impossible {
        &Impossible
    }
}

/// The failure of an expression that is not fixed point.
pub struct Impossible;

impl Impossible {
    /// Never called.
    #[inline]
    pub fn raise<E>(&self) -> E {
        unreachable!()
    }
}

/// The types that can fail, and the integers, which a type still open to inference may become.
pub trait Known {}

/// How the failure of such a type becomes an `E`.
#[diagnostic::on_unimplemented(
    message = "`fallible` cannot return a `fixgen::Error` as `{E}`; implement `From<fixgen::Error>` for it",
    label = "this function has arithmetic that can fail"
)]
pub trait Raises<E> {
    /// Converts `error`.
    fn raise(error: Error) -> E;
}

macro_rules! raises {
    ($([$($generics:tt)*] $result:ty),*) => {$(
        impl<$($generics)*> Known for $result {}

        #[diagnostic::do_not_recommend]
        impl<E: From<Error>, $($generics)*> Raises<E> for $result {
            #[inline]
            fn raise(error: Error) -> E {
                error.into()
            }
        }
    )*};
}
raises!(
    [I, const F: u32, K] Fixed<I, F, K>,
    [I, const F: u32, K] (Fixed<I, F, K>, Fixed<I, F, K>),
    [I, const F: u32, K] (Fixed<I, F, K>, i32)
);

macro_rules! never_raises {
    ($($int:ty)*) => {$(
        impl Known for $int {}

        #[diagnostic::do_not_recommend]
        impl<E> Raises<E> for $int {
            #[inline]
            fn raise(_: Error) -> E {
                Impossible.raise()
            }
        }
    )*};
}
with_integers!(never_raises);

impl<T: Known> Known for Assigned<T> {}

#[diagnostic::do_not_recommend]
impl<E, T: Raises<E>> Raises<E> for Assigned<T> {
    #[inline]
    fn raise(error: Error) -> E {
        T::raise(error)
    }
}

/// Lets `Display::fmt` do arithmetic under the fallible policy.
impl From<Error> for core::fmt::Error {
    #[inline]
    fn from(_: Error) -> Self {
        Self
    }
}
