//! Which code is annotated, and which is left in floats on purpose.

use std::cmp::Reverse;

use super::code::{Function, Location, Step};
use super::notes::{Extent, Mode, Notes};

pub struct Regions {
    /// Each place where the mode changes, in order.
    changes: Vec<(Location, Option<Mode>)>,
    /// The calls of macros that are not inside another, in order.
    macro_calls: Vec<Extent>,
    /// All of them, in order.
    nested_calls: Vec<Extent>,
}

/// How a step stands to the attribute.
pub struct Standing {
    pub mode: Option<Mode>,
    /// The call of the macro that wrote the step, if one did and that call is in annotated code.
    pub macro_call: Option<Location>,
}

impl Regions {
    pub fn new(notes: [&Notes; 2]) -> Self {
        let mut regions: Vec<_> = notes.iter().flat_map(|notes| &notes.regions).copied().collect();
        regions.sort_by_key(|(extent, _)| (extent.start, Reverse(extent.end)));
        let (mut changes, mut open) = (Vec::new(), Vec::<(Extent, Mode)>::new());
        for region in regions.into_iter().map(Some).chain([None]) {
            let has_ended =
                |(it, _): &mut (Extent, Mode)| region.is_none_or(|(next, _)| it.end <= next.start);
            while let Some((closed, _)) = open.pop_if(has_ended) {
                // Tokens that macros have moved can give regions that overlap without nesting.
                let end = changes.last().map_or(closed.end, |&(last, _)| closed.end.max(last));
                changes.push((end, open.last().map(|&(_, mode)| mode)));
            }
            changes.extend(region.map(|(extent, mode)| (extent.start, Some(mode))));
            open.extend(region);
        }

        let mut nested_calls: Vec<_> =
            notes.iter().flat_map(|it| &it.macro_calls).copied().collect();
        nested_calls.sort();
        nested_calls.dedup();
        let mut macro_calls = nested_calls.clone();
        macro_calls.dedup_by(|inner, outer| outer.contains(inner.start));
        Self { changes, macro_calls, nested_calls }
    }

    pub fn mode_at(&self, location: Location) -> Option<Mode> {
        let after = self.changes.partition_point(|&(change, _)| change <= location);
        let mode = self.changes[..after].last().and_then(|&(_, mode)| mode);
        if location.column > 0 {
            return mode;
        }
        // With no column, a line is in floats if any part of it is.
        let on_line = self.changes[after..]
            .iter()
            .take_while(|(change, _)| (change.file, change.line) == (location.file, location.line));
        let modes = on_line.filter_map(|&(_, mode)| mode).chain(mode);
        modes.max_by_key(|&mode| mode == Mode::InFloats)
    }

    pub fn mode_of(&self, function: &Function) -> Option<Mode> {
        let start = function.start?;
        match function.end.filter(|end| end.file == start.file && end.line >= start.line) {
            // It is given as the column after the brace.
            Some(end) => self.mode_at(Location { column: end.column.saturating_sub(1), ..end }),
            None => self.mode_at(start),
        }
    }

    /// `outer` is the mode of the step's function.
    pub fn standing(&self, step: &Step, outer: Option<Mode>) -> Standing {
        let written = step.at.and_then(|at| self.mode_at(at));
        let Some(between) = step.between else {
            return Standing { mode: written.or(outer), macro_call: None };
        };
        // The step has the place of a macro's definition. The call decides, and is one of these.
        let calls = self.calls_between(between).map(|call| (call.start, self.mode_at(call.start)));
        let call = calls.min_by_key(|&(_, mode)| mode != Some(Mode::Converted));
        let mode = match written {
            Some(Mode::InFloats) => written,
            _ => call.and_then(|(_, mode)| mode).or(outer).or(written),
        };
        Standing { mode, macro_call: call.map(|(start, _)| start) }
    }

    /// The innermost call around the first place, and those that start between the two. Failing
    /// those, the ones around the second.
    fn calls_between(&self, [before, after]: [Location; 2]) -> impl Iterator<Item = &Extent> {
        let started = |location| self.nested_calls.partition_point(|call| call.start <= location);
        let around = |location| {
            let outermost = self.macro_calls.partition_point(|call| call.start <= location);
            self.macro_calls[..outermost].last().filter(|call| call.contains(location))?;
            self.nested_calls[..started(location)].iter().rfind(|call| call.contains(location))
        };
        let later = self.nested_calls.get(started(before)..started(after)).unwrap_or_default();
        let enclosing = around(before).or_else(|| around(after).filter(|_| later.is_empty()));
        enclosing.into_iter().chain(later)
    }
}
