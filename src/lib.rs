//! Turns float code into deterministic fixed point.
#![no_std]

#[doc(inline)]
pub use fixgen_runtime::*;
