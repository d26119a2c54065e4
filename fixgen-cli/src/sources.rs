//! The user's source files, and places in them.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

/// What rustc counts for a tab.
const TAB_WIDTH: usize = 4;

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

pub struct Sources {
    root: PathBuf,
    /// The lines of each file, or none if it cannot be read.
    files: BTreeMap<String, Vec<String>>,
}

impl Sources {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), files: BTreeMap::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Turns a place as a running program knows it into one as an editor does: with the file
    /// relative to the workspace, and the column counted in characters and not by their widths.
    pub fn locate(&mut self, place: &Place) -> Place {
        let place = Place { file: self.load(&place.file), ..*place };
        let mut width = 0;
        let column = self.line(&place).map_or(place.column, |line| {
            let is_before = |character: &char| {
                width +=
                    if *character == '\t' { TAB_WIDTH } else { character.width().unwrap_or(1) };
                width < place.column
            };
            1 + line.chars().take_while(is_before).count()
        });
        Place { column, ..place }
    }

    /// The innermost frame of a backtrace that is in the workspace, once it has been `moved` if it is elsewhere.
    pub fn caller(
        &mut self,
        backtrace: &str,
        moved: impl Fn(&Place) -> Option<Place>,
    ) -> Option<Place> {
        backtrace.lines().find_map(|frame| {
            let mut parts = frame.trim_start().strip_prefix("at ")?.rsplitn(3, ':');
            let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            let place = Place { file: parts.next()?.into(), line, column };
            let place = Some(moved(&place).unwrap_or(place))
                .filter(|place| Path::new(&place.file).starts_with(&self.root))?;
            Some(Place { file: self.load(&place.file), ..place }).filter(Place::is_in_workspace)
        })
    }

    /// Reads a file, and gives the name that it goes by.
    pub fn load(&mut self, file: &str) -> String {
        let mut path = PathBuf::new();
        for part in self.root.join(file).components() {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
        }
        // A vendored crate is in the workspace's folder, but is not the user's.
        let is_vendored =
            path.ancestors().any(|folder| folder.join(".cargo-checksum.json").exists());
        let name = path
            .strip_prefix(&self.root)
            .ok()
            .filter(|_| !is_vendored)
            .unwrap_or(&path)
            .to_string_lossy();
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        self.files.entry(name.clone()).or_insert_with(|| {
            let text = fs::read_to_string(self.root.join(file)).unwrap_or_default();
            text.trim_start_matches('\u{feff}').lines().map(String::from).collect()
        });
        name
    }

    pub fn lines(&self, file: &str) -> &[String] {
        self.files.get(file).map_or(&[], Vec::as_slice)
    }

    pub fn line(&self, place: &Place) -> Option<&str> {
        self.lines(&place.file).get(place.line.checked_sub(1)?).map(String::as_str)
    }

    /// The line, and the bytes of the name or the operator at `place` in it.
    pub fn token(&self, place: &Place) -> Option<(&str, Range<usize>)> {
        let line = self.line(place)?;
        let (start, first) = line.char_indices().nth(place.column.checked_sub(1)?)?;
        let rest = &line[start + first.len_utf8()..];
        let is_of_name = |character: char| character.is_alphanumeric() || "_:".contains(character);
        let more = match is_of_name(first) {
            true => rest.find(|character| !is_of_name(character)).unwrap_or(rest.len()),
            false => usize::from(rest.starts_with('=')),
        };
        Some((line, start..start + first.len_utf8() + more))
    }
}

impl Place {
    pub fn is_in_workspace(&self) -> bool {
        !Path::new(&self.file).has_root()
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
