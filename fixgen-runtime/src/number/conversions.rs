//! The public conversions between formats, integers and floats.

use super::fixed::Fixed;
use super::ops;
use crate::kernel::Outcome;
use crate::profile::Observed;
use crate::word::{FixedPoint, Raw};

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($source:ty) => $checked:ident $saturating:ident $wrapping:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// If the format cannot hold the value.
        #[inline]
        #[track_caller]
        pub const fn $name(value: $source) -> Self {
            observe!($name(value)).checked()
        }

        at_caller! {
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
        }
    )*};
}

impl<I: Raw, const FRAC: u32> Fixed<I, FRAC> {
    constructors! {
        /// Converts a whole number.
        from_int(i64) => checked_from_int saturating_from_int wrapping_from_int;
        /// Rounds an `f32`. The saturating and wrapping forms take NaN as 0 and infinity as a limit.
        from_f32(f32) => checked_from_f32 saturating_from_f32 wrapping_from_f32;
        /// Rounds an `f64`. The saturating and wrapping forms take NaN as 0 and infinity as a limit.
        from_f64(f64) => checked_from_f64 saturating_from_f64 wrapping_from_f64;
    }

    at_caller! {
        /// The whole part, rounded toward zero like a float's `as i64`.
        #[inline]
        pub const fn to_int(self) -> i64 {
            observe!(to_int(self) = ops::trunc(self).wrapped.wide() >> FRAC)
        }
    }

    /// The nearest `f32`.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        // The cast rounds once, and scaling by a power of two is exact.
        self.wide() as f32 * const { 1.0 / (1u64 << FRAC) as f32 }
    }

    /// The nearest `f64`, which is exact for formats of up to 32 bits.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.wide() as f64 * const { 1.0 / (1u64 << FRAC) as f64 }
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
    /// If that format cannot hold the value.
    #[inline]
    #[track_caller]
    pub const fn to_format<T: FixedPoint>(self) -> T {
        self.converted().checked()
    }

    at_caller! {
        /// [`to_format`](Self::to_format), or `None` where that panics.
        #[inline]
        pub const fn checked_to_format<T: FixedPoint>(self) -> Option<T> {
            self.converted().option()
        }

        /// [`to_format`](Self::to_format), held to `MIN..=MAX`.
        #[inline]
        pub const fn saturating_to_format<T: FixedPoint>(self) -> T {
            self.converted().saturating()
        }

        /// [`to_format`](Self::to_format), keeping the low bits.
        #[inline]
        pub const fn wrapping_to_format<T: FixedPoint>(self) -> T {
            self.converted().wrapping()
        }

        /// `T::FRAC_BITS` cannot be a const argument, so the steps are fitted as whole numbers.
        #[inline(always)]
        pub(crate) const fn converted<T: FixedPoint>(self) -> Observed<T> {
            let steps = ops::rescale(self.wide(), FRAC, T::FRAC_BITS);
            let Outcome { saturated, wrapped, mut error } =
                Outcome::<Fixed<T::Raw, 0>>::fit_wide("to_format", steps);
            if let Some(error) = &mut error {
                error.frac_bits = T::FRAC_BITS as u8;
                error.int_bits -= error.frac_bits;
            }
            let (saturated, wrapped) = (saturated.as_steps_of(), wrapped.as_steps_of());
            observe!(to_format(self) = Outcome { saturated, wrapped, error })
        }
    }
}
