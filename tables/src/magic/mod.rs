//! Magic constants.

mod explain;
pub(crate) mod float;
mod recip;
mod rsqrt;

pub use recip::Recip;
pub use rsqrt::Rsqrt;
