//! Slice functions against the scalar operations, on every backend that this machine has.

/// Calls a function of `slice` on a [`backends::Tested`] backend.
macro_rules! on {
    ($backend:expr, in_place::$name:ident $arguments:tt) => {
        match $backend {
            best if best.is_best() => fixgen::slice::in_place::$name $arguments,
            other => fixgen::__private::simd::InPlaceOn(other).$name $arguments,
        }
    };
    ($backend:expr, $name:ident $arguments:tt) => {
        match $backend {
            best if best.is_best() => fixgen::slice::$name $arguments,
            other => fixgen::__private::simd::SliceOn(other).$name $arguments,
        }
    };
}

mod backends;
mod dispatch;
mod elementwise;
mod extended;
mod failures;
mod inference;
mod inputs;
mod nan;
mod reductions;
mod sweeps;
