//! 64.64, whose raw values are too long for the rest of the suite.

#[cfg(feature = "mpfr")]
pub mod hard;
pub mod inputs;
pub mod reference;

use fixgen_runtime::__private::{Outcome, ops};
use fixgen_runtime::{Divisor, Q64_64};

use crate::Results;

/// The raw arguments of an operation. Those that it does not take are ignored.
pub type Arguments = [i128; 3];

/// The raw value of 1.
pub const ONE: i128 = 1 << 64;

/// The raw results in `outcome`.
pub fn results(outcome: Outcome<Q64_64>) -> Results<i128> {
    let (saturating, wrapping) = (outcome.saturating().to_raw(), outcome.wrapping().to_raw());
    Results { fails: outcome.option().is_none(), saturating, wrapping }
}

macro_rules! listed {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        /// The operation called `name`, which has one result.
        pub fn operation(name: &str) -> fn(Arguments) -> Results<i128> {
            match name {
                $(stringify!($name) => listed!(@call $name $arguments -> $out),)*
                "mul_truncating" => listed!(@call mul_truncating(b: Self) -> Self),
                "div_truncating" => listed!(@call div_truncating(b: Self) -> Self),
                "div_prepared" => listed!(@call div_prepared(b: Divisor) -> Self),
                "div_prepared_truncating" => listed!(@call div_prepared_truncating(b: Divisor) -> Self),
                _ => panic!("no operation is named {name}"),
            }
        }
    };
    (@call $name:ident($($arg:ident: $ty:tt),*) -> Self) => {
        |[x, $($arg,)* ..]| results(ops::$name(Q64_64::from_raw(x) $(, listed!(@argument $arg: $ty))*))
    };
    (@call $name:ident $arguments:tt -> $pair:tt) => { panic!("{} has two results", stringify!($name)) };
    (@argument $arg:ident: Self) => { Q64_64::from_raw($arg) };
    (@argument $arg:ident: Divisor) => { &Divisor::new(Q64_64::from_raw($arg)) };
    (@argument $arg:ident: $integer:ty) => { $arg as $integer };
}
fixgen_definitions::for_each_operation!(listed);
