//! Fixed-point formats, and the integer types of generated code.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result, quote, refuse};

pub(crate) const DEFAULT_FORMAT: &str = "Q16_16";

/// A primitive integer type. It prints as its name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Integer {
    pub(crate) signed: bool,
    pub(crate) bits: u32,
}

impl Integer {
    /// The narrowest type with at least `bits` bits, or else the widest.
    pub(crate) fn holding(signed: bool, bits: u32) -> Self {
        Self { signed, bits: bits.next_power_of_two().clamp(8, 128) }
    }

    pub(crate) fn bytes(self) -> u64 {
        (self.bits / 8).into()
    }

    /// The least and greatest value of a type of up to 64 bits.
    pub(crate) fn limits(self) -> (i128, i128) {
        let count = 1 << self.bits;
        if self.signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    /// The code that converts `operand`, which has this type, to `to`.
    pub(crate) fn cast(self, operand: &str, to: Self) -> String {
        if self == to { operand.to_owned() } else { format!("{operand} as {to}") }
    }
}

impl Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

/// The number of bits in `|value|`.
pub(crate) fn bit_length(value: impl Into<i128>) -> u32 {
    u128::BITS - value.into().unsigned_abs().leading_zeros()
}

/// `Qm_n`.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) raw: Integer,
    pub(crate) frac_bits: u32,
}

impl Format {
    /// The distance between neighbouring values.
    pub(crate) fn step(self) -> f64 {
        1.0 / (1_u64 << self.frac_bits) as f64
    }

    pub(crate) fn saturate(self, raw: i128) -> i128 {
        let (min, max) = self.raw.limits();
        raw.clamp(min, max)
    }

    /// `value` with enough decimals to tell the format's values apart.
    pub(crate) fn decimal(self, value: f64) -> f64 {
        let decimals = (self.frac_bits as usize * 3 / 10 + 2).max(6);
        format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
    }

    /// An error both as a number and in steps.
    pub(crate) fn describe_error(self, error: f64) -> String {
        format!("{error:.3e} ({:.2} steps)", error / self.step())
    }

    /// The end of a message about a number that is out of range.
    pub(crate) fn too_narrow(self) -> String {
        let limit = 1_u64 << (self.raw.bits - self.frac_bits - 1);
        format!("{self} holds only -{limit} to {limit}; choose a format with more integer bits")
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = || {
            let (int, frac) = text.trim().strip_prefix(['Q', 'q'])?.split_once(['_', '.'])?;
            Some((u32::from(int.parse::<u8>().ok()?), u32::from(frac.parse::<u8>().ok()?)))
        };
        match parts() {
            Some((int_bits @ 1.., frac_bits))
                if [8, 16, 32, 64].contains(&(int_bits + frac_bits)) =>
            {
                Ok(Self { raw: Integer::holding(true, int_bits + frac_bits), frac_bits })
            }
            _ => refuse!(
                "{} is not a format; write Qm_n, such as Q16_16 or Q1_15, where m is at least 1 \
                 (it counts the sign) and m + n is 8, 16, 32 or 64",
                quote(text)
            ),
        }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.raw.bits - self.frac_bits, self.frac_bits)
    }
}
