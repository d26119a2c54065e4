//! The number types. Each method hands raw words to a kernel, and applies a policy to the outcome.

#[macro_use]
mod observe;

pub(crate) mod formats;
#[macro_use]
pub(crate) mod ops;

mod constants;
mod conversions;
mod divisor;
mod fixed;
mod methods;
mod operators;
mod outcome;
mod state_hash;
mod text;

pub use divisor::Divisor;
pub use fixed::Fixed;
pub use methods::{ExtensionInScope, FixedExt};
pub use state_hash::{StateHash, StateHasher};
pub use text::ParseFixedError;

// Defined below, since the profiler needs them, but named from here by the floors above.
pub(crate) use crate::profile::Observed;
pub use crate::word::FixedPoint;
