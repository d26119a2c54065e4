//! Float methods under a policy. The receiver is swapped for an [`Operand`] with the same methods.

use core::mem::ManuallyDrop;

use super::criteria::{Holds, HoldsNumber, PassedOn, held};
use super::probe::{Holder, No, OtherFormat, Routed};
use super::site::Site;
use crate::Fixed;
use crate::word::{Kind, Word};

/// A receiver whose methods follow the site `S`.
pub struct Operand<V, S> {
    pub(super) value: V,
    pub(super) site: S,
}

impl<V: Copy, T: Holds<V>, S> Routed<Holder, V, T, S> {
    /// The operand.
    #[inline(always)]
    pub const fn get(self) -> Operand<V, S> {
        // SAFETY: `ManuallyDrop` is transparent.
        let value = held(unsafe { &*(&raw const self.value).cast::<T>() });
        Operand { value, site: ManuallyDrop::into_inner(self.site) }
    }

    /// [`Self::get`], for a value that was read from a place.
    #[inline(always)]
    pub const fn copied(self) -> Operand<V, S> {
        self.get()
    }
}

impl<'a, V, T: HoldsNumber, Q, const POLICY: u8, M: Copy>
    Routed<OtherFormat, V, T, Site<'a, Q, POLICY, M>>
{
    /// The operand, which has only the policy of the site.
    #[inline(always)]
    pub const fn get(self) -> Operand<T::Number, Site<'a, T::Number, POLICY>> {
        // SAFETY: `ManuallyDrop` is transparent.
        let value = held(unsafe { &*(&raw const self.value).cast::<T>() });
        Operand { value, site: ManuallyDrop::into_inner(self.site).in_format() }
    }

    /// [`Self::get`], for a value that was read from a place.
    #[inline(always)]
    pub const fn copied(self) -> Operand<T::Number, Site<'a, T::Number, POLICY>> {
        self.get()
    }
}

impl<V, T, S> Routed<No, V, T, S> {
    /// The value that was read from a place, unless a method might have changed it there.
    #[inline(always)]
    pub const fn copied(self) -> T
    where
        T: PassedOn,
    {
        self.get()
    }
}

impl<Q, const POLICY: u8, M> Site<'_, Q, POLICY, M> {
    /// The operand, for a receiver that is known to be a float.
    #[inline(always)]
    pub const fn on(self, value: Q) -> Operand<Q, Self> {
        Operand { value, site: self }
    }
}

/// The method of a row. One that cannot fail has no use for the policy, but is reached from `libm`
/// or would be taken for a method of `Ord`.
macro_rules! operand_method {
    ([] $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt) => {
        at_caller! {
            $(#[$doc])*
            #[inline]
            pub $($constness)? fn $name(self, $($arg: number_type!($ty)),*) -> number_type!($out) {
                self.value.$name($($arg),*)
            }
        }
    };
    ($forms:tt $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt) => {
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub $($constness)? fn $name(self, $($arg: number_type!($ty)),*) -> number_type!($out) {
            self.site.resolve(observe!($name(self.value $(, $arg)*)))
        }
    };
}

macro_rules! operand_methods {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        #[allow(clippy::should_implement_trait, reason = "the list names the operators too")]
        impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Operand<Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY>> {$(
            operand_method!($forms $(#[$doc])* $constness $name $arguments -> $out);
        )*}
    };
}
fixgen_definitions::for_each_operation!(operand_methods);
