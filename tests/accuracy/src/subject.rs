//! The operations under test, by format and name.

use fixgen_definitions::OPERATIONS;
use fixgen_runtime::__private::{Outcome, ops};
use fixgen_runtime::{Divisor, Fixed, Raw};

use crate::{Arguments, Format, Results};

/// One operation in one format.
pub type Call = fn(Arguments) -> Results;

/// A format and its operations.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The format.
    pub format: Format,
    /// Finds an operation by its name.
    pub operation: fn(&str) -> Call,
}

impl Subject {
    /// The subject for `Fixed<I, F>`.
    pub fn of<I: Raw + TryFrom<i64>, const F: u32>() -> Self {
        Self { format: Format::of_width(Fixed::<I, F>::BITS, F), operation: operation::<I, F> }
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

/// The operations that the attribute uses for `*` and `/`, which have no row in the list.
const VARIANTS: [&str; 4] =
    ["mul_truncating", "div_truncating", "div_prepared", "div_prepared_truncating"];

/// The name of each operation, with its number of arguments.
pub fn arities() -> impl Iterator<Item = (&'static str, usize)> {
    let listed = OPERATIONS.iter().map(|row| (row.name, 1 + row.arguments.len()));
    listed.chain(VARIANTS.map(|name| (name, 2)))
}

macro_rules! listed {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        /// The row called `name`, if it has one result.
        fn listed<I: Raw + TryFrom<i64>, const F: u32>(name: &str) -> Option<Call> {
            match name {
                $(stringify!($name) => listed!(@call $name $arguments -> $out),)*
                _ => None,
            }
        }
    };
    (@call $name:ident($($arg:ident: $ty:tt),*) -> Self) => {
        Some(|[x, $($arg,)* ..]| results(ops::$name(number::<I, F>(x) $(, listed!(@argument $arg: $ty))*)))
    };
    (@call $name:ident $arguments:tt -> $pair:tt) => { None };
    (@argument $arg:ident: Self) => { number($arg) };
    (@argument $arg:ident: $integer:ty) => { $arg as $integer };
}
fixgen_definitions::for_each_operation!(listed);

fn operation<I: Raw + TryFrom<i64>, const F: u32>(name: &str) -> Call {
    match name {
        "mul_truncating" => {
            |[a, b, _]| results(ops::mul_truncating::<I, F, _>(number(a), number(b)))
        }
        "div_truncating" => {
            |[a, b, _]| results(ops::div_truncating::<I, F, _>(number(a), number(b)))
        }
        "div_prepared" => {
            |[a, b, _]| results(ops::div_prepared::<I, F, _>(number(a), &Divisor::new(number(b))))
        }
        "div_prepared_truncating" => |[a, b, _]| {
            results(ops::div_prepared_truncating::<I, F, _>(number(a), &Divisor::new(number(b))))
        },
        _ => listed::<I, F>(name).unwrap_or_else(|| panic!("no operation is named {name}")),
    }
}
