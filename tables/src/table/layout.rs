//! How a table's entries are stored.

use fixgen_definitions::Format;

use super::function::STEP;
use super::survey::Survey;
use crate::format::{FormatExt, Integer, bit_length};

/// With this many, rounding an entry costs 2^-9 of a step, so more would gain nothing.
const MAX_GUARD_BITS: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) element: Integer,
    /// Fraction bits beyond the format's.
    pub(super) guard_bits: u32,
    /// Entries are clamped to these.
    pub(super) limits: (i128, i128),
}

impl Layout {
    /// The narrowest type that holds the values, in the format's own steps.
    pub(super) fn plain(survey: &Survey, format: Format) -> Self {
        Self::new(survey, format, Self::value_bits(survey), 0)
    }

    /// The narrowest type, its spare bits put to use; then the next, if that is more precise.
    pub(super) fn guarded(survey: &Survey, format: Format) -> Vec<Self> {
        let (needed, narrowest) =
            (Self::value_bits(survey), Self::plain(survey, format).element.bits);
        let useful = MAX_GUARD_BITS.saturating_sub((survey.allowed / STEP).ilog2());
        let mut layouts = Vec::new();
        for bits in [narrowest, (2 * narrowest).min(64)] {
            layouts.push(Self::new(survey, format, bits, (bits - needed).min(useful)));
        }
        layouts.dedup_by_key(|layout| layout.guard_bits);
        layouts
    }

    /// The bits in the largest magnitude that an entry can have.
    pub(super) fn magnitude_bits(self) -> u32 {
        bit_length(self.limits.1.max(-self.limits.0))
    }

    fn new(survey: &Survey, format: Format, bits: u32, guard_bits: u32) -> Self {
        let mut element = Integer::holding(survey.least < 0, bits);
        element.signed |= element.bits == 64;
        // Twice the largest surveyed value, as a peak between the surveyed points may be higher.
        let reach = format.saturate(2 * survey.greatest.max(-survey.least) + 1);
        let (min, max) = element.limits();
        let limits = (min.max((-reach - 1) << guard_bits), max.min(reach << guard_bits));
        Self { element, guard_bits, limits }
    }

    fn value_bits(survey: &Survey) -> u32 {
        let unsigned = survey.greatest.max(!survey.least);
        bit_length(unsigned) + u32::from(survey.least < 0 || bit_length(unsigned) > 32)
    }
}
