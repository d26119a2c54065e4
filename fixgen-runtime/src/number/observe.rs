//! The one way from a public function to an operation, on which the profiler sees it pass.

/// The outcome of an operation that user code asked for, as an [`Observed`](crate::profile::Observed).
/// In an ordinary build this is the operation and no more. A profiled one evaluates the operands twice.
///
/// - `observe!(mul(a, b))` calls `ops::mul`.
/// - `observe!(mul(a, b) = outcome)` has the outcome computed in another way.
/// - `observe!(each sum(items) by function)` is for a function of an iterator.
/// - `observe!(each sum(items) = outcome)` has its outcome computed in another way.
/// - `observe!(each_pair dot(a, b) = outcome)` is the same for the products of two slices.
macro_rules! observe {
    ($name:ident($($operand:expr),*)) => {
        record!($name($($operand),*) = $crate::number::ops::$name($($operand),*))
    };
    (each $name:ident($items:expr) by $function:ident) => {
        record!(each $name($items) by $crate::number::ops::$function)
    };
    ($($computed:tt)*) => {
        record!($($computed)*)
    };
}
