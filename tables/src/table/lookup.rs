//! The integer arithmetic of a lookup, twice: as the code to emit, and as a model of it to verify.

use super::function::{FINE_BITS, Function, Point};
use super::layout::Layout;
use super::survey::Survey;
use crate::error::Result;
use crate::format::{FormatExt, Integer, bit_length};
use crate::progress;

/// A parabola's terms reach 10 times the largest entry; one more bit is for the sum, one for the sign.
const HEADROOM_BITS: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interpolation {
    Nearest,
    Linear,
    /// A parabola through each two intervals.
    Quadratic,
}

impl Interpolation {
    pub(super) const ALL: [Self; 3] = [Self::Nearest, Self::Linear, Self::Quadratic];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Nearest => "nearest",
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        }
    }

    pub(super) fn intervals_per_piece(self) -> u64 {
        if self == Self::Quadratic { 2 } else { 1 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub(super) interpolation: Interpolation,
    pub(super) layout: Layout,
    /// One less than the number of entries.
    pub(super) intervals: u64,
    pieces: u64,
    /// The type of the arithmetic: the narrowest that is precise enough.
    wide: Integer,
    /// An offset times this is a position in pieces, with `position_bits` fraction bits.
    scale: i128,
    position_bits: u32,
    /// The fraction bits of `t`, the position within a piece.
    t_bits: u32,
}

impl Lookup {
    pub(super) fn new(
        function: &Function,
        survey: &Survey,
        interpolation: Interpolation,
        layout: Layout,
        intervals: u64,
    ) -> Self {
        let pieces = intervals / interpolation.intervals_per_piece();
        let value_bits = layout.magnitude_bits() + HEADROOM_BITS;
        let for_position = bit_length(function.span) + survey.precision_bits + 3;
        let for_value = value_bits + survey.precision_bits.saturating_sub(bit_length(pieces)) + 1;
        let wide = Integer::holding(true, for_position.max(for_value).max(32));
        let position_bits = wide.bits - 2 - bit_length(pieces);
        let scale = (i128::from(pieces) << position_bits) / i128::from(function.span);
        let t_bits = position_bits.min(wide.bits - value_bits);
        Self { interpolation, layout, intervals, pieces, wide, scale, position_bits, t_bits }
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.intervals + 1) * self.layout.element.bytes()
    }

    pub(super) fn method(&self) -> &'static str {
        if self.is_direct() { "one entry for each input" } else { self.interpolation.name() }
    }

    pub(super) fn entry(&self, function: &Function, index: u64) -> Result<i128> {
        let point = Point {
            numerator: i128::from(function.span) * i128::from(index),
            denominator: self.intervals,
        };
        let (min, max) = self.layout.limits;
        Ok(function.rounded(point, self.layout.guard_bits)?.clamp(min, max))
    }

    pub(super) fn entries(&self, function: &Function) -> Result<Vec<i64>> {
        let indices = progress::track("sampling", 0..self.intervals as usize + 1);
        indices.map(|index| Ok(self.entry(function, index as u64)? as i64)).collect()
    }

    /// What [`Self::code`] has before it rounds and saturates, in fine units. The two must change together.
    pub(super) fn run(
        &self,
        offset: u64,
        mut table: impl FnMut(u64) -> Result<i128>,
    ) -> Result<i128> {
        let Self { pieces, position_bits, t_bits, .. } = *self;
        let position = i128::from(offset) * self.scale;
        if self.interpolation == Interpolation::Nearest {
            let i = (position + (1 << (position_bits - 1))) >> position_bits;
            return Ok(table(i as u64)? << FINE_BITS);
        }
        let i = ((position >> position_bits) as u64).min(pieces - 1);
        let t = (position - (i128::from(i) << position_bits)) >> (position_bits - t_bits);
        let y = if self.interpolation == Interpolation::Linear {
            let (a, b) = (table(i)?, table(i + 1)?);
            (a << t_bits) + (b - a) * t
        } else {
            let (a, middle, b) = (table(2 * i)?, table(2 * i + 1)?, table(2 * i + 2)?);
            let bend = ((2 * (a + b) - 4 * middle) * (t - (1 << t_bits))) >> t_bits;
            (a << t_bits) + (b - a + bend) * t
        };
        let shift = t_bits + self.layout.guard_bits;
        Ok(if shift > FINE_BITS { y >> (shift - FINE_BITS) } else { y << (FINE_BITS - shift) })
    }

    /// The lines of a function of `x` that reads the array `array`. No input can make it panic.
    pub(super) fn code(&self, function: &Function, array: &str) -> Vec<String> {
        let Self { pieces, wide, scale, position_bits, .. } = *self;
        let Function { start, span, format, .. } = *function;
        let mut lines = vec![
            format!("let table = &{array};"),
            format!("let offset = if x > {start} {{ x.abs_diff({start}) }} else {{ 0 }};"),
            format!("let offset = if offset < {span} {{ offset }} else {{ {span} }};"),
        ];
        let read = |index: &str| self.layout.element.cast(&format!("table[{index}]"), format.raw());
        if self.is_direct() {
            lines.push(read("offset as usize"));
            return lines;
        }
        lines.push(format!("let position = offset as {wide} * {scale:#x};"));
        if self.interpolation == Interpolation::Nearest {
            lines.push(format!(
                "let i = ((position + (1 << {})) >> {position_bits}) as usize;",
                position_bits - 1
            ));
            lines.push(read(&format!("if i < {pieces} {{ i }} else {{ {pieces} }}")));
        } else {
            lines.push(format!("let i = (position >> {position_bits}) as usize;"));
            lines.push(format!("let i = if i < {pieces} {{ i }} else {{ {} }};", pieces - 1));
            lines.extend(self.interpolation_code(format.raw()));
        }
        lines
    }

    fn interpolation_code(&self, raw: Integer) -> Vec<String> {
        let Self { layout, wide, position_bits, t_bits, .. } = *self;
        let read = |index: &str| layout.element.cast(&format!("table[{index}]"), wide);
        let within_piece = format!("position - ((i as {wide}) << {position_bits})");
        let mut lines = vec![match position_bits - t_bits {
            0 => format!("let t = {within_piece};"),
            excess => format!("let t = ({within_piece}) >> {excess};"),
        }];
        if self.interpolation == Interpolation::Linear {
            lines.push(format!("let (a, b) = ({}, {});", read("i"), read("i + 1")));
            lines.push(format!("let y = (a << {t_bits}) + (b - a) * t;"));
        } else {
            lines.push(format!(
                "let (a, middle, b) = ({}, {}, {});",
                read("2 * i"),
                read("2 * i + 1"),
                read("2 * i + 2")
            ));
            lines.push(format!(
                "let bend = ((2 * (a + b) - 4 * middle) * (t - (1 << {t_bits}))) >> {t_bits};"
            ));
            lines.push(format!("let y = (a << {t_bits}) + (b - a + bend) * t;"));
        }
        let shift = t_bits + layout.guard_bits;
        let rounded = format!("(y + (1 << {})) >> {shift}", shift - 1);
        let can_overshoot = layout.magnitude_bits() + 1 >= raw.bits + layout.guard_bits;
        if wide == raw {
            lines.push(rounded);
        } else if self.interpolation == Interpolation::Quadratic && can_overshoot {
            let (min, max) = raw.limits();
            lines.push(format!("let y = {rounded};"));
            lines.push(format!("if y < {min} {{ {raw}::MIN }} else if y > {max} {{ {raw}::MAX }} else {{ y as {raw} }}"));
        } else {
            lines.push(format!("({rounded}) as {raw}"));
        }
        lines
    }

    fn is_direct(&self) -> bool {
        self.interpolation == Interpolation::Nearest && self.scale == 1 << self.position_bits
    }
}
