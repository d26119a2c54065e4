//! Functions of other crates that compute in floats: ours in their place, where the types bear the
//! name out, and theirs everywhere else.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget};

use super::criteria::Candidate;
use super::methods::Operand;
use super::operators::Identity;
use super::places::Fork;
use super::probe::{Holder, Libm, Lookalike, No, OptionalReal, Routed};
use super::site::Site;
use crate::Fixed;
use crate::word::{Kind, Primitive, Word};

/// What a function is compared with: the one of `libm` that has its name, and the signatures that
/// it would have in fixed point and in real floats.
#[inline(always)]
pub const fn candidate<Ours, Real, L: Copy, T>(
    function: T,
    _libm: L,
) -> Candidate<T, L, Ours, Real> {
    Candidate(ManuallyDrop::new(function), PhantomData)
}

impl<V, T, L, Ours, Real, S> Routed<Libm, V, Candidate<T, L, Ours, Real>, S> {
    /// `ours`, in place of the function of `libm`.
    #[inline(always)]
    pub const fn function<U>(self, ours: U) -> U {
        ours
    }
}

impl<V, T, L, Ours, Real, S> Routed<No, V, Candidate<T, L, Ours, Real>, S> {
    /// The user's own function.
    #[inline(always)]
    pub const fn function<U>(self, ours: U) -> T {
        forget(ours);
        ManuallyDrop::into_inner(self.get().0)
    }
}

/// Never implemented.
#[diagnostic::on_unimplemented(
    message = "this function computes in real floats, and is not the one of `libm`; \
               put `#[fixed]` on it too, or convert with `to_f64` and `from_f64` around the call",
    label = "only its name is that of a function of `libm` 0.2",
    note = "for another version of `libm`, name the crate in the path, as in `::libm::sin`"
)]
pub trait IsOfLibm<T> {}

impl<V, T, S> Routed<Lookalike, V, T, S> {
    /// A compile error.
    pub const fn function<U>(self, ours: U) -> U
    where
        Lookalike: IsOfLibm<U>,
    {
        ours
    }
}

macro_rules! trait_functions {
    ($($name:ident($($other:ident),*);)*) => {
        impl<V, T, S> Fork<Holder, V, T, S> {$(
            /// `ours`, in place of a float trait's function. That one is never called, but must
            /// have a type.
            #[inline(always)]
            pub fn $name<U, $($other,)* R>(self, _: impl Fn(f32, $($other),*) -> R, ours: U) -> U {
                ours
            }
        )*}

        impl<V, T, S> Fork<No, V, T, S> {$(
            /// The trait's function, since its argument is no fixed-point number.
            #[inline(always)]
            pub fn $name<Theirs, U>(self, theirs: Theirs, _: U) -> Theirs {
                theirs
            }
        )*}
    };
}
trait_functions!(of_1(); of_2(B); of_3(B, C););

/// `nalgebra::convert(value)` in generic code, whose bounds promise a conversion from `f64` alone.
#[inline]
pub fn convert<I: Word, const F: u32, K: Kind, T>(
    value: Fixed<I, F, K>,
    theirs: impl FnOnce(f64) -> T,
) -> T {
    match Identity::<Fixed<I, F, K>, T>::check() {
        Some(same) => same.cast(value),
        None => theirs(value.to_f64()),
    }
}

/// The methods of `ToPrimitive`, which the inherent ones of the same names hide.
impl<Q, S> Operand<Q, S> {
    /// The number itself.
    #[inline(always)]
    pub fn to_f32(self) -> Option<Q> {
        Some(self.value)
    }

    /// The number itself.
    #[inline(always)]
    pub fn to_f64(self) -> Option<Q> {
        Some(self.value)
    }
}

macro_rules! optional_reals {
    ($($float:ty: $from:ident),*) => {$(
        impl<I: Word, const F: u32, K: Kind, S> Routed<OptionalReal, Fixed<I, F, K>, Option<$float>, S> {
            /// What `ToPrimitive` gave, or `None` if the format cannot hold it.
            #[inline]
            pub fn get(self) -> Option<Fixed<I, F, K>> {
                ManuallyDrop::into_inner(self.value).and_then(|float| observe!($from(float)).option())
            }
        }
    )*};
}
optional_reals!(f32: from_f32, f64: from_f64);

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// `ToPrimitive::to_f64` of an integer, with no float on the way.
    #[inline]
    #[track_caller]
    pub fn optional_cast<T: Primitive>(self, whole: T) -> Option<Fixed<I, F, K>> {
        super::casts::converted(whole).option()
    }
}
