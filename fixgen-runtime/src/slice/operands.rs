//! What the kernels need to know of their slices: that the lengths agree, and the integers in them.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use super::simd::Vector;
use crate::number::Fixed;
use crate::word::{Kind, Number, Storage, Word, format_of};

/// The integer of a number `T` that [fits lanes](fits_lanes).
pub(super) type Lane<T> = <<T as Number>::Word as Storage>::__Lane;

/// Panics at the caller unless two lengths are equal.
#[inline]
#[track_caller]
pub fn same_length(first: usize, other: usize) {
    assert!(
        first == other,
        "slices must have the same length, but have {first} and {other} elements"
    );
}

/// Whether vectors can hold numbers `T`: those that are just an integer of 16, 32 or 64 bits.
///
/// In a profiled build a number also carries its shadow, so every format takes the scalar loops.
pub(super) const fn fits_lanes<T: Number>() -> bool {
    size_of::<T>() == size_of::<T::Word>() && matches!(size_of::<T>(), 2 | 4 | 8)
}

/// The raw values of numbers that [fit lanes](fits_lanes).
#[inline(always)]
pub(super) fn raw<T: Number>(numbers: &[T]) -> &[Lane<T>] {
    assert!(const { fits_lanes::<T>() });
    // SAFETY: `T` is a `Fixed`, whose word is a `Lane<T>` at this size, and it holds nothing else.
    unsafe { from_raw_parts(numbers.as_ptr().cast(), numbers.len()) }
}

/// [`raw`], for writing.
#[inline(always)]
pub(super) fn raw_mut<T: Number>(numbers: &mut [T]) -> &mut [Lane<T>] {
    assert!(const { fits_lanes::<T>() });
    // SAFETY: as in `raw`; and every raw value is a valid `Fixed`.
    unsafe { from_raw_parts_mut(numbers.as_mut_ptr().cast(), numbers.len()) }
}

/// The lanes of `raws` that are an infinity or NaN in the extended format `T`.
#[inline(always)]
pub(super) fn special_lanes<T: Number, V: Vector>(raws: V) -> V {
    let largest = const { (format_of::<T>().max_raw() - 1) as i64 };
    raws.is_outside(-largest, largest)
}

/// An element of a slice that a kernel reads.
pub(super) trait Operand: Copy {
    /// The lanes at the start of `slice` that a vector kernel would mistake for finite numbers.
    #[inline(always)]
    fn special_lanes<V: Vector>(_slice: &[Self]) -> V {
        V::splat(0)
    }
}

impl Operand for f32 {}
impl Operand for f64 {}

impl<I: Word, const F: u32, K: Kind> Operand for Fixed<I, F, K> {
    #[inline(always)]
    fn special_lanes<V: Vector>(slice: &[Self]) -> V {
        if K::IS_EXTENDED { special_lanes::<Self, V>(V::load(raw(slice))) } else { V::splat(0) }
    }
}
