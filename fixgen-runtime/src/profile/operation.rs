//! What is done at a site.

use super::shadow::power_of_two;
use crate::FixedPoint;
use crate::expansion::Primitive;

/// An operation on one format.
pub(super) struct Operation {
    pub(super) name: &'static str,
    pub(super) int_bits: u32,
    pub(super) frac_bits: u32,
    /// The size of the format's most negative number.
    pub(super) end: f64,
    pub(super) step: f64,
    pub(super) family: Family,
}

/// How an operation passes errors on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// The operand with the largest error matters most.
    Plain,
    /// The one with the largest relative error does.
    Scaling,
    /// The result is one of the operands.
    Choice,
    /// The result can jump, by at least so much.
    Stepped(f64),
}

impl Operation {
    pub(super) const fn new<T: FixedPoint>(name: &'static str) -> Self {
        Self::on(name, 8 * size_of::<T::Raw>() as u32, T::FRAC_BITS)
    }

    /// The same for a type that may yet turn out to be an integer.
    pub(super) const fn of<T: Primitive>(name: &'static str) -> Self {
        Self::on(name, 8 * T::SIZE as u32, if let Some(bits) = T::FRAC_BITS { bits } else { 0 })
    }

    const fn on(name: &'static str, bits: u32, frac_bits: u32) -> Self {
        let family = match name.as_bytes() {
            b"mul" | b"div" | b"powi" | b"powf" | b"product" => Family::Scaling,
            b"min" | b"max" | b"clamp" => Family::Choice,
            b"floor" | b"ceil" | b"round" | b"round_ties_even" | b"trunc" | b"fract"
            | b"to_int" | b"rem" | b"rem_euclid" | b"div_euclid" | b"signum" | b"copysign" => {
                Family::Stepped(0.0)
            }
            b"atan2" => Family::Stepped(6.0),
            _ => Family::Plain,
        };
        let int_bits = bits - frac_bits;
        let (end, step) = (power_of_two(int_bits as i32 - 1), power_of_two(-(frac_bits as i32)));
        Self { name, int_bits, frac_bits, end, step, family }
    }
}
