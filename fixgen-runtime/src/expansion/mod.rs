//! What the expansion of `#[fixed]` calls.
//!
//! The macro sees no types, so each rewritten expression must also work when it turns out to be
//! about integers or a user's type, and then mean what it meant before. [`operators`] tells the
//! cases apart after monomorphisation, which leaves inference alone. Everything whose *type* depends
//! on the answer asks a [`probe`], and what must wait for inference to end uses [`tags`]. None of
//! them leaves anything behind in an optimised build.

#![allow(clippy::wrong_self_convention, reason = "the names are those of the methods stood in for")]

pub mod random;
pub mod tuned;

mod any_format;
mod border;
mod casts;
mod constants;
mod criteria;
mod duration;
mod exact;
mod fallible;
mod ieee;
mod iterators;
mod libm;
mod libraries;
mod methods;
mod named;
mod operators;
mod order;
mod parse_error;
mod places;
mod primitive;
mod probe;
mod puns;
mod recipes;
mod site;
mod stored;
mod symbols;
mod tags;
mod transmute;
mod trig;

pub use any_format::AnyFormat;
pub use border::Incoming;
pub use casts::{saturated_isize, saturated_usize};
pub use constants::{Constant, Literal, sign, unless_vanished, witness};
pub use exact::{InFormat, Relation, Room, Written, constant, part, summand};
pub use fallible::{Slot, fallible};
pub use ieee::{
    Epsilon, Ieee, Nan, Tolerance, bits_of_f32, bits_of_f64, bits_of_unknown, keeps_double,
};
pub use iterators::Truncating;
pub use libraries::{candidate, convert};
pub use named::{ask, folded, is_standard, term};
#[cfg(feature = "num-traits")]
pub(crate) use operators::number;
pub use order::{order, sides};
pub use parse_error::{ParseError, is_parse_error};
pub use puns::{pointer_pun, pun, punning, realigned};
pub use site::{CorrectRounding, checked, saturating, wrapping};
pub use stored::{Converts, DoesNotConvert, Either};
pub use symbols::{Add, By, Div, Fused, Mul, Neg, Rem, Sub, TruncatingDiv, TruncatingMul};
pub use trig::{Sines, cordic_table, lut_table, missing_tables};

/// Never called. A function of the user's is compared with the one here that has its name.
pub mod reference {
    pub use ::libm;
}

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
