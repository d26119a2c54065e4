//! The bits of the nearest IEEE 754 float, computed in integers.

use crate::kernel::Scaled;
use crate::word::Word;
use crate::word::round::wide;

/// The bits of the float with so many `exponent_bits` and `mantissa_bits` that is nearest to `x`.
///
/// Every finite number lies between 2^-64 and 2^63, so it is zero or a normal `f32`.
#[inline]
pub(crate) const fn to_ieee<I: Word, const F: u32>(
    x: Scaled<I, F>,
    exponent_bits: u32,
    mantissa_bits: u32,
) -> u64 {
    let special = (1u64 << exponent_bits) - 1;
    if x.is_nan() {
        return (special << 1 | 1) << (mantissa_bits - 1);
    }
    let (sign, size) =
        ((x.is_negative() as u64) << (exponent_bits + mantissa_bits), x.long().abs());
    let Some(top) = size.checked_ilog2() else { return 0 };
    if !x.is_finite() {
        return sign | special << mantissa_bits;
    }
    let mantissa = match top.checked_sub(mantissa_bits) {
        Some(dropped) => wide::shift_add(size & ((1 << dropped) - 1), dropped, size >> dropped),
        None => size << (mantissa_bits - top),
    };
    // The mantissa's leading bit adds 1 to the exponent, or 2 if rounding has carried.
    let exponent = special / 2 + top as u64 - F as u64 - 1;
    sign | ((exponent << mantissa_bits) + mantissa as u64)
}
