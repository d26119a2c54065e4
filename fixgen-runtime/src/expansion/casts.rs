//! Casts into and out of fixed point.

use core::mem::{ManuallyDrop, transmute_copy};

use super::primitive::Arithmetic;
use super::probe::{Casts, IsPrimitive, No, Routed};
use super::site::{Site, checked};
use super::tags::with_integers;
use crate::Fixed;
use crate::kernel::Outcome;
use crate::number::{Observed, ops, to_f32, to_f64, toward_zero};
use crate::word::{Kind, Primitive, Word, bits, is_nan, with_integer};

at_caller! {
    /// An integer or a number of another format, in this one.
    #[inline(always)]
    pub(super) const fn converted<T: Primitive, I: Word, const F: u32, K: Kind>(value: T) -> Observed<Fixed<I, F, K>> {
        let outcome = match T::FORMAT {
            Some(format) => Outcome::reformatted(bits(value), format),
            None if T::SIGNED => ops::from_i128(bits(value)),
            None => ops::from_u128(bits(value) as u128),
        };
        observe!(cast(value) = outcome)
    }
}

impl<Q, const POLICY: u8> Site<'_, Q, POLICY> {
    #[inline(always)]
    #[track_caller]
    const fn convert<T: Primitive, I: Word, const F: u32, K: Kind>(
        self,
        value: T,
    ) -> Fixed<I, F, K> {
        self.resolve(converted(value))
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// `value as f32`.
    #[inline]
    #[track_caller]
    pub const fn cast<T: Primitive>(self, value: T) -> Fixed<I, F, K> {
        self.convert(value)
    }
}

impl<I: Word, const F: u32, K: Kind, T, Q, const POLICY: u8>
    Routed<Casts, Fixed<I, F, K>, T, Site<'_, Q, POLICY>>
{
    /// The value in the format.
    #[inline]
    #[track_caller]
    pub const fn get(self) -> Fixed<I, F, K>
    where
        T: Primitive,
    {
        ManuallyDrop::into_inner(self.site).convert(ManuallyDrop::into_inner(self.value))
    }
}

impl<Q, const POLICY: u8> Site<'_, Q, POLICY> {
    /// The route of a cast that is known to be done here.
    #[inline(always)]
    pub const fn cast_to<V, T>(self, value: T) -> Routed<Casts, V, T, Self> {
        self.route(value, |_| Casts)
    }
}

macro_rules! inferred {
    ($([$($generic:ident)?] $target:ty, $value:ident => $cast:expr;)*) => {$(
        impl<$($generic)?> Inferred for $target {
            at_caller! {
                #[inline]
                fn cast<T: Primitive, Q, const POLICY: u8>(_: Site<'_, Q, POLICY>, $value: T) -> Self {
                    $cast
                }
            }
        }
    )*};
}

macro_rules! integer_targets {
    ($($int:ty)*) => {$(
        inferred!([] $int, value => checked::<()>().cast_to::<$int, _>(value).get(););

        impl<T: Primitive, S> Routed<Casts, $int, T, S> {
            at_caller! {
                /// The value as an integer. Like a float, a fixed-point one is truncated and saturates.
                #[inline]
                pub const fn get(self) -> $int {
                    let value = ManuallyDrop::into_inner(self.value);
                    let Some(format) = T::FORMAT else { return bits(value) as $int };
                    let whole = observe!(to_int(value) = toward_zero(value));
                    let is_infinite = format.is_extended && !format.holds(bits(value)) && !is_nan(value);
                    if is_infinite {
                        if bits(value) < 0 { <$int>::MIN } else { <$int>::MAX }
                    } else if whole < 0 && (whole as i128) < <$int>::MIN as i128 {
                        <$int>::MIN
                    } else if whole > 0 && whole as u128 > <$int>::MAX as u128 {
                        <$int>::MAX
                    } else {
                        whole as $int
                    }
                }
            }
        }
    )*};
}
with_integers!(integer_targets);

/// A constant `as usize`, which saturates at the width of the target.
#[inline]
pub const fn saturated_usize(whole: u64) -> usize {
    if whole > usize::MAX as u64 { usize::MAX } else { whole as usize }
}

/// A constant `as isize`, likewise.
#[inline]
pub const fn saturated_isize(whole: i64) -> isize {
    match whole as isize {
        fits if fits as i64 == whole => fits,
        _ if whole < 0 => isize::MIN,
        _ => isize::MAX,
    }
}

/// What `as _` can make of an integer or a fixed-point number.
pub trait Inferred {
    /// The cast.
    fn cast<T: Primitive, Q, const POLICY: u8>(site: Site<'_, Q, POLICY>, value: T) -> Self;
}

impl<I: Word, const F: u32, K: Kind> Inferred for Fixed<I, F, K> {
    #[inline]
    #[track_caller]
    fn cast<T: Primitive, Q, const POLICY: u8>(site: Site<'_, Q, POLICY>, value: T) -> Self {
        site.convert(value)
    }
}

inferred! {
    [P] *const P, address => bits(address) as usize as Self;
    [P] *mut P, address => bits(address) as usize as Self;
    [] char, byte => bits(byte) as u8 as Self;
    [] f32, value => to_f32(value);
    [] f64, value => to_f64(value);
}

impl<T: Primitive, Q, const POLICY: u8> Routed<IsPrimitive, (), T, Site<'_, Q, POLICY>> {
    /// `value as _`.
    #[inline]
    #[track_caller]
    pub fn infer<V: Inferred>(self, _original: impl FnOnce(V) -> V) -> V {
        V::cast(ManuallyDrop::into_inner(self.site), ManuallyDrop::into_inner(self.value))
    }
}

impl<T, S> Routed<No, (), T, S> {
    /// The original cast.
    #[inline(always)]
    pub fn infer<V>(self, original: impl FnOnce(T) -> V) -> V {
        original(self.get())
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// `number as _` in a constant, where no trait can be called.
    #[inline]
    #[track_caller]
    pub const fn const_infer<T: Primitive, V: Arithmetic<Fixed<I, F, K>>>(self, number: T) -> V {
        if V::FORMAT.is_some() {
            // SAFETY: the only fixed-point type that is `Arithmetic<Q>` is `Q`.
            return unsafe { transmute_copy(&self.cast(number)) };
        }
        with_integer!(V as Int => {
            let whole = checked::<()>().cast_to::<Int, _>(number).get();
            // SAFETY: any other `Arithmetic` type is an integer, so it is `Int` but for its name.
            unsafe { transmute_copy::<Int, V>(&whole) }
        })
    }
}
