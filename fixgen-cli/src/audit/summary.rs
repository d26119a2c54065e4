//! What the audit keeps of a crate between runs, in a file beside the crate's metadata.
//!
//! It is a cache: one that cannot be read is made again.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::notes::Notes;

/// Starts each file. The last number counts the changes to what is stored, or to how it is found.
const HEADER: &str = concat!("fixgen audit ", env!("CARGO_PKG_VERSION"), " 2\n");

#[derive(Serialize, Deserialize)]
pub struct Summary {
    /// Whether the functions that nothing calls were compiled too.
    pub is_whole: bool,
    pub modules: Vec<Module>,
    pub notes: Notes,
    /// The files that the places in `notes` count.
    pub files: Vec<String>,
}

/// One of the files of IR that rustc splits a crate into.
#[derive(Serialize, Deserialize)]
pub struct Module {
    pub stamp: Stamp,
    pub code: Code,
}

/// Tells that a file is the one that was read before. After an edit, rustc links each module that
/// has not changed from its own cache, under a new name but with the old time.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    /// The part of the file's name that stays.
    unit: String,
    bytes: u64,
    modified: SystemTime,
}

impl Stamp {
    /// `path` ends in `crate-hash.unit.….ll`.
    pub fn of(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (unit, metadata) = (name.split('.').nth(1).unwrap_or_default(), fs::metadata(path)?);
        Ok(Self { unit: unit.into(), bytes: metadata.len(), modified: metadata.modified()? })
    }
}

impl Summary {
    pub fn read(metadata: &Path) -> Option<Self> {
        postcard::from_bytes(fs::read(path(metadata)).ok()?.strip_prefix(HEADER.as_bytes())?).ok()
    }

    pub fn write(&self, metadata: &Path) -> Result<()> {
        let (path, bytes) = (path(metadata), postcard::to_extend(self, Vec::from(HEADER))?);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }

    /// So that a build that is cut short leaves no stale summary beside new metadata.
    pub fn remove(metadata: &Path) {
        let _ = fs::remove_file(path(metadata));
    }
}

fn path(metadata: &Path) -> PathBuf {
    metadata.with_extension("audit")
}
