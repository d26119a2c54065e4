//! Measures a lookup's error: at every input, or by sampling when there are too many.
//!
//! Sampling looks at the result before its last rounding, whose error is smooth between entries. It
//! climbs to the peak in each block of inputs, then adds half a step for that rounding, and a margin.

use super::function::{FINE_BITS, Function, Point, STEP, TOLERANCE};
use super::lookup::{Interpolation, Lookup};
use crate::error::{Error, Result};
use crate::format::FormatExt;
use crate::progress;
use crate::trace::{Column, Trace};

/// Intervals are split until the range has this many blocks.
const MIN_BLOCKS: u64 = 8192;
const SAMPLES_PER_BLOCK: u64 = 8;
/// A sampled error is enlarged by this fraction of itself.
const MARGIN: i128 = 64;
/// A sampled peak is found, and the function estimated, to this fraction of the error.
const RESOLUTION: i128 = 1024;

pub(super) struct Verdict {
    /// The worst error, where it is, and how that is known.
    pub(super) summary: String,
    pub(super) trace: Trace,
}

pub(super) enum Rejection {
    Exceeds { offset: u64 },
    Refused(Error),
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Checks the whole range, outwards from the input `suspect`, and stops at an error above `bound`.
pub(super) fn verify(
    function: &Function,
    lookup: &Lookup,
    bound: Option<i128>,
    suspect: u64,
    spikes: &[u64],
) -> Result<Verdict, Rejection> {
    let mut meter = Meter {
        function,
        lookup,
        bound,
        entries: [None; 16],
        worst: (0, 0),
        extremes: (0, 0),
        count: 0,
    };
    let part_of_suspect = |parts: u64| {
        (u128::from(suspect) * u128::from(parts) / (u128::from(function.span) + 1)) as u64
    };
    let ends =
        |index: u64, parts: u64| (function.offset(index, parts), function.offset(index + 1, parts));

    // The likeliest places to fail come first.
    let (from, to) = ends(part_of_suspect(lookup.intervals), lookup.intervals);
    meter.measure(suspect)?;
    meter.sample(from, to)?;
    spikes.iter().try_for_each(|&spike| meter.measure(spike).map(drop))?;

    let blocks = MIN_BLOCKS.next_multiple_of(lookup.intervals).min(function.span);
    let (first, mut trace) = (part_of_suspect(blocks), Trace::default());
    for turn in progress::track("verifying", 0..blocks as usize) {
        let distance = turn.div_ceil(2) as u64;
        let block =
            if turn % 2 == 0 { first + distance } else { first + blocks - distance } % blocks;
        let (from, to) = ends(block, blocks);
        meter.extremes = (i128::MAX, i128::MIN);
        if function.is_exhaustive() {
            (from..=to).try_for_each(|offset| meter.measure(offset).map(drop))?;
        } else {
            meter.sample(from, to)?;
        }
        let (x, y) = (function.x(Point::input(from)), function.to_f64(meter.estimate(from)?));
        let (least_error, greatest_error) =
            (function.to_f64(meter.extremes.0), function.to_f64(meter.extremes.1));
        trace.record(block as usize, blocks as usize, Column { x, y, least_error, greatest_error });
    }

    let (error, offset) = meter.worst;
    let (error, place) = (
        function.format.describe_error(function.to_f64(error)),
        function.locate(Point::input(offset)),
    );
    let inputs = u128::from(function.span) + 1;
    let summary = if function.is_exhaustive() {
        format!("{error} at {place}, checked on all {inputs} inputs")
    } else {
        format!(
            "{error} near {place}, estimated with a margin from {} samples of the {inputs} inputs",
            meter.count
        )
    };
    Ok(Verdict { summary, trace })
}

struct Meter<'a> {
    function: &'a Function,
    lookup: &'a Lookup,
    bound: Option<i128>,
    /// The entries last used, with their indices. Most candidates fail before they need many.
    entries: [Option<(u64, i128)>; 16],
    /// The largest error so far, and its input.
    worst: (i128, u64),
    /// The least and greatest signed error in the current block.
    extremes: (i128, i128),
    count: u64,
}

impl Meter<'_> {
    /// Measures evenly spaced inputs, then closes in on the worst of them.
    fn sample(&mut self, from: u64, to: u64) -> Result<(), Rejection> {
        let mut stride = (to - from).div_ceil(SAMPLES_PER_BLOCK);
        let mut peak = (0, from);
        for index in 0..=SAMPLES_PER_BLOCK {
            let offset = from.saturating_add(index.saturating_mul(stride)).min(to);
            peak = peak.max((self.measure(offset)?, offset));
        }
        while stride > 1 {
            stride = stride.div_ceil(2);
            let sides =
                [peak.1.saturating_sub(stride).max(from), peak.1.saturating_add(stride).min(to)];
            let (left, right) =
                ((self.measure(sides[0])?, sides[0]), (self.measure(sides[1])?, sides[1]));
            peak = peak.max(left).max(right);
            if peak.0 - left.0.min(right.0)
                <= self.worst.0.max(self.bound.unwrap_or(0)) / RESOLUTION
            {
                break;
            }
        }
        Ok(())
    }

    /// The size of the error at one input.
    fn measure(&mut self, offset: u64) -> Result<i128, Rejection> {
        let (function, lookup) = (self.function, self.lookup);
        let unrounded = lookup.run(offset, |index| self.entry(index))?;
        let value = self.estimate(offset)?;
        let (error, exceeds) = if function.is_exhaustive() {
            let output = function.format.saturate((unrounded + STEP / 2) >> FINE_BITS) << FINE_BITS;
            let error = output - value;
            (
                error,
                self.bound
                    .map_or(Ok(false), |bound| function.exceeds(offset, output, error, bound))?,
            )
        } else {
            let (min, max) = function.format.raw().limits();
            let smooth = unrounded.clamp(min * STEP, max * STEP) - value;
            let rounding =
                if lookup.interpolation == Interpolation::Nearest { 0 } else { STEP / 2 };
            let error = smooth + smooth.signum() * rounding;
            let error = error + error / MARGIN;
            (error, self.bound.is_some_and(|bound| error.abs() > bound))
        };
        if exceeds {
            return Err(Rejection::Exceeds { offset });
        }
        self.count += 1;
        self.worst = self.worst.max((error.abs(), offset));
        self.extremes = (self.extremes.0.min(error), self.extremes.1.max(error));
        Ok(error.abs())
    }

    fn estimate(&self, offset: u64) -> Result<i128> {
        self.function
            .estimate(offset, TOLERANCE.max(self.bound.unwrap_or(self.worst.0) / RESOLUTION))
    }

    fn entry(&mut self, index: u64) -> Result<i128> {
        let slot = &mut self.entries[index as usize % self.entries.len()];
        match *slot {
            Some((cached, entry)) if cached == index => Ok(entry),
            _ => Ok(slot.insert((index, self.lookup.entry(self.function, index)?)).1),
        }
    }
}
