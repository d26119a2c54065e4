//! What the kernels need to know of their slices: that the lengths agree, and the integers in them.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use crate::number::FixedPoint;

/// Panics at the caller unless two lengths are equal.
#[inline]
#[track_caller]
pub fn same_length(first: usize, other: usize) {
    assert!(
        first == other,
        "slices must have the same length, but have {first} and {other} elements"
    );
}

/// Whether vectors can hold numbers `T`: those that are just an integer of 16 or 32 bits.
///
/// In a profiled build a number also carries its shadow, so every format takes the scalar loops.
pub(super) const fn fits_lanes<T: FixedPoint>() -> bool {
    size_of::<T>() == size_of::<T::Raw>() && matches!(size_of::<T>(), 2 | 4)
}

/// The raw values of numbers that [fit lanes](fits_lanes).
#[inline(always)]
pub(super) fn raw<T: FixedPoint>(numbers: &[T]) -> &[T::Raw] {
    assert!(const { fits_lanes::<T>() });
    // SAFETY: `T` is a `Fixed`, which holds a `T::Raw`. Having the same size, it holds nothing else.
    unsafe { from_raw_parts(numbers.as_ptr().cast(), numbers.len()) }
}

/// [`raw`], for writing.
#[inline(always)]
pub(super) fn raw_mut<T: FixedPoint>(numbers: &mut [T]) -> &mut [T::Raw] {
    assert!(const { fits_lanes::<T>() });
    // SAFETY: as in `raw`; and every raw value is a valid `Fixed`.
    unsafe { from_raw_parts_mut(numbers.as_mut_ptr().cast(), numbers.len()) }
}
