//! What the audit keeps of a crate between runs, in a file beside the crate's metadata.
//!
//! It is a cache: one that cannot be read is made again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::notes::Notes;

/// Starts each file. The last number counts the changes to what is stored, or to how it is found.
const HEADER: &str = concat!("fixgen audit ", env!("CARGO_PKG_VERSION"), " 1\n");

#[derive(Serialize, Deserialize)]
pub struct Summary {
    /// Whether the functions that nothing calls were compiled too.
    pub is_whole: bool,
    pub code: Code,
    pub notes: Notes,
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
