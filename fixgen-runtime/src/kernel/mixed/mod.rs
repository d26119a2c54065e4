//! Kernels whose operands and result each have a format of their own.
//!
//! They take plain integers, and the formats as values. Those are constants wherever a kernel is
//! called, so inlining leaves only the path that they select.

pub(crate) mod function;

mod operand;
mod product;
mod quotient;
mod rescale;
mod root;
mod sum;

pub use function::{ln, log2, log10};
pub use operand::{Operand, Target};
pub use product::*;
pub use quotient::quotient;
pub use rescale::{in_i32, in_i64, in_i128};
pub use root::root;
pub use sum::remainder;
pub(crate) use sum::{order, sum};
