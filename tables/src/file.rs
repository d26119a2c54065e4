//! Compares and replaces files without holding their contents in memory.

use std::fmt::{self, Display, Write as _};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write as _};
use std::path::Path;
use std::process;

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
    let (path, permissions) = match fs::metadata(path) {
        // A device or a pipe must not be renamed over.
        Ok(old) if !old.is_file() => return write(&File::create(path)?),
        Ok(_) if holds(path, &text)? => return Ok(()),
        Ok(old) => (path.canonicalize()?, Some(old.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => (path.to_owned(), None),
        Err(error) => return Err(error),
    };
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    let file = File::create_new(&draft)?;
    write(&file)
        .and_then(|()| permissions.map_or(Ok(()), |old| file.set_permissions(old)))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
