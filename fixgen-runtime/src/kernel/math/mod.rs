//! The correctly rounded functions.
//!
//! A function is computed by up to three stages. Each comes with a bound on its error, and hands
//! over to the next only when a rounding boundary lies within that bound:
//!
//! 1. A *coarse* kernel of a few table lookups and products, inlined, for formats with few fraction bits.
//!    With more, 32-bit formats have a *cubic* one in its place, and logarithms a *medium* one.
//! 2. A *fine* kernel in 64-bit words, good to about 2^-58.
//! 3. Up to 32 bits, the compact series of [`precise`]. In wider formats, a formula on [`ball::Ball`]s,
//!    which track their own error, at 128 and then 320 bits.
//!
//! Sine, arctangent, exponential, logarithm and power have fine kernels. The other functions evaluate their
//! formula at 64 bits instead, where balls use those kernels.

#[macro_use]
pub(super) mod ball;

pub(super) mod polynomial;

mod angle;
mod arc;
mod circular;
mod cubic_kernels;
mod estimate;
mod exponential;
mod fine_kernels;
mod hyperbolic;
pub(super) mod integer_root;
#[cfg(test)]
mod last_stage;
mod log_base;
mod logarithm;
mod phase;
mod point;
mod power;
mod precise;
mod root;
mod stages;

pub(crate) use angle::*;
pub(crate) use arc::*;
pub(crate) use circular::*;
pub(crate) use exponential::*;
pub(crate) use hyperbolic::*;
pub(crate) use log_base::Base;
pub(crate) use logarithm::*;
pub(crate) use phase::{Unit, Wave};
pub(crate) use point::Point;
pub(crate) use power::*;
pub(crate) use root::*;
