//! The kernels of 64.64, the one format of 128 bits. They take and give its raw `i128`.
//!
//! They follow the rules of the narrower kernels of the same names, at the limits too. Arithmetic,
//! `sqrt` and `hypot` are exact in integers. Any other function has up to three stages:
//!
//! 1. An [`estimate::Estimate`] in 128-bit words, built on one of the [`first_stage`] kernels.
//! 2. Its formula on balls of 192 bits.
//! 3. The same on balls of 448 bits.
//!
//! Every function is `#[inline]` or generic, so that only a program that uses it compiles it.

#[macro_use]
mod stages;

mod angle;
mod arc;
mod arithmetic;
mod circular;
mod convert;
mod division;
mod estimate;
mod exponential;
mod first_stage;
mod hyperbolic;
mod logarithm;
mod power;
mod root;
mod sign;
mod steps;
#[cfg(test)]
mod tests;
mod whole;

pub(crate) use angle::*;
pub(crate) use arc::*;
pub(crate) use arithmetic::*;
pub(crate) use circular::*;
pub(crate) use convert::*;
pub(crate) use division::*;
pub(crate) use exponential::*;
pub(crate) use hyperbolic::*;
pub(crate) use logarithm::*;
pub(crate) use power::*;
pub(crate) use root::*;
pub(crate) use sign::*;
pub(crate) use whole::*;
