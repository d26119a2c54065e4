//! While `fixgen tune` runs code in floats, each of its numbers is a `Shifted<i64, FRAC>` that holds an
//! `f64`. Plain code then compiles and behaves as it will with the formats.

pub(super) use fixgen_definitions::tuning::RECORDED_FRAC as FRAC;

use crate::kernel::Float;
use crate::kernel::mixed::Operand;

/// The fraction bits to which mixed arithmetic rounds such a result.
pub(super) const RESULT_FRAC: i32 = 32;

/// A word that sorts as the float does, and is 0 for either zero.
pub(super) const fn to_word(float: f64) -> i64 {
    let size = float.abs().to_bits() as i64;
    if float < 0.0 { -size } else { size }
}

pub(super) const fn to_f64(word: i64) -> f64 {
    f64::from_bits(word.unsigned_abs()).copysign(word as f64)
}

pub(super) const fn operand(word: i64) -> Operand {
    match Float::of_f64(to_f64(word)) {
        Float::Finite { mantissa, exponent: exponent @ -149..=43 } => {
            Operand::new(mantissa, 64, -exponent)
        }
        Float::Finite { exponent: ..0, .. } | Float::Nan => Operand::new(0, 64, 0),
        _ => Operand::new(word.signum() * i64::MAX, 64, -32),
    }
}
