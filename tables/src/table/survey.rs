//! A first look at a function, before any table of it is tried.

use super::function::{FINE_BITS, Function, Point, STEP, TOLERANCE};
use crate::error::{Result, refuse};
use crate::format::{FormatExt, bit_length};
use crate::progress;

/// How many parts a long range is surveyed in. A prime, so that the points are not round numbers.
const PARTS: u64 = 16_381;

pub(super) struct Survey {
    /// The extent of the values, in whole steps.
    pub(super) least: i128,
    pub(super) greatest: i128,
    /// The bound on the error, but at least a step.
    pub(super) allowed: i128,
    /// The bits to which a position in the range must be known, to cost under 1% of the error allowed.
    pub(super) precision_bits: u32,
    /// Inputs on peaks so narrow that sampling could step over them.
    pub(super) spikes: Vec<u64>,
}

impl Survey {
    /// Looks at every input, or at a sample of a long range, and refuses what no table can mend.
    pub(super) fn new(function: &mut Function, bound: Option<i128>) -> Result<Self> {
        let exhaustive = function.is_exhaustive();
        let parts = if exhaustive { function.span } else { PARTS };
        let allowed = bound.unwrap_or(0).max(STEP);
        let mut survey = Self {
            least: i128::MAX,
            greatest: i128::MIN,
            allowed,
            precision_bits: 0,
            spikes: Vec::new(),
        };
        let (mut values, mut sensitivity) = (Vec::<i128>::with_capacity(parts as usize + 1), 0);
        for index in progress::track("evaluating", 0..parts as usize + 1) {
            let index = index as u64;
            let offset = if exhaustive { index } else { function.offset(index, parts) };
            let value = survey.visit(function, offset, bound)?;
            if let Some(&last) = values.last() {
                // A relative error in the position moves the value by the slope times the offset.
                sensitivity = sensitivity.max((value - last).abs() * i128::from(index));
                let band = (last.min(value) - allowed, last.max(value) + allowed);
                if !exhaustive
                    && let Some(spike) =
                        find_spike(function, function.offset(index - 1, parts), offset, band)
                {
                    survey.visit(function, spike, bound)?;
                    survey.spikes.push(spike);
                }
            }
            values.push(value);
        }
        if exhaustive {
            function.remember(values);
        }
        let magnitude = survey.greatest.max(-survey.least) * STEP;
        Ok(Self { precision_bits: bit_length(sensitivity.max(magnitude) / allowed) + 7, ..survey })
    }

    /// Takes note of the value at an input, and returns it.
    fn visit(&mut self, function: &Function, offset: u64, bound: Option<i128>) -> Result<i128> {
        let (format, value) = (function.format, function.estimate(offset, TOLERANCE)?);
        let nearest = format.saturate((value + STEP / 2) >> FINE_BITS);
        (self.least, self.greatest) = (self.least.min(nearest), self.greatest.max(nearest));

        let error = nearest * STEP - value;
        let saturated = error.abs() > STEP / 2;
        // Unless the value saturates, a table can always come within half a step of it.
        if let Some(bound) = bound.filter(|&bound| saturated || bound < STEP / 2)
            && function.exceeds(offset, nearest * STEP, error, bound)?
        {
            let (place, error) =
                (function.locate(Point::input(offset)), function.to_f64(error.abs()));
            if saturated {
                refuse!(
                    "at {place}, the value saturates and is off by {error:.3e}: {}",
                    format.too_narrow()
                );
            }
            refuse!(
                "`max-error` is below half a step of {format}, {:.3e}: at {place}, the nearest value \
                 is off by {error:.3e}; raise it or choose a format with more fraction bits",
                format.step() / 2.0
            );
        }
        Ok(value)
    }
}

/// An input between two others whose value may be outside `band`. Follows whichever half interval
/// arithmetic puts further outside.
fn find_spike(function: &Function, mut from: u64, mut to: u64, band: (i128, i128)) -> Option<u64> {
    let overshoot = |from: u64, to: u64| {
        let values = function.over(Point::input(from), Point::input(to)).ok()?;
        Some((band.0 - function.to_fine(values.low)).max(function.to_fine(values.high) - band.1))
    };
    while from < to {
        let middle = from.midpoint(to);
        let (left, right) = (overshoot(from, middle), overshoot(middle + 1, to));
        left.max(right).filter(|&overshoot| overshoot > 0)?;
        if left > right { to = middle } else { from = middle + 1 }
    }
    Some(from)
}
