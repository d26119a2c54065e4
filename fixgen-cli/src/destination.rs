//! What an option that names an output file takes: a path, or `-` for standard output.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fixgen_tables::__file::{follow_links, replace};

#[derive(Clone, PartialEq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl From<OsString> for Destination {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdout } else { Self::File(argument.into()) }
    }
}

impl Destination {
    /// Prints `text`, or replaces the file with it atomically.
    pub fn write(&self, text: &str) -> Result<()> {
        match self {
            Self::Stdout => print(text).map(drop),
            Self::File(path) => {
                replace(path, text).with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    /// Finds a mistyped path before a long run, not after it.
    pub fn ensure_writable(&self) -> Result<()> {
        let Self::File(path) = self else { return Ok(()) };
        let target = follow_links(path);
        let folder = folder_of(&target);
        ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
        ensure!(
            folder.is_dir(),
            "cannot write {}: there is no folder {}",
            path.display(),
            folder.display()
        );
        Ok(())
    }

    /// Refuses two outputs that would be mixed, or of which one would replace the other.
    pub fn ensure_distinct(&self, other: &Self) -> Result<()> {
        match (self, other) {
            (Self::Stdout, Self::Stdout) => {
                bail!("two outputs would both go to standard output; write one of them to a file")
            }
            (_, Self::File(path)) => self.ensure_spares(path),
            (Self::File(_), Self::Stdout) => Ok(()),
        }
    }

    /// Refuses to write over `other`, a file that the command also reads or writes.
    pub fn ensure_spares(&self, other: &Path) -> Result<()> {
        match self {
            Self::File(path) if identity(path) == identity(other) => {
                bail!("{} is named twice; write to another file", path.display())
            }
            _ => Ok(()),
        }
    }
}

/// The same path for every name of a file, whether or not the file exists yet.
fn identity(path: &Path) -> PathBuf {
    let target = follow_links(path);
    let in_real_folder = || Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?));
    target.canonicalize().ok().or_else(in_real_folder).unwrap_or(target)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Prints `text`, and says whether it was all read: a closed pipe is no error.
pub fn print(text: impl Display) -> Result<bool> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        result => result.map(|()| true).context("cannot write to standard output"),
    }
}
