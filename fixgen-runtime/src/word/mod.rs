//! The first floor: words and rounding. It computes on plain integers, with the
//! instructions that suit the target.

pub(crate) mod round;
pub(crate) mod small_core;

mod multiword;
mod primitive;
mod raw;

pub(crate) use multiword::*;
pub use primitive::{Primitive, compare};
pub(crate) use primitive::{bits, with_integer};
pub use raw::{FixedPoint, Raw, Value};
pub(crate) use raw::{narrow, widen};
pub(crate) use small_core::mul_low_64;
