//! What fixgen's recipe adds to rapier.

mod gather;
mod solver;

pub(crate) use self::gather::{Gather, gather, pick};
pub(crate) use self::solver::{SMALLEST_DIVISOR, TwoContacts, dot, rotated};
