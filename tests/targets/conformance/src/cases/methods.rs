//! The methods, called by name.

use fixgen::{Divisor, Fixed, Q16_16, StateHash};

use super::{Cases, Operations, Word};
use crate::Inputs;
use crate::inputs::Argument;

macro_rules! operations {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        impl<I: Word, const F: u32> Operations for Fixed<I, F> {
            fn add_operations(cases: &mut Cases) {$(
                operations!(@case $constness cases, stringify!($name), |value: Self $(, $arg: $ty)*| {
                    operations!(@call value.$name $forms ($($arg),*))
                });
            )*}
        }
    };
    (@case [const] $cases:ident, $name:expr, $($call:tt)*) => { case!($cases, $name, Arithmetic, $($call)*) };
    (@case [] $cases:ident, $name:expr, $($call:tt)*) => { case!($cases, $name, Function, $($call)*) };
    (@call $value:ident.$name:ident [] $arguments:tt) => { $value.$name $arguments };
    (@call $value:ident.$name:ident [$($form:ident)+] $arguments:tt) => { ($($value.$form $arguments),+) };
}
fixgen_definitions::for_each_operation!(operations);

/// The methods that are not on the list of operations, and `Divisor`.
pub(super) fn add<I: Word, const F: u32>(cases: &mut Cases) {
    case!(cases, "next_up", Arithmetic, |x: Fixed<I, F>| x.next_up());
    case!(cases, "next_down", Arithmetic, |x: Fixed<I, F>| x.next_down());
    case!(cases, "total_cmp", Arithmetic, |x: Fixed<I, F>, y: Fixed<I, F>| x.total_cmp(&y) as i8);
    case!(cases, "classify", Arithmetic, |x: Fixed<I, F>| {
        use core::num::FpCategory::{Infinite, Normal, Zero};
        (
            [Zero, Normal, Infinite].map(|category| x.classify() == category),
            (x.is_sign_negative(), x.is_sign_positive(), x.is_infinite(), x.is_finite()),
            (x.is_nan(), x.is_subnormal(), x.is_normal()),
        )
    });
    case!(cases, "Divisor", Arithmetic, |x: Fixed<I, F>, y: Fixed<I, F>| {
        let divisor = Divisor::new(y);
        let checked = divisor.checked_divide(x).map(|quotient| (quotient, x / divisor));
        (checked, divisor.saturating_divide(x), divisor.wrapping_divide(x), divisor.get())
    });
}

/// The traits that only forward, on values too small to fail.
#[allow(clippy::op_ref, reason = "the operators on references are under test")]
pub(super) fn add_traits(cases: &mut Cases) {
    cases.select::<i32, 16>();
    case!(cases, "traits", Arithmetic, |a: i16, b: i16| {
        let (x, y) = (Q16_16::from_raw(a.into()), Q16_16::from(b as i8 | 1));
        let mut quotient = x;
        quotient /= Divisor::new(y);
        let (sum, empty): (Q16_16, Q16_16) = ([x, y].into_iter().sum(), [x; 0].iter().product());
        ([&x + &y, &x - y, x * &y, &x / &y, &x % &y, -&x, quotient, sum, empty], x < y)
    });
}
