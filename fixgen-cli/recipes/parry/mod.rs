//! What fixgen's recipe adds to parry.

mod lanes;
mod simba;

pub use self::lanes::{Lanes, Mask};
