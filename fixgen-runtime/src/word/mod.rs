//! The first floor: words and rounding. It computes on plain integers, with the
//! instructions that suit the target.

pub mod kind;
pub(crate) mod round;
pub(crate) mod small_core;

mod long;
mod multiword;
mod natural;
mod primitive;
mod raw;

pub(crate) use kind::{Extended, Finite, Kind};
pub(crate) use long::{Normalized, U256, halves, joined, rough_mul_high_128};
pub(crate) use multiword::*;
pub(crate) use natural::{Natural, Quotient};
pub use primitive::{Primitive, compare};
pub(crate) use primitive::{bits, is_nan, with_bits, with_integer};
pub use raw::{FixedPoint, IsFixed, Number, Raw, Value, Word};
pub(crate) use raw::{Storage, format_of, lengthen, narrow, shorten, widen};
pub(crate) use small_core::mul_low_64;
