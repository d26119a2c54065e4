//! Where operations meet the profiler. In an ordinary build, this is the operation and no more.

/// The outcome of an operation that user code asked for.
///
/// - `observe!(mul(a, b))` calls `ops::mul`.
/// - `observe!(mul(a, b) = outcome)` has the outcome computed in another way.
/// - `observe!(floor(x) -> value)` is for what cannot fail.
/// - `observe!(each sum(items) by function)` is for a function of an iterator.
/// - `observe!(each sum(items) = outcome)` has its outcome computed in another way.
/// - `observe!(each_pair dot(a, b) = outcome)` is the same for the products of two slices.
#[cfg(not(fixgen_profile))]
macro_rules! observe {
    ($name:ident($($operand:expr),*)) => { $crate::number::ops::$name($($operand),*) };
    ($name:ident($($operand:expr),*) = $outcome:expr) => { $outcome };
    ($name:ident($($operand:expr),*) -> $value:expr) => { $value };
    (each $name:ident($items:expr) by $function:ident) => { $crate::number::ops::$function($items) };
    (each $name:ident($items:expr) = $outcome:expr) => { $outcome };
    (each_pair $name:ident($a:expr, $b:expr) = $outcome:expr) => { $outcome };
}

/// The same, recorded. The operands are evaluated twice.
#[cfg(fixgen_profile)]
macro_rules! observe {
    ($name:ident($($operand:expr),*)) => {
        observe!($name($($operand),*) = $crate::number::ops::$name($($operand),*))
    };
    ($name:ident($($operand:expr),*) = $outcome:expr) => {
        $crate::profile::ops::$name($($operand,)* $outcome)
    };
    ($name:ident($($operand:expr),*) -> $value:expr) => {
        observe!($name($($operand),*) = $crate::kernel::Outcome::exact($value)).wrapping()
    };
    (each $name:ident($items:expr) by $function:ident) => {{
        let mut terms = $crate::profile::ops::Terms::new(stringify!($name));
        let outcome = $crate::number::ops::$function($items.inspect(|&term| terms.take(term)));
        $crate::profile::ops::$name(terms, outcome)
    }};
    (each $name:ident($items:expr) = $outcome:expr) => {{
        let mut terms = $crate::profile::ops::Terms::new(stringify!($name));
        $items.for_each(|term| terms.take(term));
        $crate::profile::ops::$name(terms, $outcome)
    }};
    (each_pair $name:ident($a:expr, $b:expr) = $outcome:expr) => {{
        let mut terms = $crate::profile::ops::Terms::new(stringify!($name));
        $a.iter().zip($b).for_each(|(&a, &b)| terms.take_product([a, b]));
        $crate::profile::ops::$name(terms, $outcome)
    }};
}

/// What `observe!` gives.
#[cfg(not(fixgen_profile))]
pub(crate) use crate::kernel::Outcome as Observed;
#[cfg(fixgen_profile)]
pub(crate) use crate::profile::ops::Observed;
