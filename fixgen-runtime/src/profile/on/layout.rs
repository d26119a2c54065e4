//! Reads and writes the shadow of a number whose type is known only by its layout.
//!
//! A generic `const fn` cannot call a trait's method, so it cannot ask the number for its fields.

use core::mem::{offset_of, transmute_copy};

use super::shadow::{Kind, Sample, Shadow, scaled};
use crate::word::{Number, Primitive, bits, lengthen, shorten};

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
pub(crate) const fn has_shadowed_layout<T: Number + Primitive>(raw: usize, shadow: usize) -> bool {
    size_of::<T>() == size_of::<Shadowed<T::Word>>()
        && T::SIZE == size_of::<T::Word>()
        && raw == offset_of!(Shadowed<T::Word>, raw)
        && shadow == offset_of!(Shadowed<T::Word>, shadow)
        && shadow == shadow_offset(T::SIZE)
}

#[inline(always)]
pub(super) const fn raw_of<T: Number>(number: T) -> i128 {
    // SAFETY: `T` is laid out as `Shadowed`, which starts with the integer.
    lengthen(unsafe { transmute_copy::<T, T::Word>(&number) })
}

/// The number with the low bits of `raw`, and this shadow.
#[inline(always)]
pub(super) const fn number<T: Number>(raw: i128, shadow: Shadow) -> T {
    // SAFETY: `T` is laid out as `Shadowed`, and takes any values of its two fields.
    unsafe { transmute_copy(&Shadowed::<T::Word> { raw: shorten(raw), shadow }) }
}

impl Sample {
    /// An integer or a fixed-point number.
    #[inline(always)]
    pub(super) const fn of<T: Primitive>(number: T) -> Self {
        let Some(format) = T::FORMAT else {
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
        // SAFETY: only a number has a `FORMAT`, and `has_shadowed_layout` finds its shadow there.
        let shadow = unsafe { *(&raw const number).byte_add(offset).cast::<Shadow>() };
        let value = scaled(bits(number), format);
        // Unless an operation was seen to fail, an infinity or NaN is meant, as `1e50` or from bits.
        if format.is_extended && !value.is_finite() && !matches!(shadow.mark().kind(), Kind::Lost) {
            return Self::new(value, Shadow::new(value, Kind::Limit));
        }
        Self::new(value, shadow)
    }
}
