//! What a run came to.

use std::collections::{BTreeMap, BTreeSet};

use super::advice::{Advice, Needs};
use super::format::Format;
use super::records::{Key, Note, Place, Record, Records, Tally, Topic};
use super::{Sources, Tolerance};

pub struct Settings {
    pub command: String,
    pub tolerance: Tolerance,
    pub headroom: u32,
}

/// One operator, call, cast or comparison, on one format.
pub struct Site {
    pub place: Place,
    pub operation: String,
    pub format: Format,
    pub tally: Tally,
    pub notes: BTreeMap<Topic, Note>,
    pub needs: Needs,
}

impl Site {
    fn new(Key { place, operation, format }: Key, record: Record, sources: &mut Sources) -> Self {
        let Record { tally, mut notes } = record;
        for note in notes.values_mut() {
            note.origin = note.origin.as_ref().map(|origin| sources.locate(origin));
            note.caller = sources.caller(&note.backtrace);
        }
        let place = sources.locate(&place);
        let mut site = Self { place, operation, format, tally, notes, needs: Needs::default() };
        // `assert_eq!` holds a result against a number that was rounded by hand, and is no branch.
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

    pub fn is_comparison(&self) -> bool {
        matches!(&*self.operation, "lt" | "le" | "gt" | "ge" | "eq" | "ne" | "cmp")
    }
}

/// Something that went wrong, and where.
pub type Incident<'a> = (&'a Site, &'a Note);

pub struct Report {
    pub settings: Settings,
    /// In the order of the source.
    pub sites: Vec<Site>,
}

impl Report {
    pub fn new(records: Records, sources: &mut Sources, settings: Settings) -> Self {
        let mut sites: Vec<Site> =
            records.into_iter().map(|(key, record)| Site::new(key, record, sources)).collect();
        // A thread that was ended in its first operation has counted it, and no more.
        sites.retain(|site| site.is_comparison() || site.tally.min <= site.tally.max);
        sites.sort_by(|a, b| a.place.cmp(&b.place));

        let notes = sites.iter().flat_map(|site| site.notes.values());
        let harms = notes.filter(|note| matches!(note.topic, Topic::Departure | Topic::Flip));
        let blamed: BTreeSet<Place> = harms.filter_map(|note| note.origin.clone()).collect();
        for site in &mut sites {
            site.needs = Needs::new(site, blamed.contains(&site.place), &settings);
        }
        Self { settings, sites }
    }

    pub fn overflows(&self) -> u64 {
        self.sites.iter().map(|site| site.tally.overflows).sum()
    }

    /// The first incident of these kinds at each site, earliest first.
    pub fn incidents(&self, topics: &[Topic]) -> Vec<Incident<'_>> {
        let mut incidents: Vec<Incident<'_>> = (self.sites.iter())
            .flat_map(|site| {
                topics.iter().filter_map(move |topic| Some((site, site.notes.get(topic)?)))
            })
            .collect();
        incidents.sort_by_key(|(_, note)| note.time);
        incidents
    }

    /// The first result that was beyond the tolerance.
    pub fn first_departure(&self) -> Option<Incident<'_>> {
        self.incidents(&[Topic::Departure, Topic::Jump]).first().copied()
    }

    pub fn first_flip(&self) -> Option<Incident<'_>> {
        self.incidents(&[Topic::Flip]).first().copied()
    }

    pub fn first_divergence(&self) -> Option<Incident<'_>> {
        self.first_departure().or_else(|| self.first_flip())
    }

    /// The advice on the code of each format that ran.
    pub fn advice_by_format(&self) -> Vec<(Format, Advice<'_>)> {
        let formats: BTreeSet<Format> = self.sites.iter().map(|site| site.format).collect();
        let advice = |format: Format| {
            Advice::new(self.sites.iter().filter(move |site| site.format == format))
        };
        formats.into_iter().filter_map(|format| Some((format, advice(format)?))).collect()
    }

    /// The one format that would do for all of the code.
    pub fn recommended(&self) -> Option<Format> {
        Advice::new(self.sites.iter())?.recommended
    }
}
