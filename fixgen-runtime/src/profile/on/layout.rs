//! Reads and writes the shadow of a number whose type is known only by its layout.
//!
//! A generic `const fn` cannot call a trait's method, so it cannot ask the number for its fields.

use core::mem::{offset_of, transmute_copy};

use super::shadow::{Sample, Shadow, scaled};
use crate::word::{FixedPoint, Primitive, bits, narrow, widen};

/// The layout of every number type in a profiled build.
#[repr(C)]
struct Shadowed<I> {
    raw: I,
    shadow: Shadow,
}

/// Where the shadow lies, after an integer of `bytes`.
const fn shadow_offset(bytes: usize) -> usize {
    bytes.next_multiple_of(align_of::<Shadow>())
}

/// Whether a number with its fields at these offsets is laid out as this module assumes.
/// `shadowed_number!` asserts it.
pub(crate) const fn has_shadowed_layout<T: FixedPoint + Primitive>(
    raw: usize,
    shadow: usize,
) -> bool {
    size_of::<T>() == size_of::<Shadowed<T::Raw>>()
        && T::SIZE == size_of::<T::Raw>()
        && raw == offset_of!(Shadowed<T::Raw>, raw)
        && shadow == offset_of!(Shadowed<T::Raw>, shadow)
        && shadow == shadow_offset(T::SIZE)
}

#[inline(always)]
pub(super) const fn raw_of<T: FixedPoint>(number: T) -> i64 {
    // SAFETY: `T` is laid out as `Shadowed`, which starts with the integer.
    widen(unsafe { transmute_copy::<T, T::Raw>(&number) })
}

/// The number with the low bits of `raw`, and this shadow.
#[inline(always)]
pub(super) const fn number<T: FixedPoint>(raw: i64, shadow: Shadow) -> T {
    // SAFETY: `T` is laid out as `Shadowed`, and takes any values of its two fields.
    unsafe { transmute_copy(&Shadowed::<T::Raw> { raw: narrow(raw), shadow }) }
}

impl Sample {
    /// An integer or a fixed-point number.
    #[inline(always)]
    pub(super) const fn of<T: Primitive>(number: T) -> Self {
        let Some(frac_bits) = T::FRAC_BITS else {
            let whole = bits(number);
            return Self::outside(match whole {
                _ if whole as i64 as i128 == whole && (T::SIGNED || whole >= 0) => {
                    whole as i64 as f64
                }
                _ if T::SIGNED => whole as f64,
                _ => whole as u128 as f64,
            });
        };
        let offset = const { shadow_offset(T::SIZE) };
        // SAFETY: only a number has `FRAC_BITS`, and `has_shadowed_layout` finds its shadow there.
        let shadow = unsafe { *(&raw const number).byte_add(offset).cast::<Shadow>() };
        Self::new(scaled(bits(number) as i64, frac_bits), shadow)
    }
}
