//! Method calls on a place, such as `self.v[i].abs()`.
//!
//! A user's own `abs` may take the place by value, by `&` or by `&mut`, so no function can pass it
//! on. The call is written twice, and the type of the place picks the arm that runs:
//!
//! ```text
//! match site.fork::<Q, _, _>(if false { Some(&place) } else { None }, |p| p.holds()).arms() {
//!     Ok(ours) => ours.enter().receiver(&place).clamp(a, b),
//!     Err(theirs) => theirs.result(place.clamp(theirs.argument(a), theirs.argument(b))),
//! }
//! ```
//!
//! The other arm must still compile. [`Unused`] and [`Absent`] see to that.

use core::convert::Infallible;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget};
use core::ops::{Deref, DerefMut};

use super::criteria::{Holds, HoldsNumber, held};
use super::iterators::Folding;
use super::methods::Operand;
use super::probe::{Holder, Iterates, No, OtherFormat, Probe};
use super::site::Site;

/// The `Answer` about a place of type `T`.
pub struct Fork<Answer, V, T: ?Sized, S> {
    pub(super) site: ManuallyDrop<S>,
    answer: PhantomData<fn(Probe<V, T>) -> Answer>,
}

impl<Q, const POLICY: u8, M> Site<'_, Q, POLICY, M> {
    /// Asks `question` about a place that is not evaluated.
    #[inline(always)]
    pub const fn fork<V, T: ?Sized, Answer>(
        self,
        _place: Option<&T>,
        _question: fn(Probe<V, T>) -> Answer,
    ) -> Fork<Answer, V, T, Self> {
        Fork { site: ManuallyDrop::new(self), answer: PhantomData }
    }
}

impl<Answer, V, T: ?Sized, S> Fork<Answer, V, T, S> {
    /// Carries on into the first arm.
    #[inline(always)]
    pub const fn enter(self) -> Self {
        self
    }
}

impl<V, T, Q, const POLICY: u8, M> Fork<Holder, V, T, Site<'_, Q, POLICY, M>> {
    /// Picks the first arm.
    #[inline(always)]
    pub const fn arms(self) -> Result<Self, Unused<Q>> {
        Ok(self)
    }
}

impl<V: Copy, T, S> Fork<Holder, V, T, S> {
    /// The operand.
    #[inline(always)]
    pub const fn receiver<U: Holds<V>>(self, place: &U) -> Operand<V, S> {
        Operand { value: held(place), site: ManuallyDrop::into_inner(self.site) }
    }
}

impl<'a, V, T: HoldsNumber, Q, const POLICY: u8, M: Copy>
    Fork<OtherFormat, V, T, Site<'a, Q, POLICY, M>>
{
    /// Picks the first arm.
    #[inline(always)]
    pub const fn arms(self) -> Result<Self, Unused<T::Number>> {
        Ok(self)
    }

    /// The operand, which has only the policy of the site.
    #[inline(always)]
    pub const fn receiver<U: Holds<T::Number>>(
        self,
        place: &U,
    ) -> Operand<T::Number, Site<'a, T::Number, POLICY>> {
        Operand { value: held(place), site: ManuallyDrop::into_inner(self.site).in_format() }
    }
}

impl<V, T: ?Sized, S> Fork<Iterates, V, T, S> {
    /// Picks the first arm. The second has the same types, and infers its result from this one.
    #[inline(always)]
    pub const fn arms(self) -> Result<Self, Theirs> {
        Ok(self)
    }

    /// The iterator.
    #[inline(always)]
    pub fn receiver<U>(self, items: U) -> Folding<U, S> {
        Folding { items, site: ManuallyDrop::into_inner(self.site) }
    }
}

impl<V, T: ?Sized, S> Fork<No, V, T, S> {
    /// Picks the second arm.
    #[inline(always)]
    pub const fn arms(self) -> Result<Absent<T>, Theirs> {
        Err(Theirs)
    }
}

/// The second arm, where it runs.
pub struct Theirs;

impl Theirs {
    /// `value`.
    #[inline(always)]
    pub const fn argument<T>(&self, value: T) -> T {
        value
    }

    /// `value`.
    #[inline(always)]
    pub const fn result<T>(&self, value: T) -> T {
        value
    }
}

/// The second arm, where it does not run. It may have found a method with other types, such as
/// `Ord::clamp` on a reference, or one that takes a real float.
pub struct Unused<Q>(Infallible, PhantomData<Q>);

impl<Q: Copy> Unused<Q> {
    /// Fits a number to any parameter.
    #[inline(always)]
    pub const fn argument<U>(&self, _: Q) -> U {
        match self.0 {}
    }

    /// Fits any result to that of the first arm.
    #[inline(always)]
    pub const fn result<T, U>(&self, value: T) -> U {
        forget(value);
        match self.0 {}
    }
}

/// The first arm, where it does not run. It finds the same method as the second arm, through
/// `Deref`. The type is visibly empty, so nothing after `enter` is borrow-checked.
pub struct Absent<T: ?Sized>(pub Infallible, PhantomData<T>);

impl<T: ?Sized> Absent<T> {
    /// Never returns.
    #[inline(always)]
    pub const fn enter(self) -> Self {
        self
    }

    /// Never returns.
    #[inline(always)]
    pub const fn receiver<U>(self, place: U) -> Self {
        forget(place);
        self
    }
}

impl<T: ?Sized> Deref for Absent<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self.0 {}
    }
}

impl<T: ?Sized> DerefMut for Absent<T> {
    fn deref_mut(&mut self) -> &mut T {
        match self.0 {}
    }
}
