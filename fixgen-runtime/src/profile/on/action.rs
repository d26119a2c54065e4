//! What is done at a site.

use fixgen_definitions::Format;

use super::shadow::power_of_two;
use crate::word::{Number, Primitive, format_of};

/// An operation on one format. Each is a constant, so its address identifies it.
pub(super) struct Action {
    pub(super) name: &'static str,
    pub(super) format: Format,
    /// The size of the format's most negative number.
    pub(super) end: f64,
    pub(super) step: f64,
    pub(super) family: Family,
}

/// How an operation passes the errors of its operands on to its result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// The operand with the largest error matters most.
    Plain,
    /// The operand with the largest relative error matters most.
    Scaling,
    /// The result is one of the operands.
    Choice,
    /// The operation has discontinuities, where the result jumps by more than this.
    Stepped(f64),
}

impl Action {
    pub(super) const fn new<T: Number>(name: &'static str, family: Family) -> Self {
        Self::on(name, family, format_of::<T>())
    }

    /// The same for a type that may be an integer, which counts as a format with no fraction.
    pub(super) const fn of<T: Primitive>(name: &'static str, family: Family) -> Self {
        let whole = Format::of_width(8 * T::SIZE as u32, 0);
        Self::on(name, family, if let Some(format) = T::FORMAT { format } else { whole })
    }

    const fn on(name: &'static str, family: Family, format: Format) -> Self {
        let end = power_of_two(format.int_bits as i32 - 1);
        Self { name, format, end, step: power_of_two(-(format.frac_bits as i32)), family }
    }
}
