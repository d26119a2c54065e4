//! Float routines under `#[fixed(auto)]`.
//!
//! `fixgen-tuning.toml` is the golden file of version 1, so never tune it again, nor change a routine. The
//! conformance suite freezes the bits that it defines.
#![no_std]
#![allow(missing_docs, reason = "the routines are a test's input")]

use fixgen::fixed;

mod signals;

include!("routines.rs");

pub use signals::Signals;
