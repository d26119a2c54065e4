//! Each kernel on [`Fixed`]. It gives the whole outcome, from which a policy takes its result.

use super::fixed::Fixed;
use crate::kernel::{self, Outcome, any_width, extended};
use crate::word::{Kind, Word};

/// A type of the list of operations, in which `Self` is the number.
macro_rules! number_type {
    (Self) => { Fixed<I, F, K> };
    (($($part:tt),*)) => { ($(number_type!($part)),*) };
    ($other:ty) => { $other };
}

/// An argument as the kernel takes it.
macro_rules! kernel_argument {
    ($arg:ident: Self) => {
        kernel::Scaled($arg.__raw)
    };
    ($arg:ident: $other:ty) => {
        $arg
    };
}

/// Defines each function by the kernel of its name.
macro_rules! by_kernel {
    ($($(#[$doc:meta])* [$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[track_caller]
        pub $($constness)? fn $name<I: Word, const F: u32, K: Kind>(
            $($arg: number_type!($ty)),*
        ) -> Outcome<number_type!($out)> {
            if const { K::IS_EXTENDED } {
                Outcome::exact(extended::$name::<I, F>($(kernel_argument!($arg: $ty)),*)).numbers()
            } else if const { size_of::<I>() == 16 } {
                any_width::$name::<I, F>($(kernel_argument!($arg: $ty)),*).numbers()
            } else {
                // The same as the arm above with one call less, since rustc limits those in a constant.
                kernel::$name::<I, F>($(kernel_argument!($arg: $ty)),*).numbers()
            }
        }
    )*};
}

macro_rules! listed {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:tt),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        by_kernel!($($(#[$doc])* $constness $name(receiver: Self $(, $arg: $ty)*) -> $out;)*);
    };
}
fixgen_definitions::for_each_operation!(listed);

by_kernel! {
    /// `a * b`, rounded down.
    [const] mul_truncating(a: Self, b: Self) -> Self;
    /// `a / b`, rounded toward zero.
    [const] div_truncating(a: Self, b: Self) -> Self;
    /// A whole number.
    [const] from_int(whole: i64) -> Self;
    /// A whole number of any signed type.
    [const] from_i128(whole: i128) -> Self;
    /// A whole number of any unsigned type.
    [const] from_u128(whole: u128) -> Self;
    /// An `f32`, rounded.
    [const] from_f32(float: f32) -> Self;
    /// An `f64`, rounded.
    [const] from_f64(float: f64) -> Self;
}

macro_rules! folds {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<I: Word, const F: u32, K: Kind>(
            items: impl Iterator<Item = Fixed<I, F, K>>,
        ) -> Outcome<Fixed<I, F, K>> {
            let items = items.map(Fixed::scaled);
            match K::IS_EXTENDED {
                true => Outcome::exact(extended::$name(items)).numbers(),
                false => any_width::$name(items).numbers(),
            }
        }
    )*};
}

folds! {
    /// The exact sum: only the total has to fit.
    sum;
    /// The product, rounded after each factor.
    product;
    /// The product, rounded down after each factor.
    product_truncating;
}

/// A module for each approximate kind of trigonometry, with its built-in tables.
macro_rules! approximations {
    ($($(#[$doc:meta])* $kind:ident: $($table:ident)*;)*) => {$(
        $(#[$doc])*
        pub mod $kind {
            use crate::kernel::{Outcome, extended};
            use crate::number::fixed::Fixed;
            use crate::word::{Kind, Raw};
            use crate::kernel::approximate::$kind as kernel;
            pub use crate::kernel::approximate::$kind::{Table, $($table),*};

            approximations!(@functions Self: sin(x) cos(x) sin_turns(x) cos_turns(x) atan(y) atan2(y, x));
            approximations!(@functions (Self, Self): sin_cos(x));
        }
    )*};
    (@functions $out:tt: $($name:ident($($arg:ident),*))*) => {$(
        #[doc = concat!("Approximately `", stringify!($name), "`.")]
        #[inline(always)]
        pub fn $name<I: Raw, const F: u32, K: Kind, T: Raw, const N: usize>(
            $($arg: Fixed<I, F, K>,)*
            table: Table<'_, T, N>,
        ) -> Outcome<number_type!($out)> {
            let outcome = kernel::$name($($arg.scaled(),)* table);
            match K::IS_EXTENDED {
                true => Outcome::exact(extended::settled::$name($($arg.scaled(),)* outcome)).numbers(),
                false => outcome.numbers(),
            }
        }
    )*};
}

approximations! {
    /// `trig = lut`: a straight line between two entries of a table.
    lut: SIN ATAN;
    /// `trig = cordic`: rotations by shifts and additions.
    cordic: BUILT_IN;
}
