//! Each kernel for a word of any width: those of up to 64 bits are generic, and 128 bits have their own.

use super::{Outcome, Scaled};
use crate::word::Word;

/// A type of the list of operations, in which `Self` is the word.
macro_rules! scaled_type {
    (Self) => { Scaled<I, F> };
    (($($part:tt),*)) => { ($(scaled_type!($part)),*) };
    ($other:ty) => { $other };
}

macro_rules! by_width {
    ($([$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt;)*) => {$(
        #[inline(always)]
        pub(crate) $($constness)? fn $name<I: Word, const F: u32>(
            $($arg: scaled_type!($ty)),*
        ) -> Outcome<scaled_type!($out)> {
            if const { Scaled::<I, F>::IS_LONG } {
                unimplemented!()
            } else {
                super::$name::<I, F>($($arg),*)
            }
        }
    )*};
}

macro_rules! listed {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:tt),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        by_width!($($constness $name(receiver: Self $(, $arg: $ty)*) -> $out;)*);
    };
}
fixgen_definitions::for_each_operation!(listed);

by_width! {
    [const] mul_truncating(a: Self, b: Self) -> Self;
    [const] div_truncating(a: Self, b: Self) -> Self;
    [const] from_int(whole: i64) -> Self;
    [const] from_i128(whole: i128) -> Self;
    [const] from_u128(whole: u128) -> Self;
    [const] from_f32(float: f32) -> Self;
    [const] from_f64(float: f64) -> Self;
}

macro_rules! folds {
    ($($name:ident)*) => {$(
        #[inline(always)]
        pub(crate) fn $name<I: Word, const F: u32>(
            items: impl Iterator<Item = Scaled<I, F>>,
        ) -> Outcome<Scaled<I, F>> {
            if const { Scaled::<I, F>::IS_LONG } { unimplemented!() } else { super::$name(items) }
        }
    )*};
}
folds!(sum product product_truncating);
