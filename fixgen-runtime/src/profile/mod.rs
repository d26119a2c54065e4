//! What `fixgen profile` builds in, with `--cfg fixgen_profile`. No other build has any of it.
//!
//! Each number carries a [`Shadow`]. After an operation has been carried out as usual, its wrapper
//! in [`ops`] repeats it on the shadows, and [`judge`] compares the two and adds to the [`tally`]
//! of the caller's line and column. The [`journal`] is where the command finds those afterwards.

#[cfg(not(any(unix, windows)))]
compile_error!(
    "`fixgen profile` records to files, which this target lacks: profile tests on your own machine, \
     by adding `--target` and the host that `rustc -vV` names"
);

pub(crate) mod ops;

mod compare;
mod constants;
mod event;
mod journal;
mod judge;
mod mapping;
mod operation;
mod shadow;
mod tally;
mod truth;

pub use compare::compare_by;
pub use constants::Exact;
pub(crate) use constants::{decimal, unrounded};
pub(crate) use shadow::Shadow;

/// Calls `compiling` while a constant is evaluated, and `running` in the program.
///
/// Stable Rust gives a `const fn` no way to record anything. So the command lets this one crate use
/// the intrinsic by which `core` does the same.
macro_rules! by_phase {
    ($arguments:expr, $compiling:expr, $running:expr) => {
        core::intrinsics::const_eval_select($arguments, $compiling, $running)
    };
}
use by_phase;
