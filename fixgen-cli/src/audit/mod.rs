//! Finds the float operations that annotated code can reach, in the compiled program.
//!
//! 1. [`build`] runs `cargo check` with this program as rustc's [`wrapper`]. For each crate, that
//!    keeps a `summary`: its `code`, read from LLVM's `ir`, and the `notes` of the attribute.
//! 2. `program` links the summaries, less the `branches` that the types rule out.
//! 3. `graph` turns each step into an edge or a hazard. It asks `regions` whether the step is
//!    annotated, `owners` whose code it is, and `dispatch` where an indirect call may go.
//! 4. `search` finds the shortest ways from annotated code to each hazard.
//! 5. The [`Report`] puts those into words, for the [`terminal`] and as [`json`].

pub mod build;
pub mod json;
pub mod terminal;
pub mod wrapper;

mod branches;
mod code;
mod constants;
mod dispatch;
mod finding;
mod graph;
mod ir;
mod names;
mod notes;
mod owners;
mod program;
mod regions;
mod report;
mod search;
mod summary;

pub use report::Report;
