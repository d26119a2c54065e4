//! The storage integers.
//!
//! Trait methods cannot be called in a `const fn`, so generic code reaches the integer through
//! [`widen`] and [`narrow`] and branches on its width, which the compiler folds away.

use core::fmt::Debug;
use core::hash::Hash;
use core::mem::transmute_copy;

use fixgen_definitions::Format;

use super::kind::{Finite, Kind};

/// What integers and fixed-point numbers have in common.
pub trait Value: Copy + Ord + Hash + Debug + Default + Send + Sync + 'static {}

/// Exactly the bits of one signed integer.
///
/// # Safety
///
/// The type must have the layout of `i8`, `i16`, `i32`, `i64` or `i128`, and accept every bit pattern.
pub unsafe trait Storage: Value {
    /// Itself, under the bound that vector code needs. That of `i128` is never used.
    #[doc(hidden)]
    type __Lane: Raw;
}

/// The integers that a [`Fixed`](crate::Fixed) can hold: those that are [`Raw`], and `i128`. Sealed.
pub trait Word: Storage {}

/// The words of up to 64 bits: `i8`, `i16`, `i32` and `i64`. Sealed.
pub trait Raw: Word + Into<i64> {}

/// Keeps other crates from implementing [`Number`].
///
/// # Safety
///
/// The type must be a `Fixed` with the parameters that its `Number` names.
pub unsafe trait IsFixed {}

/// Any [`Fixed`](crate::Fixed) type, for naming a format with one type parameter. Sealed.
pub trait Number: IsFixed + Copy + Debug + Default + Send + Sync + 'static {
    /// The integer that holds the value.
    type Word: Word;
    /// Whether it has infinities and NaN.
    type Kind: Kind;
    /// The place of the binary point: the `n` of `Qm_n` or `Xm_n`.
    const POINT: u32;
}

/// A `Qm_n` of up to 64 bits. Unlike other [`Number`]s, it has a total order and a raw value that
/// fits in `i64`. Sealed.
pub trait FixedPoint: Value + Number<Word = <Self as FixedPoint>::Raw, Kind = Finite> {
    /// The integer that holds the value.
    type Raw: Raw;
    /// The `n` of `Qm_n`.
    const FRAC_BITS: u32;
}

/// The format of `T`, as a value.
#[inline(always)]
pub(crate) const fn format_of<T: Number>() -> Format {
    Format::of_width(8 * size_of::<T::Word>() as u32, T::POINT).extended_if(T::Kind::IS_EXTENDED)
}

macro_rules! words {
    ($($int:ident in $lane:ty $(: $raw:ident)?),*) => {$(
        // SAFETY: it is one of the five integers.
        unsafe impl Storage for $int {
            type __Lane = $lane;
        }
        impl Value for $int {}
        impl Word for $int {}
        $(impl $raw for $int {})?
    )*};
}
words!(i8 in i8: Raw, i16 in i16: Raw, i32 in i32: Raw, i64 in i64: Raw, i128 in i64);

#[repr(C)]
union Bits<T: Copy> {
    value: T,
    i8: i8,
    i16: i16,
    i32: i32,
    i64: i64,
}

/// Sign-extends a `value` of up to 64 bits.
#[inline(always)]
pub(crate) const fn widen<T: Storage>(value: T) -> i64 {
    let bits = Bits { value };
    // SAFETY: the field that is read has the size of `T`, which by `Storage` is an integer.
    unsafe {
        match const { size_of::<T>() } {
            1 => bits.i8 as i64,
            2 => bits.i16 as i64,
            4 => bits.i32 as i64,
            8 => bits.i64,
            _ => unreachable!(),
        }
    }
}

/// Keeps the low bits of `wide`.
#[inline(always)]
pub(crate) const fn narrow<T: Storage>(wide: i64) -> T {
    let bits = match const { size_of::<T>() } {
        // SAFETY: `T` is an integer of 16 bytes.
        16 => return unsafe { transmute_copy(&(wide as i128)) },
        1 => Bits { i8: wide as i8 },
        2 => Bits { i16: wide as i16 },
        4 => Bits { i32: wide as i32 },
        _ => Bits { i64: wide },
    };
    // SAFETY: the field that was written has the size of `T`, which by `Storage` takes any bits.
    unsafe { bits.value }
}

/// Sign-extends a `value` of any width.
#[inline(always)]
pub(crate) const fn lengthen<T: Storage>(value: T) -> i128 {
    if const { size_of::<T>() == 16 } {
        // SAFETY: `T` is an integer of 16 bytes.
        unsafe { transmute_copy(&value) }
    } else {
        widen(value) as i128
    }
}

/// Keeps the low bits of `long`.
#[inline(always)]
pub(crate) const fn shorten<T: Storage>(long: i128) -> T {
    if const { size_of::<T>() == 16 } {
        // SAFETY: `T` is an integer of 16 bytes, which takes any bits.
        unsafe { transmute_copy(&long) }
    } else {
        narrow(long as i64)
    }
}
