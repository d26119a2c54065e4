//! The format's landmarks, and the ways in which a count of its steps becomes an outcome.

use crate::kernel::{Error, ErrorKind, Outcome};
use crate::word::round::wide;

/// The fraction bits.
pub(super) const FRAC: u32 = 64;
/// The raw value of 1.
pub(super) const ONE: i128 = 1 << FRAC;
pub(super) const FRACTION_MASK: i128 = ONE - 1;
/// Stands for any magnitude that the format cannot hold.
pub(super) const HUGE: u128 = u128::MAX;

#[inline(always)]
const fn error(operation: &'static str, kind: ErrorKind) -> Option<Error> {
    Some(Error { operation, kind, int_bits: (128 - FRAC) as u8, frac_bits: FRAC as u8 })
}

/// The end of the range on one side.
#[inline(always)]
pub(super) const fn limit(negative: bool) -> i128 {
    if negative { i128::MIN } else { i128::MAX }
}

/// A failure, with the value that stands in for the result where failing is not an option.
#[inline(always)]
pub(super) const fn failed(
    operation: &'static str,
    kind: ErrorKind,
    stand_in: i128,
) -> Outcome<i128> {
    Outcome { error: error(operation, kind), ..Outcome::exact(stand_in) }
}

/// A division by zero, which saturates toward the sign of `dividend`.
#[inline(always)]
pub(super) const fn by_zero(operation: &'static str, dividend: i128) -> Outcome<i128> {
    failed(
        operation,
        ErrorKind::DivisionByZero,
        if dividend == 0 { 0 } else { limit(dividend < 0) },
    )
}

/// A result of which the low bits and the sign are known, and whether it `overflowed`.
#[inline(always)]
pub(super) const fn overflowing(
    operation: &'static str,
    wrapped: i128,
    negative: bool,
    overflowed: bool,
) -> Outcome<i128> {
    Outcome {
        saturated: if overflowed { limit(negative) } else { wrapped },
        wrapped,
        error: if overflowed { error(operation, ErrorKind::Overflow) } else { None },
    }
}

/// Fits a rounded magnitude and its sign into the format.
#[inline(always)]
pub(super) const fn fit(operation: &'static str, size: u128, negative: bool) -> Outcome<i128> {
    let overflowed = size > i128::MAX as u128 + negative as u128;
    overflowing(operation, wide::signed(size, negative), negative, overflowed)
}
