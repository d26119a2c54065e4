//! Reads what the profiled processes left, and adds it up. The runtime's `journal` describes the files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fixgen_definitions::Format;
use serde::{Deserialize, Serialize};

const PROTOCOL: &str = "1";
const TALLIES_PER_FILE: usize = 256;
const TALLY_BYTES: usize = 192;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// What tells one site from another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Key {
    pub place: Place,
    pub operation: String,
    #[serde(with = "RecordedFormat")]
    pub format: Format,
}

#[derive(Deserialize)]
#[serde(remote = "Format")]
struct RecordedFormat {
    #[serde(rename = "int")]
    int_bits: u32,
    #[serde(rename = "frac")]
    frac_bits: u32,
}

/// The runtime's `Tally`, which says what each field is.
#[derive(Clone, Copy)]
pub struct Tally {
    pub count: u64,
    pub overflows: u64,
    pub inherited_overflows: u64,
    pub undefined: u64,
    pub vanished: u64,
    pub departures: u64,
    pub min: f64,
    pub max: f64,
    pub smallest: f64,
    pub worst_error: f64,
    pub reach: f64,
    pub excess: f64,
    pub smallest_constant: f64,
    pub largest_vanished: f64,
}

impl Tally {
    fn read(bytes: &[u8; TALLY_BYTES]) -> Self {
        let count = |index: usize| u64::from_ne_bytes(bytes.as_chunks().0[index]);
        let float = |index: usize| f64::from_bits(count(index));
        Self {
            count: count(0),
            overflows: count(1),
            inherited_overflows: count(2),
            undefined: count(3),
            vanished: count(4),
            departures: count(5),
            min: float(6),
            max: float(7),
            smallest: float(8),
            worst_error: float(9),
            reach: float(10),
            excess: float(11),
            smallest_constant: float(12),
            largest_vanished: float(13),
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            overflows: self.overflows + other.overflows,
            inherited_overflows: self.inherited_overflows + other.inherited_overflows,
            undefined: self.undefined + other.undefined,
            vanished: self.vanished + other.vanished,
            departures: self.departures + other.departures,
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            smallest: self.smallest.min(other.smallest),
            worst_error: self.worst_error.max(other.worst_error),
            reach: self.reach.max(other.reach),
            excess: self.excess.max(other.excess),
            smallest_constant: self.smallest_constant.min(other.smallest_constant),
            largest_vanished: self.largest_vanished.max(other.largest_vanished),
        }
    }

    /// The size of the largest result.
    pub fn peak(&self) -> f64 {
        self.max.max(-self.min).max(0.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Topic {
    Overflow,
    Undefined,
    Vanished,
    Departure,
    Jump,
    Flip,
}

/// A number and its shadow.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(from = "[u64; 2]")]
pub struct Pair {
    pub value: f64,
    pub shadow: f64,
}

impl From<[u64; 2]> for Pair {
    fn from([value, shadow]: [u64; 2]) -> Self {
        Self { value: f64::from_bits(value), shadow: f64::from_bits(shadow) }
    }
}

/// The first time that something went wrong at a site.
#[derive(Deserialize)]
pub struct Note {
    site: usize,
    pub topic: Topic,
    /// In nanoseconds.
    pub time: u64,
    /// How often its thread had been through the site by then.
    pub pass: u64,
    pub operands: Vec<Pair>,
    pub result: Pair,
    #[serde(rename = "origin")]
    origin_site: Option<usize>,
    /// Where most of the error was made.
    #[serde(skip)]
    pub origin: Option<Place>,
    pub thread: String,
    /// Empty, unless the site is in a library.
    pub backtrace: String,
    /// The nearest line of the workspace in that.
    #[serde(skip)]
    pub caller: Option<Place>,
}

#[derive(Deserialize)]
enum Line {
    Site(Key),
    Note(Note),
}

/// All that is known of a site.
pub struct Record {
    pub tally: Tally,
    pub notes: BTreeMap<Topic, Note>,
}

impl Record {
    fn note(&mut self, note: Note) {
        if self.notes.get(&note.topic).is_none_or(|earliest| note.time < earliest.time) {
            self.notes.insert(note.topic, note);
        }
    }
}

pub type Records = BTreeMap<Key, Record>;

pub fn read(folder: &Path) -> Result<Records> {
    let mut records = Records::new();
    for process in fs::read_dir(folder)? {
        let process = process?;
        ensure!(
            process.file_name().to_string_lossy().split('-').next() == Some(PROTOCOL),
            "this command and the crate's `fixgen` are of different releases; update the older one"
        );
        read_process(&process.path(), &mut records).context("cannot read what the run recorded")?;
    }
    // A thread may have been ended between declaring a site and counting it.
    records.retain(|_, record| record.tally.count > 0);
    Ok(records)
}

fn read_process(folder: &Path, records: &mut Records) -> Result<()> {
    let journal = fs::read(folder.join("journal"))?;
    let (mut keys, mut tallies) = (Vec::<Key>::new(), Vec::new());
    // So may one that was writing a line.
    for line in journal.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"))
    {
        match serde_json::from_slice(line)? {
            Line::Site(key) => {
                let (file, index) = (keys.len() / TALLIES_PER_FILE, keys.len() % TALLIES_PER_FILE);
                if index == 0 {
                    tallies = fs::read(folder.join(file.to_string()))?;
                }
                let tally =
                    Tally::read(tallies.as_chunks().0.get(index).context("a tally is missing")?);
                records
                    .entry(key.clone())
                    .and_modify(|record| record.tally = record.tally.merged(tally))
                    .or_insert(Record { tally, notes: BTreeMap::new() });
                keys.push(key);
            }
            Line::Note(mut note) => {
                let origin = note.origin_site.and_then(|number| keys.get(number));
                note.origin = origin.map(|key| key.place.clone());
                let record = keys.get(note.site).and_then(|key| records.get_mut(key));
                record.context("a note has no site")?.note(note);
            }
        }
    }
    Ok(())
}
