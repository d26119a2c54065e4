//! Writes the files that [`fixgen_definitions::records`] describes.
//!
//! The tallies are mapped into memory, and each line of the journal is written at once. So all is on
//! record at every moment, however the process ends.

use core::fmt::{self, Display, Write as _};
use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Instant, SystemTime};
use std::vec::Vec;
use std::{env, eprintln, format, process, thread};

use fixgen_definitions::Format;
use fixgen_definitions::records::{self, PROTOCOL, TALLIES_PER_FILE, Topic};

use super::action::Action;
use super::mapping::meters_in;
use super::meter::Meter;
use super::shadow::{Mark, Place, Sample};

/// The first time that something went wrong at a site.
pub(super) struct Note<'a> {
    pub(super) topic: Topic,
    pub(super) operands: &'a [Sample],
    pub(super) value: f64,
    pub(super) truth: f64,
    pub(super) origin: Mark,
}

struct Journal {
    folder: PathBuf,
    file: File,
    /// The absolute and the relative tolerance.
    tolerances: [f64; 2],
    /// What is left of the last file of tallies.
    unused: &'static [Meter],
    sites: usize,
    /// When it was opened: on the monotonic clock, and in nanoseconds since the Unix epoch.
    opened: (Instant, u128),
}

static JOURNAL: LazyLock<Option<Mutex<Journal>>> = LazyLock::new(|| {
    // A build script is left out: it is no part of the program, and cargo does not always rerun it.
    let is_build_script = env::var_os("CARGO_CFG_TARGET_ARCH").is_some();
    let parent = env::var_os("FIXGEN_PROFILE_RECORDS").filter(|_| !is_build_script)?;
    Some(Mutex::new(or_exit(Journal::open(parent.as_ref()))))
});

/// A run that cannot be recorded must not pass for a clean one.
fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: cannot record the profile in the temporary folder: {error}");
        process::exit(2)
    })
}

fn with_journal<T>(write: impl FnOnce(&mut Journal) -> io::Result<T>) -> Option<T> {
    let result = write(&mut JOURNAL.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner));
    Some(or_exit(result))
}

impl Journal {
    fn open(parent: &Path) -> io::Result<Self> {
        let tolerance = |name: &str| {
            env::var(name).map_err(io::Error::other)?.parse().map_err(io::Error::other)
        };
        let tolerances =
            [tolerance("FIXGEN_PROFILE_ABSOLUTE")?, tolerance("FIXGEN_PROFILE_RELATIVE")?];
        let nanos = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        // The address tells apart two releases of this crate in one program.
        let folder = parent.join(format!("{PROTOCOL}-{nanos}-{}-{:p}", process::id(), &JOURNAL));
        fs::create_dir(&folder)?;
        if let Some(doctests) = joined_doctests() {
            fs::write(folder.join(records::DOCTESTS), doctests)?;
        }
        let (file, opened) =
            (File::create_new(folder.join(records::JOURNAL))?, (Instant::now(), nanos));
        Ok(Self { folder, file, tolerances, unused: &[], sites: 0, opened })
    }

    fn new_meter(&mut self) -> io::Result<&'static Meter> {
        if self.unused.is_empty() {
            let path = self.folder.join(format!("{}", self.sites / TALLIES_PER_FILE));
            self.unused = meters_in(&path, TALLIES_PER_FILE)?;
        }
        let meter = &self.unused[0];
        self.unused = &self.unused[1..];
        self.sites += 1;
        Ok(meter)
    }

    /// One write, so that a line is there whole or not at all.
    fn write(&mut self, line: fmt::Arguments<'_>) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}

/// The file that rustdoc has compiled this program from, which is gone when the command looks for it.
fn joined_doctests() -> Option<String> {
    let program = env::current_exe().ok()?;
    let folder = program.parent()?;
    let name = folder.file_name()?.to_str().filter(|name| name.starts_with("rustdoctest"))?;
    let is_bundle = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "rs")
            && path.to_string_lossy().contains("doctest_bundle")
    };
    let bundle = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find(is_bundle)?;
    Some(format!("{name}\n{}", fs::read_to_string(bundle).ok()?))
}

/// Leaves a file beside the journal.
pub(super) fn leave(name: &str, bytes: &[u8]) {
    with_journal(|journal| fs::write(journal.folder.join(name), bytes));
}

/// Writes down a new site and gives its meter, unless it is not to be recorded.
pub(super) fn declare(place: Place, action: &Action) -> Option<&'static Meter> {
    if is_internal(place) {
        return None;
    }
    let Action { name, format: Format { int_bits, frac_bits, is_extended }, .. } = action;
    let extended = if *is_extended { ",true" } else { "" };
    with_journal(|journal| {
        let meter = journal.new_meter()?;
        journal.write(format_args!(
            r#"{{"Site":{{"place":[{},{},{}],"operation":"{name}","format":[{int_bits},{frac_bits}{extended}]}}}}"#,
            Json(place.file()), place.line(), place.column(),
        ))?;
        meter.start(journal.sites - 1, journal.tolerances);
        Ok(meter)
    })
}

/// Whether the place is inside this crate, and so a step of another operation. An integration does
/// not count, as the trait method that it implements may be all that the user called.
fn is_internal(place: Place) -> bool {
    let source = &file!()[..file!().len() - "profile/on/journal.rs".len()];
    place.file().strip_prefix(source).is_some_and(|file| !file.starts_with("integrations"))
}

/// Writes down what has just happened at a site, if that site is recorded.
pub(super) fn note(meter: &Meter, place: Place, note: &Note<'_>) {
    let Some(site) = meter.mark().origin() else { return };
    let (pass, now) = (meter.tally.count.get(), Instant::now());
    // Cargo names the files of a workspace by relative paths. Any other is a library's, and the
    // user needs to know which of their lines called it.
    let is_foreign = Path::new(place.file()).has_root();
    let backtrace =
        if is_foreign { format!("{:#}", Backtrace::force_capture()) } else { String::new() };
    let pair = |value: f64, truth: f64| [value.to_bits(), truth.to_bits()];
    let operands: Vec<_> =
        note.operands.iter().map(|operand| pair(operand.value, operand.truth)).collect();
    let origin = note.origin.origin().map_or("null".into(), |number| format!("{number}"));
    with_journal(|journal| {
        let time = journal.opened.1 + now.duration_since(journal.opened.0).as_nanos();
        journal.write(format_args!(
            r#"{{"Note":{{"site":{site},"topic":"{}","time":{time},"pass":{pass},"operands":{operands:?},"result":{:?},"origin":{origin},"thread":{},"backtrace":{}}}}}"#,
            note.topic.name(),
            pair(note.value, note.truth),
            Json(thread::current().name().unwrap_or_default()),
            Json(backtrace.as_str()),
        ))
    });
}

struct Json<'a>(&'a str);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' | ..' ' => write!(f, "\\u{:04x}", character as u32)?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}
