//! Every operation on [`Fixed`](crate::Fixed), before a policy takes its result from the outcome.

pub use super::divisor::{div_prepared, div_prepared_truncating};
pub use crate::kernel::approximate::{cordic, lut};
pub use crate::kernel::basic::*;
pub use crate::kernel::math::operations::*;
