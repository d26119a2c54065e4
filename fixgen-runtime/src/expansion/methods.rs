//! Float methods under a policy. The receiver is swapped for an [`Operand`] with the same methods.

use core::mem::ManuallyDrop;

use super::criteria::{Holds, held};
use super::probe::{Holder, Routed};
use super::site::Site;
use crate::{Fixed, Raw};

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
        impl<I: Raw, const F: u32, const POLICY: u8> Operand<Fixed<I, F>, Site<'_, Fixed<I, F>, POLICY>> {$(
            operand_method!($forms $(#[$doc])* $constness $name $arguments -> $out);
        )*}
    };
}
fixgen_definitions::for_each_operation!(operand_methods);
