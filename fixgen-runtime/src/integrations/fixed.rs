//! Conversions to and from the format with the same bits in the `fixed` crate. Those of `Qm_n` are
//! lossless.

use fixed::types::extra;
use fixed::{FixedI8, FixedI16, FixedI32, FixedI64, FixedI128};

use crate::word::Extended;
use crate::{Error, Fixed};

/// The type by which `fixed` counts `FRAC` fraction bits.
pub trait Counts<const FRAC: u32> {}

macro_rules! counts {
    ($($type:ident $frac:literal)*) => {$(
        impl Counts<$frac> for extra::$type {}
    )*};
}

counts! {
    U0 0 U1 1 U2 2 U3 3 U4 4 U5 5 U6 6 U7 7 U8 8 U9 9 U10 10 U11 11 U12 12 U13 13 U14 14 U15 15
    U16 16 U17 17 U18 18 U19 19 U20 20 U21 21 U22 22 U23 23 U24 24 U25 25 U26 26 U27 27 U28 28
    U29 29 U30 30 U31 31 U32 32 U33 33 U34 34 U35 35 U36 36 U37 37 U38 38 U39 39 U40 40 U41 41
    U42 42 U43 43 U44 44 U45 45 U46 46 U47 47 U48 48 U49 49 U50 50 U51 51 U52 52 U53 53 U54 54
    U55 55 U56 56 U57 57 U58 58 U59 59 U60 60 U61 61 U62 62 U63 63 U64 64
}

macro_rules! conversions {
    ($($theirs:ident $raw:ty),*) => {$(
        impl<Frac: Counts<FRAC>, const FRAC: u32> From<$theirs<Frac>> for Fixed<$raw, FRAC> {
            #[inline]
            fn from(number: $theirs<Frac>) -> Self {
                Self::from_raw(number.to_bits())
            }
        }

        impl<Frac: Counts<FRAC>, const FRAC: u32> From<Fixed<$raw, FRAC>> for $theirs<Frac> {
            #[inline]
            fn from(number: Fixed<$raw, FRAC>) -> Self {
                Self::from_bits(number.to_raw())
            }
        }

        /// The three numbers whose raw values are taken are an infinity, as after any overflow.
        impl<Frac: Counts<FRAC>, const FRAC: u32> From<$theirs<Frac>> for Fixed<$raw, FRAC, Extended> {
            #[inline]
            fn from(number: $theirs<Frac>) -> Self {
                Fixed::<$raw, FRAC>::from(number).to_format()
            }
        }

        /// An infinity or NaN is an error.
        impl<Frac: Counts<FRAC>, const FRAC: u32> TryFrom<Fixed<$raw, FRAC, Extended>> for $theirs<Frac> {
            type Error = Error;

            #[inline]
            fn try_from(number: Fixed<$raw, FRAC, Extended>) -> Result<Self, Error> {
                let outcome = number.converted::<Fixed<$raw, FRAC>>();
                outcome.error.map_or(Ok(outcome.saturating().into()), Err)
            }
        }
    )*};
}
conversions!(FixedI8 i8, FixedI16 i16, FixedI32 i32, FixedI64 i64, FixedI128 i128);
