//! The `no_std` numbers and correctly rounded functions behind `fixgen`.
//!
//! Depend on `fixgen`, which re-exports all of this beside the `#[fixed]` attribute.
#![no_std]
#![cfg_attr(fixgen_profile, feature(const_eval_select, core_intrinsics), allow(internal_features))]

#[cfg(fixgen_profile)]
extern crate std;

#[macro_use]
mod observe;

pub mod int8;
pub mod rsqrt;
#[cfg_attr(fixgen_profile, path = "profile/slice.rs")]
pub mod slice;

mod approximate;
mod constants;
mod conversions;
mod divisor;
mod error;
mod expansion;
mod fixed;
mod formats;
#[cfg_attr(fixgen_profile, allow(dead_code, reason = "only the real `slice` uses all of it"))]
mod generated;
mod integrations;
mod math;
mod methods;
mod operators;
mod ops;
mod outcome;
#[cfg(fixgen_profile)]
mod profile;
mod raw;
mod round;
#[cfg_attr(fixgen_profile, allow(dead_code, reason = "only the real `slice` uses all of it"))]
mod simd;
mod small_core;
mod state_hash;
mod text;
mod word;

#[doc(hidden)]
pub use fixgen_definitions::for_each_operation as __for_each_operation;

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
    #[cfg(fixgen_profile)]
    pub use crate::profile::{Exact, compare_by};

    /// Every operation that can fail, before a policy is applied.
    pub mod ops {
        pub use crate::ops::*;
    }
}
