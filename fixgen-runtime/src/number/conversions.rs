//! The public conversions between formats, integers and floats.

use fixgen_definitions::Format;

use super::fixed::Fixed;
use crate::kernel::Outcome;
use crate::profile::Observed;
use crate::word::{Kind, Number, Primitive, Word, bits, format_of, is_nan};

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($source:ty) => $checked:ident $saturating:ident $wrapping:ident;)*) => {
        impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {$(
            $(#[$doc])*
            ///
            /// # Panics
            ///
            /// If a `Qm_n` cannot hold the value.
            #[inline]
            #[track_caller]
            pub const fn $name(value: $source) -> Self {
                observe!($name(value)).checked()
            }
        )*}

        impl<I: Word, const FRAC: u32> Fixed<I, FRAC> {$(at_caller! {
            #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), or `None` where that panics.")]
            #[inline]
            pub const fn $checked(value: $source) -> Option<Self> {
                observe!($name(value)).option()
            }

            #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), held to `MIN..=MAX`.")]
            #[inline]
            pub const fn $saturating(value: $source) -> Self {
                observe!($name(value)).saturating()
            }

            #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), keeping the low bits.")]
            #[inline]
            pub const fn $wrapping(value: $source) -> Self {
                observe!($name(value)).wrapping()
            }
        })*}
    };
}

constructors! {
    /// Converts a whole number.
    from_int(i64) => checked_from_int saturating_from_int wrapping_from_int;
    /// Rounds an `f32`. The saturating and wrapping forms take NaN as 0 and infinity as a limit.
    from_f32(f32) => checked_from_f32 saturating_from_f32 wrapping_from_f32;
    /// Rounds an `f64`. The saturating and wrapping forms take NaN as 0 and infinity as a limit.
    from_f64(f64) => checked_from_f64 saturating_from_f64 wrapping_from_f64;
}

impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {
    at_caller! {
        /// The whole part, rounded toward zero like a float's `as i64`: an infinity is a limit, and NaN is 0.
        #[inline]
        pub const fn to_int(self) -> i64 {
            match observe!(to_int(self) = toward_zero(self)) {
                _ if K::IS_EXTENDED && self.is_infinite() => {
                    if self.is_sign_negative() { i64::MIN } else { i64::MAX }
                }
                whole => whole,
            }
        }
    }

    /// The nearest `f32`.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        export!(self as f32);
        to_f32(self)
    }

    /// The nearest `f64`, which is exact for formats of up to 32 bits.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        export!(self as f64);
        to_f64(self)
    }

    /// Rounds to another format.
    ///
    /// ```
    /// # use fixgen_runtime::{Q8_8, Q16_16};
    /// assert_eq!(Q16_16::PI.to_format::<Q8_8>(), Q8_8::PI);
    /// ```
    ///
    /// # Panics
    ///
    /// If that format is a `Qm_n` and cannot hold the value.
    #[inline]
    #[track_caller]
    pub const fn to_format<T: Number>(self) -> T {
        self.converted().checked()
    }

    at_caller! {
        /// [`to_format`](Self::to_format), or `None` where that panics.
        #[inline]
        pub const fn checked_to_format<T: Number>(self) -> Option<T> {
            self.converted().option()
        }

        /// [`to_format`](Self::to_format), held to `MIN..=MAX`.
        #[inline]
        pub const fn saturating_to_format<T: Number>(self) -> T {
            self.converted().saturating()
        }

        /// [`to_format`](Self::to_format), keeping the low bits.
        #[inline]
        pub const fn wrapping_to_format<T: Number>(self) -> T {
            self.converted().wrapping()
        }

        #[inline(always)]
        pub(crate) const fn converted<T: Number>(self) -> Observed<T> {
            let outcome = Outcome::reformatted(self.long(), const { format_of::<Self>() });
            observe!(to_format(self) = outcome)
        }
    }
}

/// The whole part of a `number`, or 0 for NaN. That of an infinity is the largest that the format has.
#[inline(always)]
pub(crate) const fn toward_zero<T: Primitive>(number: T) -> i64 {
    let Some(Format { frac_bits, .. }) = T::FORMAT else { return bits(number) as i64 };
    let raw = if is_nan(number) { 0 } else { bits(number) };
    let lifted = raw + if raw < 0 { !(-1 << frac_bits) } else { 0 };
    // The sum fits the format, and saying so spares the range checks of what follows.
    match T::SIZE {
        ..=4 => (lifted as i32 >> frac_bits) as i64,
        8 => lifted as i64 >> frac_bits,
        _ => (lifted >> frac_bits) as i64,
    }
}

/// The `$float` nearest to a number or an integer. The cast rounds once, and scaling by a power of two is exact.
macro_rules! to_float {
    ($name:ident: $float:ident) => {
        #[inline(always)]
        pub(crate) const fn $name<T: Primitive>(number: T) -> $float {
            let raw = bits(number);
            match T::FORMAT {
                None if T::SIGNED => raw as $float,
                None => raw as u128 as $float,
                Some(_) if is_nan(number) => $float::NAN,
                Some(format) if format.is_extended && !format.holds(raw) => {
                    if raw < 0 {
                        $float::NEG_INFINITY
                    } else {
                        $float::INFINITY
                    }
                }
                Some(_) => {
                    let steps = if T::SIZE <= 8 { raw as i64 as $float } else { raw as $float };
                    steps
                        * const {
                            if let Some(format) = T::FORMAT { format.step() as $float } else { 1.0 }
                        }
                }
            }
        }
    };
}
to_float!(to_f32: f32);
to_float!(to_f64: f64);
