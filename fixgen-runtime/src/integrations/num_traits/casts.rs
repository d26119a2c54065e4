//! Conversions between numbers and primitives. A float that comes in is only read, as bits.

use core::any::TypeId;

use num_traits::{AsPrimitive, Bounded, FromPrimitive, NumCast, ToPrimitive};

use crate::Fixed;
use crate::expansion::number;
use crate::integrations::special::is_special;
use crate::number::ops;
use crate::word::{Kind, Word};

impl<I: Word, const FRAC: u32, K: Kind> ToPrimitive for Fixed<I, FRAC, K> {
    #[inline]
    fn to_i64(&self) -> Option<i64> {
        if is_special(*self) { None } else { Some(self.to_int()) }
    }

    #[inline]
    fn to_u64(&self) -> Option<u64> {
        self.to_i64()?.to_u64()
    }

    #[inline]
    fn to_f32(&self) -> Option<f32> {
        Some(Self::to_f32(*self))
    }

    #[inline]
    fn to_f64(&self) -> Option<f64> {
        Some(Self::to_f64(*self))
    }
}

macro_rules! from_primitives {
    ($($name:ident($primitive:ty): $observed:ident $convert:path;)*) => {$(
        #[inline]
        fn $name(source: $primitive) -> Option<Self> {
            observe!($observed(source) = $convert(source.into())).option()
        }
    )*};
}

/// As for floats, what is too large for an `Xm_n` is an infinity.
impl<I: Word, const FRAC: u32, K: Kind> FromPrimitive for Fixed<I, FRAC, K> {
    from_primitives! {
        from_i64(i64): from_int ops::from_int;
        from_u64(u64): cast ops::from_u128;
        from_i128(i128): cast ops::from_i128;
        from_u128(u128): cast ops::from_u128;
        from_f32(f32): from_f32 ops::from_f32;
        from_f64(f64): from_f64 ops::from_f64;
    }
}

/// Converts `$source` by the function beside its type, or else gives `$other`.
///
/// An integer's `to_f64` and a float's `to_i64` compute in floats. The audit sees that they are not
/// reached, as long as each test is a plain comparison of two type IDs.
macro_rules! by_type {
    ($source:ident: $generic:ident, $($($primitive:ident)+ => $from:ident($to:ident),)* _ => $other:expr) => {
        $($(if typeid::of::<$generic>() == TypeId::of::<$primitive>() {
            <Self as FromPrimitive>::$from($source.$to()?)
        } else)+)* {
            $other
        }
    };
}

/// Rounds once from a primitive or a format of up to 32 bits, and keeps a value of this format.
/// `ToPrimitive` shows only 53 bits of any other; `to_format` sees them all.
impl<I: Word, const FRAC: u32, K: Kind> NumCast for Fixed<I, FRAC, K> {
    #[inline]
    fn from<T: ToPrimitive>(source: T) -> Option<Self> {
        by_type! {
            source: T,
            f64 => from_f64(to_f64),
            f32 => from_f32(to_f32),
            i8 i16 i32 i64 isize => from_i64(to_i64),
            u8 u16 u32 u64 usize => from_u64(to_u64),
            i128 => from_i128(to_i128),
            u128 => from_u128(to_u128),
            _ => number(&source).or_else(|| from_other(source))
        }
    }
}

/// Converts by way of `f64` where that holds every whole number, and else by way of `i64`.
#[inline]
fn from_other<T: FromPrimitive>(source: impl ToPrimitive) -> Option<T> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let float = source.to_f64()?;
    // Without their signs, floats have the order of their bits.
    let is_small = float.to_bits() << 1 < EXACT_BELOW.to_bits() << 1;
    match if is_small { None } else { source.to_i64() } {
        Some(whole) => T::from_i64(whole),
        None => T::from_f64(float),
    }
}

/// `as` in both directions, from the conversion of a primitive and that of a number.
macro_rules! casts {
    ($($($primitive:ty)+: $observed:ident $to_fixed:expr, $from_fixed:expr;)*) => {$($(
        impl<I: Word, const FRAC: u32, K: Kind> AsPrimitive<Fixed<I, FRAC, K>> for $primitive {
            #[inline]
            #[track_caller]
            fn as_(self) -> Fixed<I, FRAC, K> {
                observe!($observed(self) = $to_fixed(self as _)).checked()
            }
        }

        impl<I: Word, const FRAC: u32, K: Kind> AsPrimitive<$primitive> for Fixed<I, FRAC, K> {
            #[inline]
            fn as_(self) -> $primitive {
                $from_fixed(self)
            }
        }
    )+)*};
}

casts! {
    i8 i16 i32 i64 i128 isize: cast ops::from_i128, saturated_whole;
    u8 u16 u32 u64 u128 usize: cast ops::from_u128, saturated_whole;
    f32: from_f32 ops::from_f32, Self::to_f32;
    f64: from_f64 ops::from_f64, Self::to_f64;
}

/// The whole part, held to the range of `T` as a float's cast is. NaN is 0.
#[inline]
fn saturated_whole<T: NumCast + Bounded, I: Word, const FRAC: u32, K: Kind>(
    x: Fixed<I, FRAC, K>,
) -> T {
    let whole = if K::IS_EXTENDED && x.is_infinite() { None } else { T::from(x.to_int()) };
    whole.unwrap_or(if x.is_sign_negative() { T::min_value() } else { T::max_value() })
}

impl<I: Word, const F: u32, K: Kind, J: Word, const G: u32, L: Kind> AsPrimitive<Fixed<J, G, L>>
    for Fixed<I, F, K>
{
    #[inline]
    #[track_caller]
    fn as_(self) -> Fixed<J, G, L> {
        self.to_format()
    }
}
