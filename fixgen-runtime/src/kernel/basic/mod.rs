//! Every operation that can fail, written once. Each returns an [`Outcome`](crate::kernel::Outcome),
//! from which a policy takes its result.

mod arithmetic;
mod convert;
mod division;
mod sign;
mod whole;

pub use arithmetic::*;
pub use convert::*;
pub use division::*;
pub use sign::*;
pub use whole::*;
