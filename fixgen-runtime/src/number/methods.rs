//! The public forms of each operation, derived from the list in `operations`.

use crate::expansion::Holder;
use crate::{Fixed, FixedPoint, Raw};

/// Emits the plain form of an entry at the one place where its kind belongs.
macro_rules! plain_form {
    (inherent method $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// If the result does not fit the format or does not exist.
        #[inline]
        #[must_use]
        #[track_caller]
        pub $($constness)? fn $name(self, $($arg: $ty),*) -> $out {
            observe!($name(self $(, $arg)*)).checked()
        }
    };
    (declared extension $(#[$doc:meta])* [] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// If the result does not fit the format or does not exist.
        #[must_use]
        fn $name(self, $($arg: $ty),*) -> $out;
    };
    (implemented extension $(#[$doc:meta])* [] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        #[inline]
        #[track_caller]
        fn $name(self, $($arg: $ty),*) -> $out {
            observe!($name(self $(, $arg)*)).checked()
        }
    };
    ($($elsewhere:tt)*) => {};
}

macro_rules! public_forms {
    ($(
        $(#[$doc:meta])* $kind:ident [$($constness:tt)?] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty
            => $checked:ident $saturating:ident $wrapping:ident;
    )*) => {
        impl<I: Raw, const FRAC: u32> Fixed<I, FRAC> {$(
            plain_form!(inherent $kind $(#[$doc])* [$($constness)?] $name($($arg: $ty),*) -> $out);

            $(#[$doc])*
            ///
            /// Gives `None` if the result does not fit the format or does not exist.
            #[inline]
            #[must_use]
            #[cfg_attr(fixgen_profile, track_caller)]
            pub $($constness)? fn $checked(self, $($arg: $ty),*) -> Option<$out> {
                observe!($name(self $(, $arg)*)).option()
            }

            $(#[$doc])*
            ///
            /// Follows the saturating policy, and never panics.
            #[inline]
            #[must_use]
            #[cfg_attr(fixgen_profile, track_caller)]
            pub $($constness)? fn $saturating(self, $($arg: $ty),*) -> $out {
                observe!($name(self $(, $arg)*)).saturating()
            }

            $(#[$doc])*
            ///
            /// Follows the wrapping policy, and never panics.
            #[inline]
            #[must_use]
            #[cfg_attr(fixgen_profile, track_caller)]
            pub $($constness)? fn $wrapping(self, $($arg: $ty),*) -> $out {
                observe!($name(self $(, $arg)*)).wrapping()
            }
        )*}

        /// The functions that `f32` lacks. Sealed.
        ///
        /// They are on a trait because an inherent `lerp` would silently replace the one in a
        /// user's own `impl Lerp for f32`. Their `checked_`, `saturating_` and `wrapping_` forms
        /// are on [`Fixed`] itself.
        ///
        /// ```
        /// # use fixgen_runtime::{FixedExt, Q16_16};
        /// assert_eq!(Q16_16::MIN.lerp(Q16_16::MAX, Q16_16::lit("0.5")), Q16_16::ZERO);
        /// ```
        pub trait FixedExt: FixedPoint {$(
            plain_form!(declared $kind $(#[$doc])* [] $name($($arg: $ty),*) -> $out);
        )*
            /// Tells `#[fixed]` that this trait is in scope.
            #[doc(hidden)]
            fn __extension_in_scope(self) -> Holder {
                Holder
            }
        }

        impl<I: Raw, const FRAC: u32> FixedExt for Fixed<I, FRAC> {$(
            plain_form!(implemented $kind [] $name($($arg: $ty),*) -> $out);
        )*}
    };
}

fixgen_definitions::for_each_operation!(public_forms);
