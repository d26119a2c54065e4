//! One place in the user's code, with all that the run saw there.

use std::collections::BTreeMap;

use fixgen_definitions::Format;

use super::needs::Needs;
use super::records::{Key, Note, Place, Record, Tally, Topic};
use crate::sources::Sources;

/// One operator, call, cast or comparison, on one format.
pub struct ProfiledSite {
    pub place: Place,
    pub operation: String,
    pub format: Format,
    pub tally: Tally,
    pub notes: BTreeMap<Topic, Note>,
    pub needs: Needs,
}

impl ProfiledSite {
    pub fn new(
        Key { place, operation, format }: Key,
        record: Record,
        sources: &mut Sources,
    ) -> Self {
        let Record { tally, mut notes } = record;
        for note in notes.values_mut() {
            note.origin = note.origin.as_ref().map(|origin| sources.locate(origin));
            note.caller = sources.caller(&note.backtrace);
        }
        let place = sources.locate(&place);
        let mut site = Self { place, operation, format, tally, notes, needs: Needs::default() };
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
