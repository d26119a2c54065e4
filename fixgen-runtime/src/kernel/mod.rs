//! The second floor: the kernels, which compute every result.

pub(crate) mod approximate;
pub(crate) mod basic;
pub(crate) mod generated;
pub(crate) mod math;
pub mod rsqrt;

mod error;
mod message;
mod outcome;

pub use error::{Error, ErrorKind};
pub(crate) use message::Message;
pub use outcome::Outcome;
