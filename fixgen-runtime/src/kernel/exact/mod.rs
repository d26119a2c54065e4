//! Values that are held exactly over several operations, and rounded once at the end.

mod ratio;
mod special;
mod total;

pub(crate) use ratio::{Ratio, Rounding};
pub(crate) use special::Special;
pub(crate) use total::Total;
