//! Checks every operation of fixgen against a reference that shares no code with it: exact integers
//! for arithmetic, and `f64` backed by MPFR for the functions.

pub mod exact;
pub mod hardest;
pub mod inputs;
pub mod long;
pub mod real;
pub mod subject;

#[cfg(test)]
mod tests;

pub use fixgen_definitions::Format;

/// The raw arguments of an operation. Those that it does not take are ignored.
pub type Arguments = [i64; 3];

/// The raw values of a format, as the references see them.
pub trait RawValues: Copy {
    /// The smallest one.
    fn lowest(self) -> i64;
    /// The largest one.
    fn highest(self) -> i64;
    /// That of 1.
    fn scale(self) -> f64;
    /// The low bits of `raw`, sign-extended.
    fn wrap(self, raw: i64) -> i64;
}

impl RawValues for Format {
    fn lowest(self) -> i64 {
        i64::MIN >> (64 - self.width())
    }

    fn highest(self) -> i64 {
        !self.lowest()
    }

    fn scale(self) -> f64 {
        (1u64 << self.frac_bits) as f64
    }

    fn wrap(self, raw: i64) -> i64 {
        raw << (64 - self.width()) >> (64 - self.width())
    }
}

/// The raw results of one operation under the three policies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Results<Raw = i64> {
    /// Whether the checked form fails.
    pub fails: bool,
    /// The saturating form.
    pub saturating: Raw,
    /// The wrapping form, and the checked one where it succeeds.
    pub wrapping: Raw,
}

impl Results {
    /// A rounded result of any size, in an operation that does not wrap.
    fn saturated(steps: i128, format: Format) -> Self {
        let held = steps.clamp(format.lowest().into(), format.highest().into());
        Self { fails: held != steps, saturating: held as i64, wrapping: held as i64 }
    }
}

impl<Raw> Results<Raw> {
    /// The same results, standing in for one that does not exist if `undefined`.
    fn failing_if(self, undefined: bool) -> Self {
        Self { fails: self.fails || undefined, ..self }
    }
}
