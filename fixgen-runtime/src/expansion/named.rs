//! Constants that are named like those of `f32::consts`, but whose `use` the macro cannot see.
//!
//! An expression of them becomes `if standard { folded } else { evaluated }`, or a
//! [recipe](super::recipes). Nothing here needs a closure, which is a whole body to compile.

use core::mem::{forget, transmute_copy};

use super::criteria::RealFloat;
use super::operators::Identity;
use super::primitive::Arithmetic;
use super::probe::{Otherwise, Probe, Real, Routed};
use super::site::Site;
use super::tags::{Any, Special, with_integers};
use crate::Fixed;
use crate::word::{Kind, Word};

/// Whether a constant is a real float, found by a [tag](super::tags).
///
/// # Safety
///
/// Only `f32` and `f64` may say that they are.
#[diagnostic::on_unimplemented(message = "`{Self}` has no arithmetic in a constant")]
pub unsafe trait Named<Tag> {
    /// The answer.
    const IS_REAL: bool = false;
}

// SAFETY: it says no.
#[diagnostic::do_not_recommend]
unsafe impl<T> Named<Any> for T {}

/// A constant that may take part in the arithmetic of a `const`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no arithmetic in a constant of this format",
    note = "convert another format with `as f32`"
)]
pub trait Term<Q>: Named<Special> {
    /// The type that it has there: `Q` for a real float, and otherwise its own.
    type Value;
}

macro_rules! terms {
    (@one [$($generics:tt)*] $is_real:tt $value:tt $term:ty) => {
        // SAFETY: only the floats are given `true`.
        #[diagnostic::do_not_recommend]
        unsafe impl<$($generics)*> Named<Special> for $term {
            const IS_REAL: bool = $is_real;
        }

        #[diagnostic::do_not_recommend]
        impl<Q, $($generics)*> Term<Q> for $term {
            type Value = $value;
        }
    };
    ($generics:tt $is_real:tt $value:tt $($term:ty)*) => {
        $(terms!(@one $generics $is_real $value $term);)*
    };
}
terms!([] true Q f32 f64);
terms!([I, const F: u32, K] false Self Fixed<I, F, K>);
with_integers!(terms, [], false, Self);

/// True for the constant of `core` that has these bits as an `f64`, and false for any other type.
///
/// # Panics
///
/// For any other real float.
#[track_caller]
pub const fn is_standard<T: Named<Tag>, Tag: Copy>(constant: T, bits: u64, _: Tag) -> bool {
    let standard = f64::from_bits(bits);
    // SAFETY: by `Named` it is a float, and its size says which.
    let is_other_float = T::IS_REAL
        && unsafe {
            match size_of::<T>() {
                4 => transmute_copy::<T, f32>(&constant) != standard as f32,
                _ => transmute_copy::<T, f64>(&constant) != standard,
            }
        };
    forget(constant);
    assert!(
        !is_other_float,
        "this constant is a real float, and not the one of `f32::consts`; \
         put `#[fixed]` on it too, or convert it with `from_f32` or `from_f64`"
    );
    T::IS_REAL
}

/// In a `const`: the user's own `constant`, or the `rounded` one in place of a real float.
pub const fn term<Q: Copy, T: Term<Q> + Copy>(constant: T, rounded: Q) -> T::Value
where
    T::Value: Copy,
{
    const { assert!(size_of::<T::Value>() == if T::IS_REAL { size_of::<Q>() } else { size_of::<T>() }) };
    // SAFETY: the `impl`s of `Term` are all above, and `Value` is `Q` exactly for the real floats.
    unsafe { if T::IS_REAL { transmute_copy(&rounded) } else { transmute_copy(&constant) } }
}

/// At run time, a probe can be asked on the spot: `ask(PI).or(PI, rounded)`.
#[inline]
pub fn ask<T>(constant: T) -> Probe<(), T> {
    forget(constant);
    Probe::NEW
}

impl<T: RealFloat> Probe<(), T> {
    /// The `rounded` constant, in place of the real float.
    #[inline]
    pub fn or<Q>(self, _: T, rounded: Q) -> Q {
        rounded
    }
}

impl Otherwise {
    /// The user's own `constant`.
    #[inline]
    pub fn or<T, Q>(&self, constant: T, _: Q) -> T {
        constant
    }
}

impl<V, T, S> Routed<Real, V, T, S> {
    /// The `rounded` constant, in place of the real float.
    pub const fn or(self, rounded: V) -> V {
        rounded
    }
}

/// The `folded` value of an expression of type `T`, which is the format wherever that is chosen.
#[inline]
pub fn folded<I: Word, const F: u32, K: Kind, T>(folded: Fixed<I, F, K>) -> T {
    match Identity::<Fixed<I, F, K>, T>::check() {
        Some(same) => same.cast(folded),
        None => unreachable!(),
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// [`folded`], in a `const`.
    #[inline]
    pub const fn folded<T: Arithmetic<Fixed<I, F, K>>>(self, folded: Fixed<I, F, K>) -> T {
        assert!(T::FORMAT.is_some());
        // SAFETY: the only fixed-point type that is `Arithmetic<Q>` is `Q`.
        unsafe { transmute_copy(&folded) }
    }
}
