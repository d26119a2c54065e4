//! Asks a question about the type of an expression, and gets the answer as a type.
//!
//! A question is a method of [`Probe`] that exists only where the answer is yes. Elsewhere method
//! lookup goes on through `Deref`, to the method of the same name that gives [`No`]. The expansion
//! asks inside a closure that is never called, so this works in constants too:
//!
//! `site.route::<Q, _, _>(x, |probe| probe.holds()).get().sqrt()`

use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::Deref;

use super::criteria::{CastsTo, Holds, RealFloat, Signature};
use super::site::Site;
use crate::number::ExtensionInScope;
use crate::word::Primitive;
use crate::{Fixed, Raw};

/// Questions about `T`. Some relate it to a second type, `V`.
pub struct Probe<V, T: ?Sized>(PhantomData<(V, T)>);

/// Answers every question with [`No`].
pub struct Otherwise;

/// The expression is none of our business, and keeps its meaning.
pub struct No;

impl<V, T: ?Sized> Deref for Probe<V, T> {
    type Target = Otherwise;

    fn deref(&self) -> &Otherwise {
        &Otherwise
    }
}

macro_rules! questions {
    ($($(#[$doc:meta])* $question:ident -> $yes:ident if [$($generics:tt)*] $probe:ty;)*) => {$(
        $(#[$doc])*
        pub struct $yes;

        impl<$($generics)*> $probe {
            $(#[$doc])*
            pub fn $question(&self) -> $yes {
                $yes
            }
        }

        impl Otherwise {
            /// It is not so.
            pub fn $question(&self) -> No {
                No
            }
        }
    )*};
}

questions! {
    /// `T` is `V`, or a reference that leads to one.
    holds -> Holder if [V, T: Holds<V>] Probe<V, T>;
    /// `T` is an iterator.
    iterates -> Iterates if [V, T: Iterator + ?Sized] Probe<V, T>;
    /// The cast from `T` to `V` may involve fixed point.
    casts -> Casts if [V, T: CastsTo<V>] Probe<V, T>;
    /// `T` is an integer or a fixed-point number.
    is_primitive -> IsPrimitive if [V, T: Primitive] Probe<V, T>;
    /// `T` is `f32` or `f64`.
    is_real -> Real if [V, T: RealFloat] Probe<V, T>;
    /// `T` is `Option<V>`.
    may_hold -> MayHold if [V] Probe<V, Option<V>>;
    /// `T` is a function with the signature of the pointer `V`.
    has_signature -> Function if [V, T: Signature<V>] Probe<V, T>;
}

impl<V, T: Holds<V>> Probe<V, T> {
    /// `holds`, for a method of `FixedExt`. Unless that trait is in scope, the method is the user's.
    pub fn holds_if<Found: Scope>(&self, _: Found) -> Found::Answer {
        Found::ANSWER
    }
}

/// What `__extension_in_scope` gives, and the answer that follows from it.
pub trait Scope {
    /// The answer's type.
    type Answer;
    /// The answer.
    const ANSWER: Self::Answer;
}

impl Scope for ExtensionInScope {
    type Answer = Holder;
    const ANSWER: Holder = Holder;
}

impl Scope for No {
    type Answer = Self;
    const ANSWER: Self = Self;
}

impl Otherwise {
    /// It is not so.
    pub fn holds_if<Answer>(&self, _: Answer) -> No {
        No
    }
}

impl<I: Raw, const F: u32> Fixed<I, F> {
    /// Loses to the method of `FixedExt` where that is in scope, since it needs a reference.
    #[doc(hidden)]
    pub fn __extension_in_scope(&self) -> No {
        No
    }
}

/// A value and the `Answer` about it. What `get` makes of the value depends on the answer.
pub struct Routed<Answer, V, T, S> {
    // A `const fn` cannot move out of a struct that might need dropping.
    pub(super) site: ManuallyDrop<S>,
    pub(super) value: ManuallyDrop<T>,
    answer: PhantomData<(Answer, V)>,
}

impl<Q, const POLICY: u8, M> Site<'_, Q, POLICY, M> {
    /// Asks `question` about `value`.
    #[inline(always)]
    pub const fn route<V, T, Answer>(
        self,
        value: T,
        _question: fn(Probe<V, T>) -> Answer,
    ) -> Routed<Answer, V, T, Self> {
        Routed {
            site: ManuallyDrop::new(self),
            value: ManuallyDrop::new(value),
            answer: PhantomData,
        }
    }
}

impl<V, T, S> Routed<No, V, T, S> {
    /// The value itself.
    #[inline(always)]
    pub const fn get(self) -> T {
        ManuallyDrop::into_inner(self.value)
    }
}
