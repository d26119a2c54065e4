//! The shadows of what is written in the source.

use core::marker::PhantomData;

use super::layout::number;
use super::shadow::{Kind, Shadow, power_of_two};
use crate::word::Number;

/// The expansion's `Literal`, with the value that it was rounded from.
pub struct Exact<Q, const STEPS: i128, const WHOLE: i128, const FRACTION_Q96: i128>(PhantomData<Q>);

impl<Q: Number, const STEPS: i128, const WHOLE: i128, const FRACTION_Q96: i128>
    Exact<Q, STEPS, WHOLE, FRACTION_Q96>
{
    /// The number.
    pub const VALUE: Q = match (WHOLE, FRACTION_Q96) {
        // In `Xm_n`, one step stands in for a constant however small. Its shadow must not be zero either.
        (0, 0) => number(STEPS, Shadow::of_constant(0, STEPS.signum())),
        _ => number(STEPS, Shadow::of_constant(WHOLE, FRACTION_Q96)),
    };
}

impl Shadow {
    /// The shadow of a constant in the user's code.
    pub(crate) const fn of_constant(whole: i128, fraction_q96: i128) -> Self {
        Self::new(unrounded(whole, fraction_q96), Kind::Constant)
    }

    /// The shadow of an associated constant, such as `PI`.
    pub(crate) const fn of_q124(value_q124: u128) -> Self {
        Self::new(value_q124 as f64 * power_of_two(-124), Kind::Constant)
    }

    /// The shadow of a number that was parsed from these digits.
    pub(crate) const fn of_decimal(
        negative: bool,
        before: &[u8],
        after: &[u8],
        exponent: i64,
    ) -> Self {
        let size = decimal(before, after, exponent);
        Self::new(if negative { -size } else { size }, Kind::Input)
    }
}

/// The `f64` nearest to `whole + fraction_q96 / 2^96`.
const fn unrounded(whole: i128, fraction_q96: i128) -> f64 {
    if whole.unsigned_abs() > 1 << 64 {
        return whole as f64;
    }
    let dropped = if whole.unsigned_abs() < 1 << 30 { 0 } else { 36 };
    let is_cut = fraction_q96 >> dropped << dropped != fraction_q96;
    let scaled = (whole << (96 - dropped)) + (fraction_q96 >> dropped | is_cut as i128);
    scaled as f64 * power_of_two(dropped - 96)
}

/// `before.after · 10^exponent`: the nearest `f64` for up to 15 digits and 22 places, and otherwise
/// within a few roundings of it.
const fn decimal(before: &[u8], after: &[u8], exponent: i64) -> f64 {
    let (mut digits, mut places, mut index) = (0u64, exponent + before.len() as i64, 0);
    while index < before.len() + after.len() && digits < 10u64.pow(18) {
        let digit = if index < before.len() { before[index] } else { after[index - before.len()] };
        (digits, places, index) = (10 * digits + (digit - b'0') as u64, places - 1, index + 1);
    }
    let (mut scale, mut left) = (1.0f64, places.unsigned_abs());
    while left > 0 && scale < 1e300 {
        (scale, left) = (10.0 * scale, left - 1);
    }
    if places < 0 { digits as f64 / scale } else { digits as f64 * scale }
}
