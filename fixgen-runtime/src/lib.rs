//! The `no_std` numbers and correctly rounded functions behind `fixgen`.
//!
//! Depend on `fixgen`, which re-exports all of this beside the `#[fixed]` attribute.
#![no_std]

#[macro_use]
mod operations;

pub mod int8;
pub mod rsqrt;
pub mod slice;

mod approximate;
mod constants;
mod conversions;
mod divisor;
mod error;
mod expansion;
mod fixed;
mod formats;
mod generated;
mod integrations;
mod math;
mod methods;
mod operators;
mod ops;
mod outcome;
mod raw;
mod round;
mod simd;
mod small_core;
mod state_hash;
mod text;
mod word;

pub use divisor::Divisor;
pub use error::{Error, ErrorKind};
pub use fixed::{Fixed, FixedPoint};
pub use formats::*;
pub use methods::FixedExt;
pub use raw::Raw;
pub use state_hash::{StateHash, StateHasher};
pub use text::ParseFixedError;

/// What the expansion of `#[fixed]` calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::expansion::*;
    pub use crate::outcome::Outcome;

    /// Every operation that can fail, before a policy is applied.
    pub mod ops {
        pub use crate::ops::*;
    }
}
