//! The public forms of each operation, derived from the list of operations.

use super::fixed::Fixed;
use crate::word::{Extended, FixedPoint, Kind, Number, Raw, Word};

/// Tells `#[fixed]` that [`FixedExt`] is in scope.
pub struct ExtensionInScope;

/// The plain form of a row. The first word says where the macro stands: in the `inherent` impl, or
/// where `FixedExt` is `declared` or `implemented`. A row that belongs elsewhere gives nothing.
macro_rules! plain_form {
    (inherent method [] $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        at_caller! {
            $(#[$doc])*
            #[inline]
            #[must_use]
            pub $($constness)? fn $name(self, $($arg: $ty),*) -> $out {
                observe!($name(self $(, $arg)*)).wrapped
            }
        }
    };
    (inherent method $forms:tt $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// In `Qm_n`, if the result does not fit the format or does not exist.
        #[inline]
        #[must_use]
        #[track_caller]
        pub $($constness)? fn $name(self, $($arg: $ty),*) -> $out {
            observe!($name(self $(, $arg)*)).checked()
        }
    };
    (declared extension $(#[$doc:meta])* $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// In `Qm_n`, if the result does not fit the format or does not exist.
        #[must_use]
        fn $name(self, $($arg: $ty),*) -> $out;
    };
    (implemented extension $name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        #[inline]
        #[track_caller]
        fn $name(self, $($arg: $ty),*) -> $out {
            observe!($name(self $(, $arg)*)).checked()
        }
    };
    ($place:ident $($row:tt)*) => {};
}

/// The form of a row for each policy, if it can fail.
macro_rules! policy_forms {
    ([] $($row:tt)*) => {};
    (
        [$checked:ident $saturating:ident $wrapping:ident]
        $(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:ty),*) -> $out:ty
    ) => {
        at_caller! {
            $(#[$doc])*
            ///
            /// Gives `None` if the result does not fit the format or does not exist.
            #[inline]
            #[must_use]
            pub $($constness)? fn $checked(self, $($arg: $ty),*) -> Option<$out> {
                observe!($name(self $(, $arg)*)).option()
            }

            $(#[$doc])*
            ///
            /// Follows the saturating policy, and never panics.
            #[inline]
            #[must_use]
            pub $($constness)? fn $saturating(self, $($arg: $ty),*) -> $out {
                observe!($name(self $(, $arg)*)).saturating()
            }

            $(#[$doc])*
            ///
            /// Follows the wrapping policy, and never panics.
            #[inline]
            #[must_use]
            pub $($constness)? fn $wrapping(self, $($arg: $ty),*) -> $out {
                observe!($name(self $(, $arg)*)).wrapping()
            }
        }
    };
}

macro_rules! public_forms {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {$(
            plain_form!(inherent $reach $forms $(#[$doc])* $constness $name $arguments -> $out);
        )*}

        /// The policies, which only `Qm_n` needs.
        impl<I: Word, const FRAC: u32> Fixed<I, FRAC> {$(
            policy_forms!($forms $(#[$doc])* $constness $name $arguments -> $out);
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
            plain_form!(declared $reach $(#[$doc])* $name $arguments -> $out);
        )*
            /// Tells `#[fixed]` that this trait is in scope.
            #[doc(hidden)]
            fn __extension_in_scope(self) -> ExtensionInScope {
                ExtensionInScope
            }
        }

        impl<I: Raw, const FRAC: u32> FixedExt for Fixed<I, FRAC> {$(
            plain_form!(implemented $reach $name $arguments -> $out);
        )*}

        /// The functions of [`FixedExt`] for the formats that are no [`FixedPoint`]: `Xm_n` and
        /// `Q64_64`. Sealed.
        pub trait NumberExt: Number {$(
            plain_form!(declared $reach $(#[$doc])* $name $arguments -> $out);
        )*
            /// Tells `#[fixed]` that this trait is in scope.
            #[doc(hidden)]
            fn __extension_in_scope(self) -> ExtensionInScope {
                ExtensionInScope
            }
        }

        impl<I: Word, const FRAC: u32> NumberExt for Fixed<I, FRAC, Extended> {$(
            plain_form!(implemented $reach $name $arguments -> $out);
        )*}

        impl NumberExt for Fixed<i128, 64> {$(
            plain_form!(implemented $reach $name $arguments -> $out);
        )*}
    };
}

fixgen_definitions::for_each_operation!(public_forms);
