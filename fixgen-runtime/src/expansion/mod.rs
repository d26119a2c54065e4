//! What the expansion of `#[fixed]` calls.
//!
//! The macro sees no types, so each rewritten expression must also work when it turns out to be
//! about integers or a user's type, and then mean what it meant before. [`operators`] tells the
//! cases apart after monomorphisation, which leaves inference alone. Everything whose *type* depends
//! on the answer asks a [`probe`]. Both leave nothing behind in an optimised build.

#![allow(clippy::wrong_self_convention, reason = "the names are those of the methods stood in for")]

mod casts;
mod constants;
mod criteria;
mod duration;
mod fallible;
mod iterators;
mod methods;
mod operators;
mod parse_error;
mod places;
mod primitive;
mod probe;
mod refused;
mod site;
mod symbols;
mod trig;

pub use constants::{Constant, Literal};
pub use fallible::{Slot, fallible};
pub use iterators::Truncating;
#[cfg(feature = "num-traits")]
pub(crate) use operators::number;
pub use parse_error::{ParseError, is_parse_error};
pub use refused::BitTricks;
pub use site::{checked, saturating, wrapping};
pub use symbols::{Add, By, Div, Mul, Rem, Sub, TruncatingDiv, TruncatingMul};
pub use trig::{Sines, cordic_table, lut_table, missing_tables};

/// Lets any type stand where only a path can.
pub type Same<T> = T;
/// `f32`, under a name that is not rewritten.
pub type Single = f32;
/// `f64`, under a name that is not rewritten.
pub type Double = f64;

/// Makes any expression an operand, as parentheses would, but is never reported as unnecessary.
#[inline(always)]
pub const fn value<T>(value: T) -> T {
    value
}
