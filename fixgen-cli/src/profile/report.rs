//! The result of a run: its sites, what went wrong first, and the advice.

use std::collections::{BTreeMap, BTreeSet};

use fixgen_definitions::Format;

use super::advice::Advice;
use super::doctests::Doctests;
use super::needs::Needs;
use super::records::{Note, Place, Records, Tally, Topic};
use super::site::ProfiledSite;
use super::tolerance::Tolerance;
use crate::sources::Sources;

pub struct Settings {
    pub command: String,
    pub tolerance: Tolerance,
    pub headroom: u32,
}

/// Something that went wrong, and where.
pub type Incident<'a> = (&'a ProfiledSite, &'a Note);

pub struct Report {
    pub settings: Settings,
    /// In the order of the source.
    pub sites: Vec<ProfiledSite>,
}

impl Report {
    pub fn new(records: Records, sources: &mut Sources, settings: Settings) -> Self {
        let doctests = Doctests::new(records.doctests, sources.root());
        let mut sites: Vec<ProfiledSite> = (records.sites.into_iter())
            .map(|(key, record)| ProfiledSite::new(key, record, sources, &doctests))
            .collect();
        // If the process ended during a site's first operation, the site has a count but no range.
        sites.retain(|site| site.is_comparison() || site.tally.min <= site.tally.max);
        sites.sort_by(|a, b| a.place.cmp(&b.place));
        sites.iter_mut().for_each(|site| site.judge_by_peak(settings.tolerance));
        mark_discarded(&mut sites);

        let notes =
            sites.iter().filter(|site| !site.is_discarded).flat_map(|site| site.notes.values());
        let harms = notes.filter(|note| matches!(note.topic, Topic::Departure | Topic::Flip));
        let blamed: BTreeSet<Place> = harms.filter_map(|note| note.origin.clone()).collect();
        for site in &mut sites {
            let is_blamed = blamed.contains(&site.place);
            site.needs = Needs::new(
                &Tally {
                    excess: site.tally.excess.min(if site.is_discarded {
                        1.0
                    } else {
                        f64::INFINITY
                    }),
                    ..site.tally
                },
                site.format,
                is_blamed,
                settings.tolerance,
                settings.headroom,
            );
        }
        Self { settings, sites }
    }

    /// The worst error that rounding led to, in tolerances.
    pub fn excess(&self) -> f64 {
        self.sites.iter().map(|site| site.tally.excess).fold(0.0, f64::max)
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

/// Marks the sites of an error that ends in a choice: the last site that it reached is one whose worst
/// result `min`, `max` or `clamp` passed over.
fn mark_discarded(sites: &mut [ProfiledSite]) {
    let discarded: BTreeSet<u64> =
        sites.iter().map(|site| site.tally.discarded_error.to_bits()).collect();
    let mut by_origin: BTreeMap<Place, Vec<(u64, usize)>> = BTreeMap::new();
    for (index, site) in sites.iter().enumerate() {
        for note in [Topic::Departure, Topic::Flip].iter().filter_map(|topic| site.notes.get(topic))
        {
            by_origin
                .entry(note.origin.clone().unwrap_or(site.place.clone()))
                .or_default()
                .push((note.time, index));
        }
    }
    for reached in by_origin.values() {
        let last = reached.iter().max().map(|&(_, last)| sites[last].tally.worst_error);
        if last.is_some_and(|error| error > 0.0 && discarded.contains(&error.to_bits())) {
            reached.iter().for_each(|&(_, index)| sites[index].is_discarded = true);
        }
    }
}
