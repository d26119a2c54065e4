//! The storage integers.
//!
//! Trait methods cannot be called in a `const fn`, so generic code reaches the integer through
//! [`widen`] and [`narrow`] and branches on its width, which the compiler folds away.

use core::fmt::Debug;
use core::hash::Hash;

/// What integers and fixed-point numbers have in common.
pub trait Value: Copy + Ord + Hash + Debug + Default + Send + Sync + 'static {}

/// Exactly the bits of one signed integer.
///
/// # Safety
///
/// The type must have the layout of `i8`, `i16`, `i32` or `i64`, and accept every bit pattern.
pub unsafe trait Storage: Value {}

/// The integers that a [`Fixed`](crate::Fixed) can hold: `i8`, `i16`, `i32` and `i64`. Sealed.
pub trait Raw: Storage + Into<i64> {}

/// Any [`Fixed`](crate::Fixed) type, for naming a format with one type parameter. Sealed.
pub trait FixedPoint: Value {
    /// The integer that holds the value.
    type Raw: Raw;
    /// The `n` of `Qm_n`.
    const FRAC_BITS: u32;
}

macro_rules! raw {
    ($($int:ty)*) => {$(
        // SAFETY: it is one of the four integers.
        unsafe impl Storage for $int {}
        impl Value for $int {}
        impl Raw for $int {}
    )*};
}
raw!(i8 i16 i32 i64);

#[repr(C)]
union Bits<T: Copy> {
    value: T,
    i8: i8,
    i16: i16,
    i32: i32,
    i64: i64,
}

/// Sign-extends `value`.
#[inline(always)]
pub(crate) const fn widen<T: Storage>(value: T) -> i64 {
    let bits = Bits { value };
    // SAFETY: the field that is read has the size of `T`, which by `Storage` is an integer.
    unsafe {
        match const { size_of::<T>() } {
            1 => bits.i8 as i64,
            2 => bits.i16 as i64,
            4 => bits.i32 as i64,
            _ => bits.i64,
        }
    }
}

/// Keeps the low bits of `wide`.
#[inline(always)]
pub(crate) const fn narrow<T: Storage>(wide: i64) -> T {
    let bits = match const { size_of::<T>() } {
        1 => Bits { i8: wide as i8 },
        2 => Bits { i16: wide as i16 },
        4 => Bits { i32: wide as i32 },
        _ => Bits { i64: wide },
    };
    // SAFETY: the field that was written has the size of `T`, which by `Storage` takes any bits.
    unsafe { bits.value }
}
