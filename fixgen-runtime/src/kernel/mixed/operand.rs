//! What a kernel takes, and what it rounds to.

use crate::kernel::{Error, ErrorKind, Outcome};

/// The format that a result is rounded to, and the operation that a failure names.
#[derive(Clone, Copy)]
pub struct Target {
    pub(crate) operation: &'static str,
    /// All its bits, from 2 to 64. They need not fill a word.
    pub(crate) bits: u32,
    pub(crate) frac: i32,
}

impl Target {
    /// The result of `operation`, as `bits` bits that count steps of `2^-frac`.
    #[inline(always)]
    pub const fn new(operation: &'static str, bits: u32, frac: i32) -> Self {
        Self { operation, bits, frac }
    }

    #[inline(always)]
    pub(crate) const fn max(self) -> i64 {
        i64::MAX >> (64 - self.bits)
    }

    #[inline(always)]
    pub(crate) const fn limit(self, is_negative: bool) -> i64 {
        if is_negative { !self.max() } else { self.max() }
    }

    /// A failure, with the value that stands in for the result where failing is not an option.
    #[inline(always)]
    pub(crate) const fn failed(self, kind: ErrorKind, stand_in: i64) -> Outcome<i64> {
        let (int_bits, frac_bits) = ((self.bits as i32 - self.frac) as u8, self.frac as u8);
        let error = Some(Error { operation: self.operation, kind, int_bits, frac_bits });
        Outcome { error, ..Outcome::exact(stand_in) }
    }

    /// A result that does not fit, of which the `low` bits and the sign are known.
    #[inline(always)]
    pub(crate) const fn overflowed(self, low: i64, is_negative: bool) -> Outcome<i64> {
        let spare = 64 - self.bits;
        let limit = self.limit(is_negative);
        Outcome { wrapped: low << spare >> spare, ..self.failed(ErrorKind::Overflow, limit) }
    }
}

/// An exact number: `raw · 2^-frac`, where `raw` has at most `bits` bits with its sign.
#[derive(Clone, Copy)]
pub struct Operand {
    pub(crate) raw: i64,
    pub(crate) bits: u32,
    pub(crate) frac: i32,
}

impl Operand {
    /// `raw · 2^-frac`. The fewer `bits` it is known to have, the quicker a kernel may be.
    #[inline(always)]
    pub const fn new(raw: i64, bits: u32, frac: i32) -> Self {
        Self { raw, bits, frac }
    }
}
