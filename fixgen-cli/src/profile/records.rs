//! Reads what the profiled processes left, and adds it up. [`fixgen_definitions::records`] describes
//! the files.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fixgen_definitions::Format;
use fixgen_definitions::records::{DOCTESTS, FEEDBACK, JOURNAL, PROTOCOL, TALLIES_PER_FILE};
pub use fixgen_definitions::records::{Tally, Topic};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

pub use crate::sources::Place;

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
    #[serde(default)]
    is_extended: bool,
}

fn topic<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Topic, D::Error> {
    let name = String::deserialize(deserializer)?;
    Topic::from_name(&name).ok_or_else(|| D::Error::custom(format!("unknown topic `{name}`")))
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
    #[serde(deserialize_with = "topic")]
    pub topic: Topic,
    /// In nanoseconds since the Unix epoch.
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
    /// The call stack, which is recorded only if the site is in a library.
    pub backtrace: String,
    /// The innermost line of the user's workspace in the backtrace.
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

#[derive(Default)]
pub struct Records {
    pub sites: BTreeMap<Key, Record>,
    /// Whether something came in after something had gone out, as in a closed loop.
    pub has_feedback: bool,
    /// Each file of joined doctests, by the name of its folder.
    pub doctests: HashMap<String, String>,
}

pub fn read(folder: &Path) -> Result<Records> {
    let mut records = Records::default();
    for process in fs::read_dir(folder)? {
        let process = process?;
        ensure!(
            process.file_name().to_string_lossy().split('-').next() == Some(PROTOCOL),
            "this command and the crate's `fixgen` are of different releases; update the older one"
        );
        let folder = process.path();
        read_process(&folder, &mut records.sites).context("cannot read what the run recorded")?;
        records.has_feedback |= folder.join(FEEDBACK).exists();
        let doctests = fs::read_to_string(folder.join(DOCTESTS)).unwrap_or_default();
        records
            .doctests
            .extend(doctests.split_once('\n').map(|(name, text)| (name.into(), text.into())));
    }
    // A process may end after a thread has declared a site, and before it has counted a pass there.
    records.sites.retain(|_, record| record.tally.count > 0);
    Ok(records)
}

fn read_process(folder: &Path, records: &mut BTreeMap<Key, Record>) -> Result<()> {
    let journal = fs::read(folder.join(JOURNAL))?;
    let (mut keys, mut tallies) = (Vec::<Key>::new(), Vec::new());
    // A process that was ended in the middle of a write leaves a last line with no newline.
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
