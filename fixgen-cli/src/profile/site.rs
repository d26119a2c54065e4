//! One place in the user's code, with all that the run saw there.

use std::collections::BTreeMap;

use fixgen_definitions::Format;

use super::doctests::Doctests;
use super::needs::Needs;
use super::records::{Key, Note, Place, Record, Tally, Topic};
use super::tolerance::Tolerance;
use crate::sources::Sources;

/// One operator, call, cast or comparison, on one format.
pub struct ProfiledSite {
    pub place: Place,
    pub operation: String,
    pub format: Format,
    pub tally: Tally,
    pub notes: BTreeMap<Topic, Note>,
    pub needs: Needs,
    /// Whether its error is left out of the advice, as `min`, `max` or `clamp` drops it.
    pub is_discarded: bool,
}

impl ProfiledSite {
    pub fn new(
        Key { place, operation, format }: Key,
        record: Record,
        sources: &mut Sources,
        doctests: &Doctests,
    ) -> Self {
        let Record { tally, mut notes } = record;
        for note in notes.values_mut() {
            note.origin = note
                .origin
                .as_ref()
                .map(|origin| sources.locate(doctests.locate(origin).as_ref().unwrap_or(origin)));
            note.caller = sources.caller(&note.backtrace, |place| doctests.locate(place));
        }
        let place = sources.locate(&doctests.locate(&place).unwrap_or(place));
        let mut site = Self {
            place,
            operation,
            format,
            tally,
            notes,
            needs: Needs::default(),
            is_discarded: false,
        };
        // An `==` inside a macro such as `assert_eq!` compares with a number that a person rounded,
        // so its shadow differs without any branch going the other way.
        let is_written_out = |(line, token): (&str, _)| matches!(&line[token], "==" | "!=");
        if matches!(&*site.operation, "eq" | "ne")
            && !sources.token(&site.place).is_some_and(is_written_out)
        {
            site.tally.departures = 0;
            site.notes.clear();
        }
        site
    }

    /// Judges the errors against the site's peak, which is known only now.
    pub fn judge_by_peak(&mut self, tolerance: Tolerance) {
        let (tally, coarse) = (&mut self.tally, self.notes.remove(&Topic::Coarse));
        let allowed = tolerance.allowed(tally.peak());
        if tally.peak() >= 1.0 && tally.overflows + tally.undefined == 0 {
            tally.excess = tally.excess.min(tally.worst_error / allowed);
        }
        if let Some(mut note) = coarse.filter(|_| tally.own_error > allowed) {
            (tally.excess, tally.departures) =
                (tally.excess.max(tally.own_error / allowed), tally.departures.max(1));
            note.topic = Topic::Departure;
            self.notes.retain(|&topic, later| topic != Topic::Departure || later.time < note.time);
            self.notes.entry(Topic::Departure).or_insert(note);
        }
    }

    pub fn overflows_by_itself(&self) -> bool {
        self.tally.overflows > self.tally.inherited_overflows
    }

    /// Whether its numbers have 128 bits, and so often more digits than their shadows.
    pub fn is_long(&self) -> bool {
        self.format.width() == Format::LONG.width()
    }

    pub fn is_comparison(&self) -> bool {
        matches!(&*self.operation, "lt" | "le" | "gt" | "ge" | "eq" | "ne" | "cmp")
    }
}
