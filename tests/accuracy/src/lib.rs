//! Checks every operation of fixgen against a reference that shares no code with it: exact integers
//! for arithmetic, and `f64` backed by MPFR for the functions.

pub mod exact;
pub mod inputs;
pub mod real;
pub mod subject;

#[cfg(test)]
mod tests;

use std::fmt;

/// The raw arguments of an operation. Those that it does not take are ignored.
pub type Arguments = [i64; 3];

/// A format, as a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    /// The width.
    pub bits: u32,
    /// The fraction bits.
    pub frac: u32,
}

impl Format {
    /// The smallest raw value.
    pub fn min(self) -> i64 {
        i64::MIN >> (64 - self.bits)
    }

    /// The largest raw value.
    pub fn max(self) -> i64 {
        !self.min()
    }

    /// The number of steps in 1.
    pub fn scale(self) -> f64 {
        (1u64 << self.frac) as f64
    }

    /// The low bits of `raw`, sign-extended.
    pub fn wrap(self, raw: i64) -> i64 {
        raw << (64 - self.bits) >> (64 - self.bits)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.bits - self.frac, self.frac)
    }
}

/// The raw results of one operation under the three policies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Results {
    /// Whether the checked form fails.
    pub fails: bool,
    /// The saturating form.
    pub saturating: i64,
    /// The wrapping form, and the checked one where it succeeds.
    pub wrapping: i64,
}

impl Results {
    /// A rounded result of any size, in an operation that does not wrap.
    fn saturated(steps: i128, format: Format) -> Self {
        let held = steps.clamp(format.min().into(), format.max().into());
        Self { fails: held != steps, saturating: held as i64, wrapping: held as i64 }
    }

    /// The same results, standing in for one that does not exist if `undefined`.
    fn failing_if(self, undefined: bool) -> Self {
        Self { fails: self.fails || undefined, ..self }
    }
}
