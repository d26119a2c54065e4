//! Float methods under a policy. The receiver is swapped for an [`Operand`] with the same methods.

use core::mem::ManuallyDrop;
use core::time::Duration;

use super::probe::{Holder, Routed};
use super::site::{Exact, Site};
use crate::{Fixed, Raw};

/// `V`, or a chain of references that ends at one.
///
/// # Safety
///
/// The chain must be `REFERENCES` long.
pub unsafe trait Holds<V>: Sized {
    /// The length of the chain.
    const REFERENCES: u32 = 0;
}

// SAFETY: there is no reference.
unsafe impl<I: Raw, const F: u32> Holds<Self> for Fixed<I, F> {}
// SAFETY: there is no reference.
unsafe impl Holds<Self> for Duration {}
// SAFETY: there is one more reference than in `T`.
unsafe impl<V, T: Holds<V>> Holds<V> for &T {
    const REFERENCES: u32 = T::REFERENCES + 1;
}
// SAFETY: there is one more reference than in `T`.
unsafe impl<V, T: Holds<V>> Holds<V> for &mut T {
    const REFERENCES: u32 = T::REFERENCES + 1;
}

/// Follows the references.
#[inline(always)]
pub(super) const fn held<V: Copy, T: Holds<V>>(holder: &T) -> V {
    let (mut pointer, mut references) = ((&raw const *holder).cast::<()>(), T::REFERENCES);
    while references > 0 {
        // SAFETY: by `Holds`, it points to a live reference to a sized type.
        pointer = unsafe { *pointer.cast() };
        references -= 1;
    }
    // SAFETY: by `Holds`, the chain has ended at a `V`.
    unsafe { *pointer.cast() }
}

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

/// A type of the table of operations, in which `Self` is the number.
macro_rules! number_type {
    (Self) => { Fixed<I, F> };
    (($($part:tt),*)) => { ($(number_type!($part)),*) };
    ($other:ty) => { $other };
}

macro_rules! operand_methods {
    ($(
        $(#[$doc:meta])* $kind:ident [$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt
            => $($form:ident)*;
    )*) => {
        #[allow(clippy::should_implement_trait, reason = "the table names the operators too")]
        impl<I: Raw, const F: u32, const POLICY: u8> Operand<Fixed<I, F>, Site<'_, Fixed<I, F>, POLICY, Exact>> {$(
            $(#[$doc])*
            #[inline]
            #[track_caller]
            pub $($constness)? fn $name(self, $($arg: number_type!($ty)),*) -> number_type!($out) {
                self.site.resolve(observe!($name(self.value $(, $arg)*)))
            }
        )*}
    };
}
fixgen_definitions::for_each_operation!(operand_methods);

/// What cannot fail, but is reached from `libm` or would be taken for a method of `Ord`.
impl<I: Raw, const F: u32, const POLICY: u8> Operand<Fixed<I, F>, Site<'_, Fixed<I, F>, POLICY>> {
    /// The largest whole number that is not above this one.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn floor(self) -> Fixed<I, F> {
        self.value.floor()
    }

    /// The whole part.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn trunc(self) -> Fixed<I, F> {
        self.value.trunc()
    }

    /// The smaller number.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn min(self, other: Fixed<I, F>) -> Fixed<I, F> {
        self.value.min(other)
    }

    /// The larger number.
    #[inline]
    #[cfg_attr(fixgen_profile, track_caller)]
    pub const fn max(self, other: Fixed<I, F>) -> Fixed<I, F> {
        self.value.max(other)
    }
}
