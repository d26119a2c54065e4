//! The second floor: the kernels, which compute every result.
//!
//! A kernel takes raw words with their format, as [`Scaled`], and gives an [`Outcome`] in steps of
//! that format. It knows no number type, applies no policy and records nothing.

#[macro_use]
pub(crate) mod any_width;
pub(crate) mod approximate;
pub(crate) mod exact;
pub(crate) mod extended;
pub(crate) mod generated;
pub(crate) mod long;
pub(crate) mod mixed;
pub mod rsqrt;

mod basic;
mod error;
mod math;
mod message;
mod outcome;
mod reformat;
mod scaled;

pub(crate) use basic::*;
pub use error::{Error, ErrorKind};
pub(crate) use math::*;
pub(crate) use message::Message;
pub use outcome::Outcome;
pub(crate) use reformat::reformat;
pub(crate) use scaled::Scaled;
