//! The formats that stand in for floats: `Xm_n` with its special values, and 64.64.

use core::ops::{Add, Div, Mul, Neg, Rem, Sub};

use fixgen::kind::{Extended, Kind};
use fixgen::{
    Divisor, Fixed, NumberExt, Q1_63, Q16_16, Q64_0, Q64_64, StateHash, Word, X16_16, X32_32,
    X64_64, fixed,
};

use super::{Cases, conversions, text};
use crate::Inputs;
use crate::inputs::Sampler;
use crate::operands::{Operand, Operands, any_format_of};

/// The samples of a quick operation, and of a function.
const MANY: usize = 400;
const FEW: usize = 40;

/// The cases from the runtime's list of operations, whose argument types are written with `Self`.
trait Operations {
    fn add_operations(cases: &mut Cases);
}

macro_rules! operations {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        impl Operations for Q64_64 {
            fn add_operations(cases: &mut Cases) {$(
                operand_case!(cases, crate::Format::LONG, stringify!($name), operations!(@samples $constness),
                    |value: Self $(, $arg: $ty)*| operations!(@policies value.$name $forms ($($arg),*)));
            )*}
        }

        impl<I: Word + Operand, const F: u32> Operations for Fixed<I, F, Extended> {
            fn add_operations(cases: &mut Cases) {$(
                operand_case!(cases, any_format_of::<I, F, Extended>(), stringify!($name), operations!(@samples $constness),
                    |value: Self $(, $arg: $ty)*| operations!(@plain value.$name($($arg),*)));
            )*}
        }
    };
    (@samples [const]) => { MANY };
    (@samples []) => { FEW };
    (@policies $value:ident.$name:ident [] $arguments:tt) => { $value.$name $arguments };
    (@policies $value:ident.$name:ident [$($form:ident)+] $arguments:tt) => { ($($value.$form $arguments),+) };
    // Bounds that are out of order panic, as a float's do.
    (@plain $value:ident.clamp($min:ident, $max:ident)) => { ($min <= $max).then(|| $value.clamp($min, $max)) };
    (@plain $value:ident.$name:ident $arguments:tt) => { $value.$name $arguments };
}
fixgen_definitions::for_each_operation!(operations);

pub(super) fn add(cases: &mut Cases) {
    macro_rules! each {
        ($($number:ident $($policy:ident)?),*) => {$({
            // A function for each keeps the stack of a debug build small.
            fn add(cases: &mut Cases) {
                #[fixed($number $(, $policy)?)]
                fn rounded(x: f64, y: f64) -> [f64; 6] {
                    let (whole, folded) = (x as i64, [x, y, 1.5]);
                    let angle = x * 0.7 + core::f64::consts::PI / 18.0;
                    [angle, x / -0.3, whole as f64, folded.iter().sum(), folded.iter().product(), x % y]
                }
                #[fixed($number $(, $policy)?, rounding = truncate)]
                fn truncated(x: f64, y: f64) -> [f64; 3] {
                    [x * y, x / y, x / -0.3]
                }
                let format = format_of($number::ZERO);
                cases.format = format;
                $number::add_operations(cases);
                add_others(cases, $number::ZERO);
                operand_case!(cases, format_of($number::ZERO), "fixed::expressions", MANY, |x: $number, y: $number| {
                    (rounded(x, y), truncated(x, y))
                });
            }
            add(cases);
        })*};
    }
    each!(Q64_64 saturating, X16_16, X32_32, X64_64);

    cases.format = crate::Format::LONG;
    conversions::add_constructors::<i128, 64>(cases);
    operand_case!(cases, crate::Format::LONG, "Divisor", MANY, |x: Q64_64, y: Q64_64| {
        let divisor = Divisor::new(y);
        (divisor.checked_divide(x), divisor.saturating_divide(x), divisor.wrapping_divide(x))
    });
}

fn format_of<I: Word, const F: u32, K: Kind>(_: Fixed<I, F, K>) -> crate::Format {
    any_format_of::<I, F, K>()
}

/// What is not on the list of operations.
fn add_others<I: Word + Operand, const F: u32, K: Kind>(cases: &mut Cases, _: Fixed<I, F, K>)
where
    Fixed<I, F, K>: PartialOrd,
{
    macro_rules! case {
        ($name:literal, |$($arg:ident),*| $result:expr) => {
            operand_case!(cases, any_format_of::<I, F, K>(), $name, MANY, |$($arg: Fixed<I, F, K>),*| $result)
        };
    }
    case!("neighbours", |x| (x.next_up(), x.next_down()));
    case!("compare", |x, y| {
        (
            x.total_cmp(&y) as i8,
            x.partial_cmp(&y).map(|order| order as i8),
            [x == y, x < y, x <= y, x > y, x >= y],
        )
    });
    case!("classify", |x| {
        use core::num::FpCategory::{Infinite, Nan, Normal, Zero};
        (
            [Zero, Normal, Infinite, Nan].map(|category| x.classify() == category),
            (x.is_sign_negative(), x.is_sign_positive(), x.is_infinite(), x.is_finite()),
            (x.is_nan(), x.is_subnormal(), x.is_normal()),
        )
    });
    case!("to_int", |x| x.to_int());
    // The bits of a NaN are not portable.
    case!("to_floats", |x| (!x.to_f64().is_nan())
        .then(|| (x.to_f32().to_bits(), x.to_f64().to_bits())));
    macro_rules! into_each {
        ($x:ident: $($format:ty)*) => {($((
            $x.checked_to_format::<$format>(),
            $x.saturating_to_format::<$format>(),
            $x.wrapping_to_format::<$format>(),
        )),*)};
    }
    case!("to_format", |x| into_each!(x: Q16_16 Q64_0 Q1_63 Q64_64 X16_16 X64_64));
    if K::IS_EXTENDED {
        cases.add("constructors", Inputs::Count(300), |[seed, ..], hasher| {
            let mut sampler = Sampler::new(any_format_of::<I, F, K>(), seed);
            let (whole, float) = (conversions::integer(&mut sampler), sampler.float());
            let numbers: [Fixed<I, F, K>; 3] =
                [Fixed::from_int(whole), Fixed::from_f64(float), Fixed::from_f32(float as f32)];
            numbers.hash_into(hasher);
        });
    }
    conversions::add_constants::<I, F, K>(cases);
    text::add::<I, F, K>(cases);
}
