//! Numbers to and from decimal text, without floats.

mod message;
mod parse;
mod print;

pub(crate) use message::Message;
pub use parse::ParseFixedError;
