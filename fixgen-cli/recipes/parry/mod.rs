//! What fixgen's recipe adds to parry.

mod lanes;
mod simba;
mod words;

pub use self::lanes::{Lanes, Mask};
