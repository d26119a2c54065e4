//! Fills the holes of an item: with integer code, with floats for the command, or with stand-ins beside an error.

mod emitter;
mod floats;
mod holes;
mod integers;

pub use emitter::{Emitter, Numbers};
