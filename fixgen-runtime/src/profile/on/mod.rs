//! The profiler itself.
//!
//! Each number carries a [`Shadow`]: the value that the float code would have had. After an operation
//! has been carried out as usual, its function in [`wrappers`] repeats it on the shadows. [`judge`]
//! compares the two, and adds to the [`meter`] of the site, which is the caller's line and column.
//! The [`journal`] is where the command finds those afterwards.

#[cfg(not(any(unix, windows)))]
compile_error!(
    "`fixgen profile` records to files, which this target lacks: profile tests on your own machine, \
     by adding `--target` and the host that `rustc -vV` names"
);

#[macro_use]
mod macros;

pub(crate) mod wrappers;

mod accumulator;
mod action;
mod compare;
mod constants;
mod event;
mod journal;
mod judge;
mod layout;
mod mapping;
mod meter;
mod registry;
mod shadow;
mod special;
mod trace;
mod truth;
mod world;

pub(crate) use accumulator::Accumulator;
pub use compare::compare_by;
pub(crate) use compare::{UNORDERED, compare_as};
pub use constants::Exact;
pub(crate) use layout::has_shadowed_layout;
pub(crate) use shadow::Shadow;
pub(crate) use trace::{Ending, Trace};
pub(crate) use world::exported;
pub(crate) use wrappers::Observed;
