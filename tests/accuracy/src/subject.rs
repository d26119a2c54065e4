//! The operations under test, by format and name.

use fixgen_runtime::__private::{Outcome, ops};
use fixgen_runtime::{Divisor, Fixed, Raw};

use crate::{Arguments, Format, Results};

/// One operation in one format.
pub type Operation = fn(Arguments) -> Results;

/// A format and its operations.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The format.
    pub format: Format,
    /// Finds an operation by its name.
    pub operation: fn(&str) -> Operation,
}

impl Subject {
    /// The subject for `Fixed<I, F>`.
    pub fn of<I: Raw + TryFrom<i64>, const F: u32>() -> Self {
        Self { format: Format { bits: Fixed::<I, F>::BITS, frac: F }, operation: operation::<I, F> }
    }

    /// Every format of 8 and 16 bits, and of the wider ones those at which a kernel changes its
    /// method, with the ends and the popular ones.
    pub fn all() -> Vec<Self> {
        macro_rules! formats {
            ($($raw:ty: $($frac:literal)*;)*) => { vec![$($(Self::of::<$raw, $frac>()),*),*] };
        }
        formats! {
            i8: 0 1 2 3 4 5 6 7;
            i16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
            i32: 0 1 8 16 17 19 20 21 22 24 29 30 31;
            i64: 0 1 16 21 22 32 34 35 41 42 48 55 57 61 62 63;
        }
    }
}

/// The number with the raw value `raw`.
pub fn number<I: Raw + TryFrom<i64>, const F: u32>(raw: i64) -> Fixed<I, F> {
    Fixed::from_raw(I::try_from(raw).ok().expect("the format holds the raw value"))
}

/// The raw results in `outcome`.
pub fn results<I: Raw, const F: u32>(outcome: Outcome<Fixed<I, F>>) -> Results {
    let (saturating, wrapping) =
        (outcome.saturating().to_raw().into(), outcome.wrapping().to_raw().into());
    Results { fails: outcome.option().is_none(), saturating, wrapping }
}

fn operation<I: Raw + TryFrom<i64>, const F: u32>(name: &str) -> Operation {
    macro_rules! table {
        ({ $($arguments:tt $($name:ident)*;)* } infallible: $($plain_arguments:tt $($plain:ident)*;)*) => {
            match name {
                $($(stringify!($name) => table!(@call $arguments ops::$name),)*)*
                $($(stringify!($plain) => table!(@call $plain_arguments Fixed::$plain => Outcome::exact),)*)*
                "powi" => |[x, n, _]| results(ops::powi(number::<I, F>(x), n as i32)),
                "div_prepared" => |[a, b, _]| results(ops::div_prepared(number::<I, F>(a), &Divisor::new(number(b)))),
                "div_prepared_truncating" => {
                    |[a, b, _]| results(ops::div_prepared_truncating(number::<I, F>(a), &Divisor::new(number(b))))
                }
                _ => panic!("no operation is named {name}"),
            }
        };
        (@call [$($index:tt)*] $function:path $(=> $wrap:path)?) => {
            |arguments| results($($wrap)?($function($(number::<I, F>(arguments[$index])),*)))
        };
    }
    table! {
        {
            [0] neg abs signum ceil round round_ties_even recip sqrt rsqrt fast_rsqrt cbrt to_degrees
                to_radians sin cos sin_turns cos_turns tan asin acos atan exp exp2 exp_m1 ln ln_1p log2
                log10 sinh cosh tanh asinh acosh atanh;
            [0 1] add sub mul div rem mul_truncating div_truncating div_euclid rem_euclid copysign atan2
                hypot log powf;
            [0 1 2] mul_add lerp clamp;
        }
        infallible:
        [0] floor trunc fract;
        [0 1] min max midpoint;
    }
}
