//! Chooses a table's size and layout.
//!
//! The error does not fall steadily with the size (a kink may land on an entry), so sizes are tried
//! in order and not bisected. That is cheap: a check starts where the last one failed.

use std::iter::successors;

use super::function::{Function, Point};
use super::layout::Layout;
use super::lookup::{Interpolation, Lookup};
use super::poles;
use super::survey::Survey;
use super::verify::{Rejection, Verdict, verify};
use crate::error::{Result, refuse};
use crate::progress;
use crate::setting::MAX_BITS;

/// Every number of pieces is tried up to this one; beyond it, each is `1 / this` above the last.
const EVERY_SIZE_UP_TO: u64 = 1024;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    MaxError(f64),
    Bits(u32),
}

pub(super) fn find(
    function: &mut Function,
    interpolation: Interpolation,
    goal: Goal,
) -> Result<(Lookup, Verdict)> {
    poles::check(function)?;
    let bound = match goal {
        Goal::MaxError(bound) => Some(function.to_fine(bound)),
        Goal::Bits(_) => None,
    };
    let survey = Survey::new(function, bound)?;
    let plain = Layout::plain(&survey, function.format);
    let layouts = match interpolation {
        Interpolation::Nearest => vec![plain],
        _ => Layout::guarded(&survey, function.format),
    };

    let (sizes, layouts) = match goal {
        Goal::MaxError(_) => (sizes(interpolation), &layouts[..]),
        Goal::Bits(bits) => (vec![1 << bits], &layouts[..1]),
    };
    let mut candidates = Vec::new();
    for intervals in sizes.into_iter().take_while(|&intervals| intervals < function.span) {
        candidates.extend(
            layouts
                .iter()
                .map(|&layout| Lookup::new(function, &survey, interpolation, layout, intervals)),
        );
    }
    if function.is_exhaustive() && (bound.is_some() || candidates.is_empty()) {
        candidates.push(Lookup::new(
            function,
            &survey,
            Interpolation::Nearest,
            plain,
            function.span,
        ));
    }
    candidates.sort_by_key(Lookup::bytes);

    // The input at which the last candidate failed, kept apart for the narrow and the wide entries.
    let (mut suspects, mut last_suspect) = ([0; 2], 0);
    for lookup in progress::track("searching", candidates.into_iter()) {
        let suspect = &mut suspects[usize::from(lookup.layout.element != plain.element)];
        match verify(function, &lookup, bound, *suspect, &survey.spikes) {
            Ok(verdict) => return Ok((lookup, verdict)),
            Err(Rejection::Exceeds { offset }) => (*suspect, last_suspect) = (offset, offset),
            Err(Rejection::Refused(error)) => return Err(error),
        }
    }
    refuse!(
        "even 2^{MAX_BITS} intervals miss `max-error` at {}; raise it, narrow the range or interpolate with a higher degree",
        function.locate(Point::input(last_suspect))
    )
}

/// The numbers of intervals to try, with every power of two among them.
fn sizes(interpolation: Interpolation) -> Vec<u64> {
    let next = |&pieces: &u64| {
        Some((pieces + 1 + pieces / EVERY_SIZE_UP_TO).min((pieces + 1).next_power_of_two()))
    };
    successors(Some(1), next)
        .map(|pieces| pieces * interpolation.intervals_per_piece())
        .take_while(|&intervals| intervals <= 1 << MAX_BITS)
        .collect()
}
