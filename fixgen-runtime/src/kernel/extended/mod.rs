//! The kernels of `Xm_n`: those of `Qm_n`, with infinities and NaN settled beside them.
//!
//! +∞ is the largest word, −∞ its negation, and NaN the one word below that. So the finite range is
//! symmetric, negation and the order of all but NaN are those of integers, and a result that `Qm_n`
//! saturates is already an infinity, or one word below it.
//!
//! Each function runs the finite kernel first. Only if that fails or an operand is special does it ask
//! [`rules`] what IEEE 754 says. [`arithmetic`] has faster tests for the operations of a few instructions.

mod arithmetic;
mod class;
mod functions;
mod ieee;
mod rules;

pub(crate) use arithmetic::*;
pub(crate) use functions::*;
pub(crate) use ieee::to_ieee;
