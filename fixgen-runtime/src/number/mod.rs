//! The number types: what users call, built on the kernels.

#[macro_use]
mod observe;

pub(crate) mod formats;
pub(crate) mod ops;

mod constants;
mod conversions;
mod divisor;
mod fixed;
mod methods;
mod operators;
mod state_hash;
mod text;

pub use divisor::Divisor;
pub use fixed::{Fixed, FixedPoint};
pub use methods::FixedExt;
pub(crate) use observe::Observed;
pub use state_hash::{StateHash, StateHasher};
pub use text::ParseFixedError;
