//! Why an operation had no result.

use core::fmt;

use super::message::Message;

/// An operation whose result does not fit its format, or does not exist.
///
/// Functions under `#[fixed(.., fallible)]` return it, and a checked operation panics with its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Error {
    pub(crate) operation: &'static str,
    pub(crate) kind: ErrorKind,
    pub(crate) int_bits: u8,
    pub(crate) frac_bits: u8,
}

/// The ways in which an operation fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rounded result is outside the format's range.
    Overflow,
    /// The divisor is zero.
    DivisionByZero,
    /// The function is not defined there, as in `sqrt(-1)` and `ln(0)`.
    Domain,
}

impl Error {
    /// What went wrong.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the method or operator, such as `"mul"` or `"sqrt"`.
    pub const fn operation(&self) -> &'static str {
        self.operation
    }

    const fn message(&self) -> Message {
        let (cause, way_out) = match self.kind {
            ErrorKind::Overflow => ("overflow in `", "use more integer bits"),
            ErrorKind::DivisionByZero => ("division by zero in `", "test the divisor"),
            ErrorKind::Domain => ("argument outside the domain of `", "clamp the argument"),
        };
        let mut message = Message::new();
        message.push(cause).push(self.operation).push("` on ");
        // Either count is negative in a format whose point lies outside its word.
        message.push("Q").push_signed(self.int_bits as i8).push("_");
        message.push_signed(self.frac_bits as i8);
        message.push(": ").push(way_out).push(", or the `saturating` policy");
        message
    }
}

/// Takes the fields of an [`Error`] one by one, so that a call site only loads registers.
#[cold]
#[inline(never)]
#[track_caller]
pub(crate) const fn fail(operation: &'static str, kind: ErrorKind, format: [u8; 2]) -> ! {
    let [int_bits, frac_bits] = format;
    panic!("{}", Error { operation, kind, int_bits, frac_bits }.message().as_str())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.message().as_str())
    }
}

impl core::error::Error for Error {}
