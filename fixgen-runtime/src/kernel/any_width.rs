//! Each kernel for a word of any width: those of up to 64 bits are generic, and 128 bits have their own.

use super::{Outcome, Reciprocal, Scaled, long};
use crate::word::Word;

/// A type of the list of operations, in which `Self` is the word.
macro_rules! scaled_type {
    (Self) => { Scaled<I, F> };
    (($($part:tt),*)) => { ($(scaled_type!($part)),*) };
    ($other:ty) => { $other };
}

/// An argument as the kernels of 128 bits take it.
macro_rules! long_argument {
    ($arg:ident: Self) => {
        $arg.long()
    };
    ($arg:ident: $other:ty) => {
        $arg
    };
}

macro_rules! by_width {
    ($([$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*) -> $out:tt;)*) => {$(
        #[inline(always)]
        pub(crate) $($constness)? fn $name<I: Word, const F: u32>(
            $($arg: scaled_type!($ty)),*
        ) -> Outcome<scaled_type!($out)> {
            if const { Scaled::<I, F>::IS_LONG } {
                long::$name($(long_argument!($arg: $ty)),*).scaled()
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
            if const { Scaled::<I, F>::IS_LONG } {
                long::$name(items.map(Scaled::long)).scaled()
            } else {
                super::$name(items)
            }
        }
    )*};
}
folds!(sum product product_truncating);

/// What a division by `divisor` can compute ahead.
#[inline]
pub(crate) const fn prepare<I: Word, const F: u32>(divisor: Scaled<I, F>) -> Reciprocal {
    if const { Scaled::<I, F>::IS_LONG } {
        Reciprocal { whole: 0, fraction: [0, long::prepare(divisor.long())] }
    } else {
        Reciprocal::of(divisor)
    }
}

/// `a / b`, rounded to `nearest` or else toward zero, with the `reciprocal` that [`prepare`] gave.
#[inline(always)]
pub(crate) const fn div_prepared<I: Word, const F: u32>(
    a: Scaled<I, F>,
    b: Scaled<I, F>,
    reciprocal: Reciprocal,
    nearest: bool,
) -> Outcome<Scaled<I, F>> {
    if const { Scaled::<I, F>::IS_LONG } {
        long::div_prepared(a.long(), b.long(), reciprocal.fraction[1], nearest).scaled()
    } else {
        reciprocal.divide(a, b, nearest)
    }
}

impl Outcome<i128> {
    /// The same words, in the type of the 128-bit format.
    #[inline(always)]
    const fn scaled<I: Word, const F: u32>(self) -> Outcome<Scaled<I, F>> {
        let Self { saturated, wrapped, error } = self;
        Outcome {
            saturated: Scaled::wrap_long(saturated),
            wrapped: Scaled::wrap_long(wrapped),
            error,
        }
    }
}

impl Outcome<(i128, i128)> {
    #[inline(always)]
    fn scaled<I: Word, const F: u32>(self) -> Outcome<(Scaled<I, F>, Scaled<I, F>)> {
        let pair = |(a, b)| (Scaled::wrap_long(a), Scaled::wrap_long(b));
        Outcome { saturated: pair(self.saturated), wrapped: pair(self.wrapped), error: self.error }
    }
}
