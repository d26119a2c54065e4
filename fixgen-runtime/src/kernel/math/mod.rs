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
mod ball;

mod angle;
mod arc;
mod circular;
mod estimate;
mod exponential;
mod hyperbolic;
#[cfg(test)]
mod last_stage;
mod logarithm;
mod polynomial;
mod power;
mod root;

/// What this module adds to `ops`.
pub(crate) mod operations {
    pub use super::angle::*;
    pub use super::arc::*;
    pub use super::circular::*;
    pub use super::exponential::*;
    pub use super::hyperbolic::*;
    pub use super::logarithm::*;
    pub use super::power::*;
    pub use super::root::*;
}

pub(crate) use arc::Point;
pub(crate) use circular::{Unit, Wave};

use crate::kernel::Outcome;
use crate::{Fixed, Raw};

/// A format as a value, so that the later stages are compiled once for all formats.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) bits: u32,
    pub(crate) frac: u32,
}

impl Format {
    #[inline(always)]
    pub(crate) const fn of<I: Raw, const F: u32>() -> Self {
        Self { bits: Fixed::<I, F>::BITS, frac: F }
    }

    /// Whether to leave out the third stage of sines, logarithms and `e^x`, which is most of their
    /// flash. In these formats no argument reaches it: the tests in `last_stage` try them all.
    #[inline(always)]
    const fn ends_at_fine(self) -> bool {
        cfg!(any(target_os = "none", all(fixgen_small_core, not(test))))
            && (self.bits <= 16 || self.bits == 32 && self.frac == 16)
    }

    /// The raw value of 1.
    #[inline(always)]
    const fn one(self) -> u64 {
        1 << self.frac
    }
}

/// A rounded result, in steps of its format. Outside the format's range only its sign counts.
type Steps = i128;

/// Stands for any result that no format holds.
const HUGE: Steps = 1 << 80;

/// With more fraction bits, a coarse kernel would be in doubt too often to pay.
const COARSE_MAX_FRAC: u32 = 21;

/// The result of a function without a coarse kernel.
#[inline(always)]
fn rounded<I: Raw, const F: u32>(
    operation: &'static str,
    steps: impl FnOnce(Format) -> Steps,
) -> Outcome<Fixed<I, F>> {
    Outcome::fit_wide(operation, steps(Format::of::<I, F>())).never_wrapping()
}

/// The result of the `coarse` kernel if that settles it, else of the `later` stages.
#[inline(always)]
fn staged<I: Raw, const F: u32>(
    operation: &'static str,
    coarse: impl FnOnce() -> Option<i64>,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Fixed<I, F>> {
    if F <= COARSE_MAX_FRAC {
        first_or_later(operation, coarse(), later)
    } else {
        rounded(operation, later)
    }
}

/// The result of a `first` stage if it has one, else of the `later` stages, which are not inlined.
#[inline(always)]
fn first_or_later<I: Raw, const F: u32>(
    operation: &'static str,
    first: Option<i64>,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Fixed<I, F>> {
    #[cold]
    #[inline(never)]
    fn out_of_line(later: impl FnOnce(Format) -> Steps, format: Format) -> Steps {
        later(format)
    }

    match first {
        Some(steps) => Outcome::fit(operation, steps).never_wrapping(),
        None => rounded(operation, |format| out_of_line(later, format)),
    }
}
