//! The correctly rounded functions.
//!
//! A function is computed by up to three stages. Each comes with a bound on its error, and hands
//! over to the next only when a rounding boundary lies within that bound:
//!
//! 1. A *coarse* kernel of a few table lookups and products, inlined, for formats with few fraction bits.
//!    Logarithms have a *medium* one in its place for a few more.
//! 2. A *fine* kernel in 64-bit words, good to about 2^-58.
//! 3. A formula on [`ball::Ball`]s, which track their own error, at 128 and then 320 bits.
//!
//! Sine, arctangent, exponential, logarithm and power have fine kernels. The other functions evaluate their
//! formula at 64 bits instead, where balls use those kernels.

#[macro_use]
pub(super) mod ball;

pub(super) mod polynomial;

mod angle;
mod arc;
mod circular;
mod estimate;
mod exponential;
mod fine_kernels;
mod hyperbolic;
pub(super) mod integer_root;
#[cfg(test)]
mod last_stage;
mod logarithm;
mod point;
mod power;
mod root;
mod stages;

pub(crate) use angle::*;
pub(crate) use arc::*;
pub(crate) use circular::*;
pub(crate) use exponential::*;
pub(crate) use hyperbolic::*;
pub(crate) use logarithm::*;
pub(crate) use point::Point;
pub(crate) use power::*;
pub(crate) use root::*;
