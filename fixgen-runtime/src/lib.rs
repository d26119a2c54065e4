//! The `no_std` numbers and correctly rounded functions behind `fixgen`.
//!
//! Depend on `fixgen`, which re-exports all of this beside the `#[fixed]` attribute.
#![no_std]
#![cfg_attr(fixgen_profile, feature(const_eval_select, core_intrinsics), allow(internal_features))]

#[cfg(any(fixgen_profile, fixgen_tune))]
extern crate std;

// The floors, from the lowest up. Each imports only from those before it.

mod word;

mod kernel;

#[macro_use]
mod profile;

#[macro_use]
mod number;

pub mod slice;

mod expansion;

mod integrations;

pub use kernel::{Error, ErrorKind, rsqrt};
pub use number::formats::*;
pub use number::mixed::{self, Shifted};
pub use number::{
    Accumulator, Divisor, Fixed, FixedExt, FixedPoint, NumberExt, ParseFixedError, StateHash,
    StateHasher,
};
pub use word::{Number, Raw, Word, kind};

/// What the expansion of `#[fixed]` calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::expansion::*;
    pub use crate::kernel::Outcome;
    #[cfg(fixgen_profile)]
    pub use crate::profile::{Exact, compare_by};
    pub use crate::word::compare;

    /// Every operation, before a policy is applied.
    pub mod ops {
        pub use crate::number::ops::*;
        pub use crate::number::{div_prepared, div_prepared_truncating};
    }

    /// The multiplications of small cores, for `fixgen-int8`.
    pub mod small_core {
        pub use crate::word::small_core::arm::{HAS_DUAL_MULTIPLY, product_32};
        pub use crate::word::small_core::byte_products::*;
    }

    /// The vector layer, for `fixgen-int8` and for tests that force a backend.
    pub mod simd {
        pub use crate::slice::forms::{InPlaceOn, SliceOn};
        pub use crate::slice::operands::same_length;
        pub use crate::slice::simd::*;
    }
}
