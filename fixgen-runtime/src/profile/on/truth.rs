//! Each operation on shadows, by the formula in its row, and the helpers of those formulas.

use core::f64::consts::{FRAC_PI_2, TAU};

macro_rules! formula {
    ($constness:tt $name:ident $arguments:tt {}) => {};
    ([$($constness:tt)?] $name:ident($($arg:ident)*) { $family:expr, |$x:ident| $formula:expr }) => {
        #[inline]
        pub(super) $($constness)? fn $name($x: f64, $($arg: f64),*) -> f64 {
            $formula
        }
    };
}

macro_rules! formulas {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {$(
        formula!($constness $name($($arg)*) $shadow);
    )*};
}
fixgen_definitions::for_each_operation!(formulas);

/// The sine of so many quarter turns. Whole quarters are taken off exactly, so that the result is
/// exactly zero at each half turn.
#[inline]
fn sin_of_quarters(quarters: f64) -> f64 {
    match quarters.rem_euclid(4.0) {
        quarters @ ..1.0 => (quarters * FRAC_PI_2).sin(),
        quarters @ ..3.0 => ((2.0 - quarters) * FRAC_PI_2).sin(),
        quarters => ((quarters / 4.0 - 1.0) * TAU).sin(),
    }
}

/// `f64::sqrt`, in a constant too.
#[inline]
const fn const_sqrt(x: f64) -> f64 {
    by_phase!((x,), newton_sqrt, f64::sqrt)
}

/// Newton's method, started above the root. Each step is lower, until the root is reached.
const fn newton_sqrt(x: f64) -> f64 {
    let mut root = if x > 0.0 { x.max(1.0) } else { return 0.0 };
    while root.midpoint(x / root) < root {
        root = root.midpoint(x / root);
    }
    root
}
