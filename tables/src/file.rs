//! Compares and replaces files without holding their contents in memory.

use std::fmt::{self, Display, Write as _};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write as _};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The longest chain of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// The drafts that are being written: temporary files, each to be renamed over its destination.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Whether the file at `path` holds `text`. Carriage returns are ignored, as Git may add them.
pub(crate) fn holds(path: &Path, text: impl Display) -> io::Result<bool> {
    struct Comparison<I>(I);

    impl<I: Iterator<Item = io::Result<u8>>> fmt::Write for Comparison<I> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let same =
                text.bytes().all(|byte| matches!(self.0.next(), Some(Ok(found)) if found == byte));
            if same { Ok(()) } else { Err(fmt::Error) }
        }
    }

    if !path.is_file() {
        return Ok(false);
    }
    let bytes = BufReader::new(File::open(path)?).bytes();
    let mut rest = Comparison(bytes.filter(|byte| !matches!(byte, Ok(b'\r'))));
    Ok(write!(rest, "{text}").is_ok() && rest.0.next().is_none())
}

/// Makes the file at `path` hold `text`, by renaming a finished copy over it if it does not already.
pub fn replace(path: &Path, text: impl Display) -> io::Result<()> {
    let write = |file: &File| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{text}").and_then(|()| writer.flush())
    };
    let permissions = match fs::metadata(path) {
        // A device or a pipe must not be renamed over.
        Ok(old) if !old.is_file() => return write(&File::create(path)?),
        Ok(_) if holds(path, &text)? => return Ok(()),
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = follow_links(path);

    let mut listed = drafts();
    // `create_new` gives the permissions of any new file, where `tempfile`'s own are private.
    let draft = tempfile::Builder::new()
        .prefix(".fixgen-")
        .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    let name = draft.path().to_owned();
    listed.push(name.clone());
    drop(listed);

    let written = write(draft.as_file())
        .and_then(|()| permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old)))
        .and_then(|()| draft.as_file().sync_all());

    // Locked until the draft is renamed or removed, so that none is ever left unlisted.
    let mut listed = drafts();
    listed.retain(|other| *other != name);
    written.and_then(move |()| Ok(draft.persist(path).map(drop)?))
}

/// Where a write to `path` lands. Unlike `canonicalize`, it follows a link to a missing file.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        // A relative target starts at the link's folder.
        path.pop();
        path.push(target);
    }
    path
}

/// Removes the unfinished copies of a process that is about to end. From then on, [`replace`] blocks.
pub fn discard_drafts() {
    let listed = drafts();
    for draft in listed.iter() {
        let _ = fs::remove_file(draft);
    }
    mem::forget(listed);
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
