//! Moves bytes between slices and registers.

use crate::word::Raw;

/// Plain data.
///
/// # Safety
///
/// The type must have no padding and accept every bit pattern.
pub(super) unsafe trait Plain: Copy {}

// SAFETY: `Raw` is sealed, and only integers have it.
unsafe impl<T: Raw> Plain for T {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// Declares types to be [`Plain`].
macro_rules! plain {
    ($($number:ty),*) => {$(
        // SAFETY: it is a number, or a register full of numbers.
        unsafe impl $crate::slice::simd::bytes::Plain for $number {}
    )*};
}
pub(super) use plain;

plain!(u8, f32, f64);

/// The first bytes of `from`.
#[inline(always)]
pub(super) fn read<R: Plain, T: Plain>(from: &[T]) -> R {
    assert!(size_of::<R>() <= size_of_val(from));
    // SAFETY: `from` has enough bytes, and both types are plain.
    unsafe { from.as_ptr().cast::<R>().read_unaligned() }
}

/// Overwrites the first bytes of `to`.
#[inline(always)]
pub(super) fn write<R: Plain, T: Plain>(value: R, to: &mut [T]) {
    assert!(size_of::<R>() <= size_of_val(to));
    // SAFETY: `to` has enough bytes, and both types are plain.
    unsafe { to.as_mut_ptr().cast::<R>().write_unaligned(value) }
}
