//! Expressions made only of literals and the constants of `f32::consts`.

mod declared;
mod fold;
mod value;

pub use declared::{Declaration, values};
pub use fold::{Folded, Folder, Leaf, Names, start};
pub use value::{Fraction, Value};
