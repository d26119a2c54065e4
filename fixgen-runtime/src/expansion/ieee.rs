//! What float code knows of IEEE 754: NaN, the layout's constants, and the bits.
//!
//! `Xm_n` has all of it, as the float that the source wrote has it. `Qm_n` has none, and since an
//! alias may be either, the error comes from a bound.

use core::marker::PhantomData;

use super::casts::Inferred;
use super::site::checked;
use crate::Fixed;
use crate::kernel::extended::to_ieee;
use crate::word::{Extended, Kind, Primitive, Word, bits};

macro_rules! only_extended {
    ($($(#[$attribute:meta])* $trait:ident;)*) => {$(
        /// Implemented for `Xm_n`.
        $(#[$attribute])*
        pub trait $trait {}

        #[diagnostic::do_not_recommend]
        impl<I, const F: u32> $trait for Fixed<I, F, Extended> {}
    )*};
}

only_extended! {
    #[diagnostic::on_unimplemented(
        message = "a fixed-point number has no IEEE 754 bits; `to_raw` gives the integer behind one",
        label = "this needs a float's bits",
        note = "a format such as `X32_32` computes those of the nearest float"
    )]
    HasIeeeBits;
    #[diagnostic::on_unimplemented(
        message = "this format has no NaN; use one such as `X32_32`, or an `Option` for a value that may be missing"
    )]
    HasNan;
    #[diagnostic::on_unimplemented(
        message = "`f32` and `f64` become the same type, so this `impl` collides with another",
        note = "remove one, keep it in floats with `#[fixed(skip)]`, or use a format such as `X32_32`, which keeps that of `f64`"
    )]
    KeepsDouble;
}

/// Stands where an `impl` for `f32` has been dropped.
pub const fn keeps_double<Q: KeepsDouble>() {}

/// `f32::NAN`.
pub struct Nan<Q: HasNan>(PhantomData<Q>);

impl<I: Word, const F: u32, K: Kind> Nan<Fixed<I, F, K>>
where
    Fixed<I, F, K>: HasNan,
{
    /// The number.
    pub const VALUE: Fixed<I, F, K> = Fixed::SMALLEST_WORD;
}

/// The `EPSILON` of the real float `Written`.
pub struct Epsilon<Q, Written>(PhantomData<(Q, Written)>);

/// What stands for `f32::EPSILON` as the tolerance of a comparison, whatever the type of that is.
pub trait Tolerance {
    /// The tolerance.
    const OF_SINGLE: Self;
}

impl<I: Word, const F: u32, K: Kind> Tolerance for Fixed<I, F, K> {
    const OF_SINGLE: Self = Epsilon::<Self, f32>::VALUE;
}

macro_rules! tolerances {
    ($($value:expr => $($type:ty)*;)*) => {$($(
        impl Tolerance for $type {
            const OF_SINGLE: Self = $value;
        }
    )*)*};
}
tolerances! {
    Self::EPSILON => f32 f64;
    0 => u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize;
}

/// The associated items of the real float `Written` that tell of its bits.
pub struct Ieee<Q: HasIeeeBits, Written>(PhantomData<(Q, Written)>);

macro_rules! widths {
    ($($float:ident $unsigned:ident $exponent_bits:literal $from_float:ident $module:ident
        [$($method:ident $hidden:ident),*];)*) => {$(
        impl<I: Word, const F: u32, K: Kind> Epsilon<Fixed<I, F, K>, $float> {
            /// The number.
            pub const VALUE: Fixed<I, F, K> = Fixed::epsilon($float::MANTISSA_DIGITS);
        }

        #[allow(missing_docs, reason = "each is the float's item of that name")]
        impl<I: Word, const F: u32, K: Kind> Ieee<Fixed<I, F, K>, $float>
        where
            Fixed<I, F, K>: HasIeeeBits,
        {
            widths!(@constants $float u32: RADIX DIGITS MANTISSA_DIGITS);
            widths!(@constants $float i32: MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP);
            widths!(@bytes $unsigned: to_be_bytes from_be_bytes to_le_bytes from_le_bytes to_ne_bytes from_ne_bytes);

            #[inline]
            pub const fn to_bits(x: Fixed<I, F, K>) -> $unsigned {
                to_ieee(x.scaled(), $exponent_bits, $float::MANTISSA_DIGITS - 1) as $unsigned
            }

            #[inline]
            #[track_caller]
            pub const fn from_bits(bits: $unsigned) -> Fixed<I, F, K> {
                // The float is only read as bits again.
                Fixed::$from_float($float::from_bits(bits))
            }
        }

        /// For a receiver that is known to be a float of this width. These work in a constant.
        impl<I: Word, const F: u32, K: Kind> Fixed<I, F, K> {$(
            #[doc(hidden)]
            #[inline]
            pub const fn $hidden(self) -> widths!(@result $method $unsigned)
            where
                Self: HasIeeeBits,
            {
                Ieee::<Self, $float>::$method(self)
            }
        )*}

        /// In scope for a receiver of any type, which has this width if it is a float.
        pub mod $module {
            use crate::Fixed;
            use crate::expansion::ieee::{HasIeeeBits, Ieee};
            use crate::word::{Kind, Word};

            #[allow(missing_docs, reason = "each is the float's method of that name")]
            pub trait __FloatBits: Sized {$(
                fn $method(self) -> widths!(@result $method $unsigned)
                where
                    Self: HasIeeeBits;
            )*}

            impl<I: Word, const F: u32, K: Kind> __FloatBits for Fixed<I, F, K> {$(
                #[inline]
                fn $method(self) -> widths!(@result $method $unsigned)
                where
                    Self: HasIeeeBits,
                {
                    Ieee::<Self, $float>::$method(self)
                }
            )*}
        }
    )*};
    (@result to_bits $unsigned:ty) => { $unsigned };
    (@result $bytes:ident $unsigned:ty) => { [u8; <$unsigned>::BITS as usize / 8] };
    (@constants $float:ident $type:ty: $($name:ident)*) => {
        $(pub const $name: $type = $float::$name;)*
    };
    (@bytes $unsigned:ident: $($to:ident $from:ident)*) => {$(
        #[inline]
        pub const fn $to(x: Fixed<I, F, K>) -> widths!(@result $to $unsigned) {
            Self::to_bits(x).$to()
        }

        #[inline]
        #[track_caller]
        pub const fn $from(bytes: widths!(@result $to $unsigned)) -> Fixed<I, F, K> {
            Self::from_bits($unsigned::$from(bytes))
        }
    )*};
}

