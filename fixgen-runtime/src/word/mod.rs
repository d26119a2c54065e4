//! The first floor: words and rounding. It knows integers, and nothing of formats.

pub(crate) mod round;
pub(crate) mod small_core;

mod multiword;
mod raw;

pub(crate) use multiword::*;
pub use raw::{Raw, Value};
pub(crate) use raw::{narrow, widen};
