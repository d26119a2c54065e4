//! Numbers to and from decimal text, without floats.

mod parse;
mod print;

pub use parse::ParseFixedError;
pub(crate) use print::{Style, print};
