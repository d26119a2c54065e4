//! From one format to another.

use fixgen_definitions::Format;

use super::{Error, ErrorKind, Outcome};
use crate::word::round::wide;

/// The raw value in the format `to` of the number `raw` of the format `from`.
///
/// Both formats are values, since a caller may have them only as associated constants. Inlined, all
/// that depends on them is folded. A debug build folds nothing, and each copy would take 6 KB of a
/// Cortex-M0's flash.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn reformat(raw: i128, from: Format, to: Format) -> Outcome<i128> {
    let (max, is_special) = (to.max_raw(), from.is_extended && !from.holds(raw));
    let is_nan = is_special && raw == !from.max_raw();
    let steps = rescale(raw, from, to.frac_bits);
    let fits = !is_special && to.holds(steps);
    if to.is_extended {
        return Outcome::exact(match () {
            _ if fits => steps,
            _ if is_nan => !max,
            _ if raw < 0 => -max,
            _ => max,
        });
    }
    let (kind, limit) = match () {
        _ if is_nan => (ErrorKind::Domain, 0),
        _ => (ErrorKind::Overflow, if raw < 0 { !max } else { max }),
    };
    let (int_bits, frac_bits) = (to.int_bits as u8, to.frac_bits as u8);
    Outcome {
        saturated: if fits { steps } else { limit },
        wrapped: if is_special { limit } else { steps },
        error: if fits {
            None
        } else {
            Some(Error { operation: "to_format", kind, int_bits, frac_bits })
        },
    }
}

/// `raw` in steps of `2^-frac_bits`. No format has over 64 bits on either side, so this fits.
#[inline(always)]
const fn rescale(raw: i128, from: Format, frac_bits: u32) -> i128 {
    let Some(dropped @ 1..) = from.frac_bits.checked_sub(frac_bits) else {
        return raw << (frac_bits - from.frac_bits);
    };
    if from.width() <= 64 {
        return wide::shift(raw, dropped);
    }
    // A full word has no room for the half step that rounding adds.
    wide::shift_add(raw & ((1 << dropped) - 1), dropped, raw >> dropped)
}
