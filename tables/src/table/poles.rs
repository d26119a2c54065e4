//! Finds poles and undefined points, also those that lie between two inputs.

use super::function::{Function, Point};
use crate::error::Result;
use crate::expr::Undefined;

/// Bisection stops at parts of this fraction of a step, and evaluates the function exactly there.
const PARTS_OF_A_STEP: u64 = 1 << 20;
/// Intervals cannot clear some harmless expressions, such as `sqrt(x - x)`, so the search is limited
/// to this many evaluations. The inputs themselves are checked later in any case.
const BUDGET: u32 = 1 << 21;
/// An exact evaluation counts as this many interval evaluations.
const EXACT_COST: u32 = 1 << 12;

/// Bisects the range, leftmost part first, wherever interval arithmetic cannot clear it.
pub(super) fn check(function: &Function) -> Result<()> {
    let point = |numerator: i128| Point { numerator, denominator: PARTS_OF_A_STEP };
    let mut pending = vec![(0, i128::from(function.span) * i128::from(PARTS_OF_A_STEP))];
    let mut spent = 0;
    while let Some((from, to)) = pending.pop().filter(|_| spent < BUDGET) {
        spent += 1;
        let Err(doubt) = function.over(point(from), point(to)) else { continue };
        if to - from > 1 {
            pending.extend([(from.midpoint(to), to), (from, from.midpoint(to))]);
            continue;
        }
        spent += EXACT_COST;
        let before = (from / i128::from(PARTS_OF_A_STEP)) as u64;
        let neighbours = [Point::input(before), Point::input(before + 1)];
        for suspect in neighbours.into_iter().chain([point(from)]) {
            function.at(suspect)?;
        }
        // Intervals that also suspect a neighbouring input, which was just shown to have a value,
        // are too coarse here to prove a pole.
        if doubt == Undefined::Pole
            && neighbours.iter().all(|&input| function.over(input, input).is_ok())
        {
            return Err(function.undefined(point(from), doubt));
        }
    }
    Ok(())
}
