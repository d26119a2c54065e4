//! Float code under `#[fixed]`, with each of its arguments.

use core::time::Duration;

use fixgen::{
    Error, ErrorKind, FixedExt, Q1_15, Q1_31, Q1_63, Q4_4, Q8_8, Q8_24, Q16_16, Q32_32, Q48_16,
    StateHash, fixed,
};

use super::Cases;
use crate::inputs::{Argument, Sampler};
use crate::{Format, Inputs};

/// Adds a case that evaluates float code under all four policies. It is `checked` only where
/// `fallible` succeeds, as a board cannot catch a panic.
macro_rules! policies {
    ($cases:ident, $format:ident [$($option:tt)*], $name:expr, $kind:ident,
     |$($arg:ident: $ty:ty),*| -> $out:ty { $($body:tt)* }) => {{
        #[fixed($format $($option)*)]
        fn checked($($arg: $ty),*) -> $out { $($body)* }
        #[fixed($format, saturating $($option)*)]
        fn saturating($($arg: $ty),*) -> $out { $($body)* }
        #[fixed($format, wrapping $($option)*)]
        fn wrapping($($arg: $ty),*) -> $out { $($body)* }
        #[fixed($format, fallible $($option)*)]
        fn fallible($($arg: $ty),*) -> Result<$out, Error> { Ok($($body)*) }

        $cases.format = Format::of_width($format::BITS, $format::FRAC_BITS);
        case!($cases, $name, $kind, |$($arg: _),*| {
            let result = fallible($($arg),*);
            let plain = result.ok().map(|value| (value, checked($($arg),*)));
            (plain, result.err().map(cause), saturating($($arg),*), wrapping($($arg),*))
        });
    }};
}

fn cause(error: Error) -> Option<usize> {
    let kinds = [ErrorKind::Overflow, ErrorKind::DivisionByZero, ErrorKind::Domain];
    kinds.iter().position(|&kind| kind == error.kind())
}

/// What `rounding` changes.
macro_rules! products {
    ($cases:ident, $format:ident $options:tt, $label:literal) => {
        products!(@each $cases, $format $options, $label:
            "mul" |x, y| { x * y }
            "div" |x, y| { x / y }
            "div_by_literal" |x| { x / -0.3 }
            "product" |x, y, z| { [x, y, z].iter().product::<f32>() }
        );
    };
    (@each $cases:ident, $format:ident $options:tt, $label:literal: $($name:literal |$($arg:ident),*| $body:tt)*) => {$(
        policies!($cases, $format $options, concat!($label, "::", $name), Arithmetic, |$($arg: f32),*| -> f32 $body);
    )*};
}

/// The other operators, literals and casts.
macro_rules! expressions {
    ($cases:ident, $format:ident $options:tt, $label:literal) => {
        products!($cases, $format $options, $label);
        products!(@each $cases, $format $options, $label:
            "add" |x, y| { x + y }
            "sub" |x, y| { x - y }
            "rem" |x, y| { x % y }
            "neg" |x| { -x }
            "sum" |x, y, z| { [x, y, z].iter().sum::<f32>() }
            "literals" |x| { x * 0.7 + core::f32::consts::PI / 18.0 }
            "assignments" |x, y, z| { { let mut x = x; x *= y; x += z; x /= y; x -= y; x %= z; x } }
        );
        policies!($cases, $format $options, concat!($label, "::from_integer"), Arithmetic, |n: i64, m: i8| -> (f32, f32) {
            (n as f32, m as u8 as f32)
        });
        policies!($cases, $format $options, concat!($label, "::to_integer"), Arithmetic, |x: f32| -> (i8, u8, i32, u32, i64, u128) {
            (x as i8, x as u8, x as i32, x as u32, x as i64, x as u128)
        });

        #[fixed($format, saturating)]
        fn durations(x: f32, nanos: u64) -> ([u128; 3], f32, f32) {
            let (time, tick) = (Duration::from_nanos(nanos), Duration::from_millis(17));
            let times = [Duration::from_secs_f32(x), time.mul_f32(x), time.div_f32(x)];
            (times.map(|time| time.as_nanos()), time.as_secs_f32(), time.div_duration_f32(tick))
        }
        $cases.add(concat!($label, "::Duration"), Inputs::Count(128), |[seed, ..], hasher| {
            let mut sampler = Sampler::new(Format::of_width($format::BITS, $format::FRAC_BITS), seed);
            durations(sampler.number(), sampler.bits() >> (seed % 64)).hash_into(hasher);
        });
    };
}

/// What `trig` changes.
macro_rules! trig {
    ($cases:ident, $format:ident $options:tt, $label:literal) => {
        trig!(@each $cases, $format $options, $label:
            sin() f32, cos() f32, sin_cos() (f32, f32), sin_turns() f32, cos_turns() f32, atan() f32, atan2(y) f32
        );
    };
    (@each $cases:ident, $format:ident $options:tt, $label:literal: $($name:ident($($arg:ident)?) $out:ty),*) => {$(
        policies!($cases, $format $options, concat!($label, "::", stringify!($name)), Arithmetic,
            |x: f32 $(, $arg: f32)?| -> $out { x.$name($($arg)?) });
    )*};
}

/// Every method of the runtime's list. The attribute only routes these, so one format is enough.
macro_rules! methods {
    ($(
        $(#[$doc:meta])* $kind:ident $constness:tt $name:ident($($arg:ident: $ty:ident),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        fn add_methods(cases: &mut Cases) {
            $(methods!(@case $kind cases $name($($arg: $ty),*) -> $out);)*
        }
    };
    (@case operator $($entry:tt)*) => {};
    (@case $kind:ident $cases:ident $name:ident($($arg:ident: $ty:ident),*) -> $out:tt) => {
        policies!($cases, Q16_16 [], concat!("fixed::", stringify!($name)), Function,
            |value: f32 $(, $arg: methods!(@type $ty))*| -> methods!(@type $out) { value.$name($($arg),*) })
    };
    (@type Self) => { Q16_16 };
    (@type (Self, Self)) => { (Q16_16, Q16_16) };
    (@type $other:ty) => { $other };
}
fixgen_definitions::for_each_operation!(methods);

pub(super) fn add(cases: &mut Cases) {
    macro_rules! each {
        ($group:ident $options:tt $label:literal in $($format:ident)*) => {$({
            // A function for each keeps the stack of a debug build small.
            fn add(cases: &mut Cases) {
                $group!(cases, $format $options, $label);
            }
            add(cases);
        })*};
    }
    add_methods(cases);
    each!(expressions [] "fixed" in Q4_4 Q1_15 Q16_16 Q32_32);
    each!(products [, rounding = truncate] "truncate" in Q4_4 Q8_8 Q1_15 Q16_16 Q8_24 Q1_31 Q48_16 Q32_32 Q1_63);
    each!(trig [, trig = lut] "lut" in Q4_4 Q1_15 Q16_16 Q8_24 Q32_32 Q1_63);
    each!(trig [, trig = cordic] "cordic" in Q4_4 Q1_15 Q16_16 Q8_24 Q32_32 Q1_63);
    each!(trig [, trig = lut, tables = crate::generated::tables_q16_16] "own_lut" in Q16_16);
    each!(trig [, trig = lut, tables = crate::generated::tables_q32_32] "own_lut" in Q32_32);
    each!(trig [, trig = cordic, tables = crate::generated::tables_q16_16] "own_cordic" in Q16_16);
    each!(trig [, trig = cordic, tables = crate::generated::tables_q32_32] "own_cordic" in Q32_32);
}
