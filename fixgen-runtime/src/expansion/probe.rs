//! Asks a question about the type of an expression, and gets the answer as a type.
//!
//! A question is a method of [`Probe`] that exists only where the answer is yes. Elsewhere method
//! lookup goes on through `Deref`: to the probes of a higher `RANK`, which have the other answers
//! of some questions, and at last to the method of the same name that gives [`No`]. The expansion
//! asks inside a closure that is never called, so this works in constants too:
//!
//! `site.route::<Q, _, _>(x, |probe| probe.holds()).get().sqrt()`

use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::Deref;

use super::criteria::{
    Candidate, CastsTo, Holds, HoldsNumber, RealFloat, Scalar, Sides, Signature,
};
use super::site::Site;
use crate::Fixed;
use crate::number::ExtensionInScope;
use crate::word::{Kind, Primitive, Word};

/// Questions about `T`. Some relate it to a second type, `V`.
pub struct Probe<V, T: ?Sized, const RANK: u8 = 0>(PhantomData<(V, T)>);

impl<V, T: ?Sized> Probe<V, T> {
    pub(super) const NEW: Self = Self(PhantomData);
}

/// Answers every question with [`No`].
pub struct Otherwise;

/// The expression is none of our business, and keeps its meaning.
pub struct No;

macro_rules! ranks {
    ($($rank:literal => $next:ty = $value:expr;)*) => {$(
        impl<V, T: ?Sized> Deref for Probe<V, T, $rank> {
            type Target = $next;

            #[inline(always)]
            fn deref(&self) -> &$next {
                &$value
            }
        }
    )*};
}

ranks! {
    0 => Probe<V, T, 1> = Probe(PhantomData);
    1 => Probe<V, T, 2> = Probe(PhantomData);
    2 => Otherwise = Otherwise;
}

macro_rules! answers {
    ($($(#[$doc:meta])* $answer:ident,)*) => {$(
        $(#[$doc])*
        pub struct $answer;
    )*};
}

answers! {
    /// `T` is `V`, or a reference that leads to one.
    Holder,
    /// `T` is a number of another format than `V`, or a reference that leads to one.
    OtherFormat,
    /// `T` is an iterator.
    Iterates,
    /// The cast from `T` to `V` may involve fixed point.
    Casts,
    /// `T` is an integer or a fixed-point number.
    IsPrimitive,
    /// `T` is `f32` or `f64`.
    Real,
    /// `T` is an `Option` of one of those.
    OptionalReal,
    /// Both sides of an assignment are numbers.
    Scalars,
    /// A reference to a fixed-point number is added to another, or the like.
    NumberAndReference,
    /// The function is that of `libm`.
    Libm,
    /// The function has the name and the signature of one in `libm`, but is another.
    Lookalike,
}

macro_rules! questions {
    ($($question:ident { $($answer:ident if [$($generics:tt)*] $probe:ty;)* })*) => {$(
        $(impl<$($generics)*> $probe {
            #[doc = concat!("[`", stringify!($answer), "`].")]
            #[inline(always)]
            pub fn $question(&self) -> $answer {
                $answer
            }
        })*

        impl Otherwise {
            /// It is not so.
            #[inline(always)]
            pub fn $question(&self) -> No {
                No
            }
        }
    )*};
}

questions! {
    holds { Holder if [V, T: Holds<V>] Probe<V, T>; }
    holds_any {
        Holder if [V, T: Holds<V>] Probe<V, T>;
        OtherFormat if [V, T: HoldsNumber] Probe<V, T, 1>;
    }
    iterates { Iterates if [V, T: Iterator + ?Sized] Probe<V, T>; }
    casts { Casts if [V, T: CastsTo<V>] Probe<V, T>; }
    is_primitive { IsPrimitive if [V, T: Primitive] Probe<V, T>; }
    is_real { Real if [V, T: RealFloat] Probe<V, T>; }
    is_optional_real { OptionalReal if [V, T: RealFloat] Probe<V, Option<T>>; }
    are_scalars {
        Scalars if [A: Scalar, B: Scalar] Probe<(), Sides<A, B>>;
        NumberAndReference if [I, const F: u32, K] Probe<(), Sides<Fixed<I, F, K>, &Fixed<I, F, K>>, 1>;
    }
    is_libm { Libm if [L, Ours, Float] Probe<(), Candidate<L, L, Ours, Float>>; }
    // A generic function has either signature, and must stay the user's.
    is_libm_or_lookalike {
        Libm if [L, Ours, Float] Probe<(), Candidate<L, L, Ours, Float>>;
        No if [T: Signature<Ours>, L, Ours, Float] Probe<(), Candidate<T, L, Ours, Float>, 1>;
        Lookalike if [T: Signature<Float>, L, Ours, Float] Probe<(), Candidate<T, L, Ours, Float>, 2>;
    }
}

impl<V, T: Holds<V>> Probe<V, T> {
    /// `holds_any`, for a method of `FixedExt`. Unless that trait is in scope, the method is the user's.
    pub fn holds_if<Found: Scope>(&self, _: Found) -> Found::Answer<Holder> {
        Found::answer(Holder)
    }
}

impl<V, T: HoldsNumber> Probe<V, T, 1> {
    /// The same for another format.
    pub fn holds_if<Found: Scope>(&self, _: Found) -> Found::Answer<OtherFormat> {
        Found::answer(OtherFormat)
    }
}

/// What `__extension_in_scope` gives, and the answer that follows from it.
pub trait Scope {
    /// The answer's type.
    type Answer<Yes>;
    /// The answer.
    fn answer<Yes>(yes: Yes) -> Self::Answer<Yes>;
}

impl Scope for ExtensionInScope {
    type Answer<Yes> = Yes;

    fn answer<Yes>(yes: Yes) -> Yes {
        yes
    }
}

impl Scope for No {
    type Answer<Yes> = Self;

    fn answer<Yes>(_: Yes) -> Self {
        Self
    }
}

impl Otherwise {
    /// It is not so.
    pub fn holds_if<Answer>(&self, _: Answer) -> No {
        No
    }
}

impl<I: Word, const F: u32, K: Kind> Fixed<I, F, K> {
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

    /// The user's own constant.
    #[inline(always)]
    pub const fn or(self, _rounded: V) -> T
    where
        V: Copy,
    {
        self.get()
    }
}