widths! {
    f32 u32 8 from_f32 bits_of_f32 [
        to_bits __f32_to_bits, to_be_bytes __f32_to_be_bytes,
        to_le_bytes __f32_to_le_bytes, to_ne_bytes __f32_to_ne_bytes
    ];
    f64 u64 11 from_f64 bits_of_f64 [
        to_bits __f64_to_bits, to_be_bytes __f64_to_be_bytes,
        to_le_bytes __f64_to_le_bytes, to_ne_bytes __f64_to_ne_bytes
    ];
}

/// In scope for a receiver of any type. If it is a number, the call is an error.
pub mod bits_of_unknown {
    use crate::Fixed;
    use crate::word::{Extended, Finite};

    /// Never implemented.
    #[diagnostic::on_unimplemented(
        message = "a fixed-point number has no IEEE 754 bits; `to_raw` gives the integer behind one",
        label = "this would read a float's bits"
    )]
    pub trait __HasBits<T> {}

    /// Never implemented.
    #[diagnostic::on_unimplemented(
        message = "`#[fixed]` cannot see whether this was an `f32` or an `f64`, whose bits differ",
        label = "this reads a float's bits",
        note = "write `(x as f32).to_bits()` or `f32::to_bits(x)`, or add `float = f32` to the attribute"
    )]
    pub trait __HasWidth<T> {}

    macro_rules! refusals {
        ($($trait:ident for $kind:ident needs $bound:ident;)*) => {$(
            /// Each method is a compile error.
            pub trait $trait: Sized {
                refusals!(@methods $bound: to_bits to_be_bytes to_le_bytes to_ne_bytes);
            }

            impl<I, const F: u32> $trait for Fixed<I, F, $kind> {}
        )*};
        (@methods $bound:ident: $($method:ident)*) => {$(
            #[doc(hidden)]
            fn $method<T>(self) -> T
            where
                Self: $bound<T>,
            {
                unreachable!()
            }
        )*};
    }

    refusals! {
        __NoBits for Finite needs __HasBits;
        __NoWidth for Extended needs __HasWidth;
    }
}

/// `u32` or `u64`.
#[diagnostic::on_unimplemented(
    message = "the bits of a float are a `u32` or a `u64`, and these are a `{Self}`",
    note = "write the type of the bits, or `f32::from_bits` under `#[fixed]`; `from_raw` takes the integer behind a number"
)]
pub trait IeeeBits: Primitive {}
impl IeeeBits for u32 {}
impl IeeeBits for u64 {}

/// What a float has, for code that reaches it by an alias which the macro cannot see through. The
/// argument tells the width.
#[doc(hidden)]
impl<I: Word, const F: u32> Fixed<I, F, Extended> {
    #[inline]
    #[track_caller]
    pub const fn from_bits<B: IeeeBits>(float: B) -> Self {
        match B::SIZE {
            4 => Ieee::<Self, f32>::from_bits(bits(float) as u32),
            _ => Ieee::<Self, f64>::from_bits(bits(float) as u64),
        }
    }

    /// # Safety
    ///
    /// There is nothing to uphold. It is `unsafe` so that the caller's block stays in use.
    #[inline]
    #[track_caller]
    pub unsafe fn to_int_unchecked<T: Inferred>(self) -> T {
        T::cast(checked::<Self>(), self)
    }

    #[inline]
    #[track_caller]
    pub fn abs_sub(self, other: Self) -> Self {
        checked::<Self>().on(self).fdim(other)
    }
}
