//! Every operation that can fail, written once. Each returns an [`Outcome`](crate::outcome::Outcome),
//! from which a policy takes its result.

mod arithmetic;
mod convert;
mod division;
mod sign;
mod whole;

pub use crate::approximate::{cordic, lut};
pub use crate::divisor::{div_prepared, div_prepared_truncating};
pub use crate::math::operations::*;
pub use arithmetic::*;
pub use convert::*;
pub use division::*;
pub use sign::*;
pub use whole::*;
