//! Each kernel on [`Fixed`]. It gives the whole outcome, from which a policy takes its result.

pub use super::divisor::{div_prepared, div_prepared_truncating};
use super::fixed::Fixed;
pub(crate) use crate::kernel::rescale;
use crate::kernel::{self, Outcome};
use crate::word::Raw;

/// A type of the list of operations, in which `Self` is the number.
macro_rules! number_type {
    (Self) => { Fixed<I, F> };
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
        pub $($constness)? fn $name<I: Raw, const F: u32>(
            $($arg: number_type!($ty)),*
        ) -> Outcome<number_type!($out)> {
            kernel::$name::<I, F>($(kernel_argument!($arg: $ty)),*).numbers()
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
        pub fn $name<I: Raw, const F: u32>(
            items: impl Iterator<Item = Fixed<I, F>>,
        ) -> Outcome<Fixed<I, F>> {
            kernel::$name(items.map(Fixed::scaled)).numbers()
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
            use super::{Fixed, Outcome, Raw};
            use crate::kernel::approximate::$kind as kernel;
            pub use crate::kernel::approximate::$kind::{Table, $($table),*};

            approximations!(@functions Self: sin(x) cos(x) sin_turns(x) cos_turns(x) atan(y) atan2(y, x));
            approximations!(@functions (Self, Self): sin_cos(x));
        }
    )*};
    (@functions $out:tt: $($name:ident($($arg:ident),*))*) => {$(
        #[doc = concat!("Approximately `", stringify!($name), "`.")]
        #[inline(always)]
        pub fn $name<I: Raw, const F: u32, T: Raw, const N: usize>(
            $($arg: Fixed<I, F>,)*
            table: Table<'_, T, N>,
        ) -> Outcome<number_type!($out)> {
            kernel::$name($($arg.scaled(),)* table).numbers()
        }
    )*};
}

approximations! {
    /// `trig = lut`: a straight line between two entries of a table.
    lut: SIN ATAN;
    /// `trig = cordic`: rotations by shifts and additions.
    cordic: BUILT_IN;
}
