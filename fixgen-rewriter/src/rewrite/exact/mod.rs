//! Expressions that are rounded once: a chain of `*` and `/` with a constant that the format does not
//! hold, and the shapes of `fused`. `docs/fused.md` defines both, and their bits are frozen.
//!
//! Such an expression is written as *parts*, which the runtime's `expansion/exact` explains.

mod chains;
mod constants;
mod iterators;
mod parts;
mod shapes;
mod wholes;

pub(super) use parts::Part;
pub(super) use wholes::Update;
