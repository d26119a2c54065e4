//! The number types. Each method hands raw words to a kernel, and applies a policy to the outcome.

#[macro_use]
mod observe;

pub(crate) mod formats;
pub mod mixed;
#[macro_use]
pub(crate) mod ops;

mod accumulator;
mod classify;
mod constants;
mod conversions;
mod divisor;
mod fixed;
mod methods;
mod operators;
mod outcome;
mod state_hash;
mod text;

pub use accumulator::Accumulator;
pub(crate) use accumulator::order_of_tokens;
pub(crate) use conversions::{to_f32, to_f64, toward_zero};
pub use divisor::{Divisor, div_prepared, div_prepared_truncating};
pub use fixed::Fixed;
pub use methods::{ExtensionInScope, FixedExt, NumberExt};
pub use state_hash::{StateHash, StateHasher};
pub use text::ParseFixedError;

// Defined below, since the profiler needs them, but named from here by the floors above.
pub(crate) use crate::profile::Observed;
pub use crate::word::FixedPoint;
