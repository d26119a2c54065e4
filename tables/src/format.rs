//! Fixed-point formats, and the integer types of generated code.

use std::fmt::{self, Display};

use fixgen_definitions::Format;

use crate::error::{Result, quote, refuse};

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

/// Reads a `Qm_n` as users type it: `Q1_15`, `q1.15` and the like.
pub(crate) fn parse(text: &str) -> Result<Format> {
    match parse_either_kind(text)? {
        format if format.is_extended => refuse!(
            "{} has infinities and NaN, which generated code does not handle; write {}, whose raw \
             values are the same for finite numbers",
            quote(text),
            format.extended_if(false)
        ),
        format => Ok(format),
    }
}

/// Reads a `Qm_n` or an `Xm_n`.
pub(crate) fn parse_either_kind(text: &str) -> Result<Format> {
    let name = text.trim().to_ascii_uppercase().replace('.', "_");
    match Format::from_name(&name).filter(|format| format.exists()) {
        Some(format) if format.width() > 64 => refuse!(
            "{} has 128 bits, and the generator stops at 64; write a format such as Q16_16 or \
             Q32_32, and convert with `to_format`",
            quote(text)
        ),
        Some(format) => Ok(format),
        None => refuse!(
            "{} is not a format; write Qm_n, such as Q16_16 or Q1_15, where m is at least 1 \
             (it counts the sign) and m + n is 8, 16, 32 or 64",
            quote(text)
        ),
    }
}

/// What the generator needs of a format that exists.
pub(crate) trait FormatExt {
    /// The type of the raw values.
    fn raw(self) -> Integer;
    /// The raw value that is nearest to `raw`.
    fn saturate(self, raw: i128) -> i128;
    /// `value` with enough decimals to tell the format's values apart.
    fn decimal(self, value: f64) -> f64;
    /// An error both as a number and in steps.
    fn describe_error(self, error: f64) -> String;
    /// The end of a message about a number that is out of range.
    fn too_narrow(self) -> String;
}

impl FormatExt for Format {
    fn raw(self) -> Integer {
        Integer { signed: true, bits: self.width() }
    }

    fn saturate(self, raw: i128) -> i128 {
        let (min, max) = self.raw().limits();
        raw.clamp(min, max)
    }

    fn decimal(self, value: f64) -> f64 {
        let decimals = (self.frac_bits as usize * 3 / 10 + 2).max(6);
        // Adding zero turns -0 into 0.
        format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
    }

    fn describe_error(self, error: f64) -> String {
        format!("{error:.3e} ({:.2} steps)", error / self.step())
    }

    fn too_narrow(self) -> String {
        let limit = self.limit();
        format!("{self} holds only -{limit} to {limit}; choose a format with more integer bits")
    }
}
