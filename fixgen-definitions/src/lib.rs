//! What the crates of `fixgen` must agree on. It may change in any release: depend on `fixgen`.
//!
//! The runtime, the rewriter, the generator and the command all build on this crate, so it depends
//! on nothing and computes no result.
#![no_std]

pub mod audit;
pub mod records;
pub mod tuning;

mod format;
mod operations;

pub use format::Format;
pub use operations::{OPERATIONS, Operation, Reach};
