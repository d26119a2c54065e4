//! The order in which `place += value` evaluates its sides.
//!
//! Between primitive numbers the value comes first, and between any other types the place does.
//! Where that can make a difference, the assignment is written both ways and the types pick one:
//!
//! ```text
//! match order(if false { Some(sides(&mut place, value, …)) } else { None }, |p| p.are_scalars()).arms() {
//!     Ok(arm) => { arm.enter(); match value { value => place += value } }
//!     Err(arm) => { arm.enter(); place += value }
//! }
//! ```
//!
//! Only the arm that runs is borrow-checked, since `enter` never returns in the other.

use core::convert::Infallible;
use core::marker::PhantomData;
use core::ops::{AddAssign, DivAssign, MulAssign, RemAssign, SubAssign};

use super::any_format::Operates;
use super::criteria::Sides;
use super::operators::Assigned;
use super::probe::{No, NumberAndReference, Probe, Scalars};
use super::site::Site;
use super::symbols::Operator;
use crate::Fixed;
use crate::word::{Kind, Word};

/// The types of both sides. The `original` operator lets one be inferred from the other.
pub fn sides<A: ?Sized, B>(_: &mut A, _: B, _original: impl FnOnce(&mut A, B)) -> Sides<A, B> {
    Sides(PhantomData)
}

/// Asks `question` about sides that are not evaluated.
#[inline(always)]
pub fn order<A: ?Sized, B, Answer>(
    _sides: Option<Sides<A, B>>,
    _question: fn(Probe<(), Sides<A, B>>) -> Answer,
) -> Arm<Answer, A, ()> {
    Arm((), PhantomData)
}

/// An arm of an assignment to an `A`. It runs if `Runs` has a value.
pub struct Arm<Answer, A: ?Sized, Runs>(pub Runs, PhantomData<(Answer, A)>);

impl<A: ?Sized> Arm<Scalars, A, ()> {
    /// Picks the first arm.
    #[inline(always)]
    pub fn arms(self) -> Result<Self, Arm<No, A, Infallible>> {
        Ok(self)
    }
}

macro_rules! place_first {
    ($($answer:ident)*) => {$(
        impl<A: ?Sized> Arm<$answer, A, ()> {
            /// Picks the second arm.
            #[inline(always)]
            pub fn arms(self) -> Result<Arm<No, A, Infallible>, Self> {
                Err(self)
            }
        }
    )*};
}
place_first!(No NumberAndReference);

impl<Answer, A: ?Sized, Runs: Copy> Arm<Answer, A, Runs> {
    /// Returns only in the arm that runs.
    #[inline(always)]
    pub fn enter(&self) -> Runs {
        self.0
    }

    /// Gives an assignment the type that the fallible policy asks about.
    #[inline(always)]
    pub fn assigned(&self, (): ()) -> Assigned<A> {
        Assigned(PhantomData)
    }
}

impl<A: ?Sized, Runs> Arm<No, A, Runs> {
    /// The value as it is, since the operator is not ours.
    #[inline(always)]
    pub fn operand<B, Op, S>(&self, value: B, _: Op, _: S) -> B {
        value
    }
}

impl<A: Copy> Arm<NumberAndReference, A, ()> {
    /// The value, with the operator and the site that are to be applied to it.
    #[inline(always)]
    pub fn operand<Op, S>(&self, value: &A, op: Op, site: S) -> Update<A, Op, S> {
        Update { value: *value, op, site }
    }
}

/// A right side that brings its policy along. With it the operator stays as it was written, and so
/// borrows its place as it did for floats.
pub struct Update<B, Op, S> {
    value: B,
    op: Op,
    site: S,
}

macro_rules! updates {
    ($($trait:ident $method:ident)*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<I: Word, const F: u32, K: Kind, Op: Operator, Q: Operates, const POLICY: u8>
            $trait<Update<Self, Op, Site<'_, Q, POLICY>>> for Fixed<I, F, K>
        {
            #[inline]
            #[track_caller]
            fn $method(&mut self, update: Update<Self, Op, Site<'_, Q, POLICY>>) {
                let Update { value, op, site } = update;
                site.any_assign(0, op, value, self, Self::$method);
            }
        }
    )*};
}
updates!(AddAssign add_assign SubAssign sub_assign MulAssign mul_assign DivAssign div_assign RemAssign rem_assign);
