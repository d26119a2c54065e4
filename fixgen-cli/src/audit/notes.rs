//! What `#[fixed]` says about the code that it expands. `fixgen-macros/src/audit.rs` writes it.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, str};

use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::{Cfg, CfgExpr};
use fixgen_definitions::Format;
use fixgen_definitions::audit::{ALIAS, FIELDS, Topic, witnessed};
use serde::{Deserialize, Serialize};

use super::code::{Files, Location};

/// A stretch of one file, up to but not including `end`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Extent {
    pub start: Location,
    pub end: Location,
}

impl Extent {
    pub fn contains(&self, location: Location) -> bool {
        (self.start..self.end).contains(&location)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// Under `#[fixed]`.
    Converted,
    /// Under `skip`, in `float!`, or among the arguments of `from_f32`.
    InFloats,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    /// They nest, and the innermost holds.
    pub regions: Vec<(Extent, Mode)>,
    pub macro_calls: Vec<Extent>,
    /// Each function that has a body, with its name.
    pub functions: Vec<(Extent, String)>,
    pub constants: Vec<Constant>,
    /// Each `impl` that was dropped for one with another body, with the headers of both.
    pub collisions: Vec<(Location, [String; 2])>,
}

#[derive(Serialize, Deserialize)]
pub struct Constant {
    pub at: Location,
    pub text: String,
    /// The bits of its `f64`, which may be infinite.
    pub value: u64,
    /// The format as a witness gives it, unless it is behind an alias.
    pub format: Option<u32>,
    /// Its `IfUnheld`, as an integer.
    pub if_unheld: u8,
}

impl Notes {
    /// Reads the notes of a compiler that ran in `directory`, without those about code that a
    /// `#[cfg]` removed. `configuration` is called if there is such an attribute.
    pub fn parse(
        text: &str,
        directory: &Path,
        files: &mut Files,
        configuration: impl FnOnce() -> Result<Vec<Cfg>>,
    ) -> Result<Self> {
        let (mut notes, mut conditions) = (Self::default(), Vec::new());
        let mut columns = ByteColumns::default();
        let fields: Vec<_> = text.split_terminator('\0').collect();
        for note in fields.chunks(FIELDS) {
            let mut add = || {
                let &[topic, file, line, column, end_line, end_column, detail] = note else {
                    return None;
                };
                let path = directory.join(file);
                let file = files.number(path.to_string_lossy().into());
                let mut locate = |line: &str, column: &str| {
                    let (line, column) = (line.parse().ok()?, column.parse().ok()?);
                    Some(columns.convert(&path, Location { file, line, column }))
                };
                let extent =
                    Extent { start: locate(line, column)?, end: locate(end_line, end_column)? };
                match Topic::from_name(topic)? {
                    Topic::Converted => notes.regions.push((extent, Mode::Converted)),
                    Topic::InFloats => notes.regions.push((extent, Mode::InFloats)),
                    Topic::MacroCall => notes.macro_calls.push(extent),
                    Topic::Function => notes.functions.push((extent, detail.into())),
                    Topic::Constant => notes.constants.push(Constant::parse(extent.start, detail)?),
                    Topic::Collision => {
                        let (dropped, kept) = detail.split_once('\n')?;
                        notes.collisions.push((extent.start, [dropped.into(), kept.into()]));
                    }
                    Topic::Condition => conditions.push((extent, detail)),
                }
                Some(())
            };
            add().context(
                "cannot read the notes of `#[fixed]`; install the version of fixgen-cli that \
                 matches your version of fixgen",
            )?;
        }
        if !conditions.is_empty() {
            notes.remove_inactive(&conditions, &configuration()?);
        }
        Ok(notes)
    }

    fn remove_inactive(&mut self, conditions: &[(Extent, &str)], configuration: &[Cfg]) {
        let is_off =
            |text: &str| text.parse::<CfgExpr>().is_ok_and(|it| !it.matches(configuration));
        let mut removed: Vec<_> =
            conditions.iter().filter(|(_, text)| is_off(text)).map(|&(extent, _)| extent).collect();
        removed.sort();
        removed.dedup_by(|inner, outer| outer.contains(inner.start));
        let is_active = |location| {
            let after = removed.partition_point(|extent| extent.start <= location);
            !removed[..after].last().is_some_and(|extent| extent.contains(location))
        };
        self.functions.retain(|(extent, _)| is_active(extent.start));
        self.collisions.retain(|&(at, _)| is_active(at));
        self.constants.retain(|constant| is_active(constant.at));
    }
}

impl Constant {
    fn parse(at: Location, detail: &str) -> Option<Self> {
        let mut parts = detail.splitn(4, ' ');
        let (value, format) = (parts.next()?.parse().map(f64::to_bits).ok()?, parts.next()?);
        let (if_unheld, text) = (parts.next()?.parse().ok()?, parts.next()?);
        let format = if format == ALIAS { None } else { Some(Format::from_name(format)?) };
        Some(Self { at, text: text.into(), value, format: format.map(witnessed), if_unheld })
    }
}

/// A macro counts columns in characters, and the line tables in bytes.
#[derive(Default)]
struct ByteColumns {
    /// The lines of each file.
    files: HashMap<u32, Vec<String>>,
}

impl ByteColumns {
    fn convert(&mut self, path: &Path, location: Location) -> Location {
        let lines = self.files.entry(location.file).or_insert_with(|| {
            let text = fs::read_to_string(path).unwrap_or_default();
            text.trim_start_matches('\u{feff}').lines().map(String::from).collect()
        });
        let line = location.line.checked_sub(1).and_then(|index| lines.get(index as usize));
        let Some(line) = line.filter(|line| !line.is_ascii()) else { return location };
        let before = line.chars().take(location.column.saturating_sub(1) as usize);
        Location { column: 1 + before.map(char::len_utf8).sum::<usize>() as u32, ..location }
    }
}
