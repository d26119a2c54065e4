//! The files that a profiled process leaves in a folder of its own.
//!
//! `journal` has a line of JSON for each new site, and for the first time that something goes wrong
//! at one. The files `0`, `1`, … hold the sites' tallies, and are mapped into memory. So all is on
//! record at every moment, however the process ends. Floats are written as their bits.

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

use super::mapping::tallies_in;
use super::operation::Operation;
use super::shadow::{Mark, Place, Sample};
use super::tally::Tally;

/// The command reads only the version that it knows.
const PROTOCOL: u32 = 1;
const TALLIES_PER_FILE: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) enum Topic {
    Overflow,
    Undefined,
    Vanished,
    /// A result beyond the tolerance.
    Departure,
    /// The same, where the operands lie on both sides of a discontinuity.
    Jump,
    /// A comparison that went the other way.
    Flip,
}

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
    /// The absolute and the relative one.
    tolerances: [f64; 2],
    unused: &'static [Tally],
    sites: usize,
    opened: (Instant, u128),
}

static JOURNAL: LazyLock<Option<Mutex<Journal>>> = LazyLock::new(|| {
    // A build script is not the program, and runs only on some builds.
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
        let (file, opened) = (File::create_new(folder.join("journal"))?, (Instant::now(), nanos));
        Ok(Self { folder, file, tolerances, unused: &[], sites: 0, opened })
    }

    fn new_tally(&mut self) -> io::Result<&'static Tally> {
        if self.unused.is_empty() {
            let path = self.folder.join(format!("{}", self.sites / TALLIES_PER_FILE));
            self.unused = tallies_in(&path, TALLIES_PER_FILE)?;
        }
        let tally = &self.unused[0];
        self.unused = &self.unused[1..];
        self.sites += 1;
        Ok(tally)
    }

    /// One write, so that a line is there whole or not at all.
    fn write(&mut self, line: fmt::Arguments<'_>) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}

/// Gives a new site its number, a tally of zeros and the tolerances, unless it is not to be recorded.
pub(super) fn declare(
    place: Place,
    operation: &Operation,
) -> Option<(usize, &'static Tally, [f64; 2])> {
    if is_internal(place) {
        return None;
    }
    with_journal(|journal| {
        let (tally, Operation { name, int_bits, frac_bits, .. }) =
            (journal.new_tally()?, operation);
        journal.write(format_args!(
            r#"{{"Site":{{"place":[{},{},{}],"operation":"{name}","format":[{int_bits},{frac_bits}]}}}}"#,
            Json(place.file()), place.line(), place.column(),
        ))?;
        Ok((journal.sites - 1, tally, journal.tolerances))
    })
}

/// Whether this is a step of one of this crate's own operations.
fn is_internal(place: Place) -> bool {
    let source = &file!()[..file!().len() - "profile/journal.rs".len()];
    place.file().strip_prefix(source).is_some_and(|file| !file.starts_with("integrations"))
}

/// Writes down what happened on the `pass`th time through a site.
pub(super) fn note(site: u32, pass: u64, place: Place, note: &Note<'_>) {
    let now = Instant::now();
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
            r#"{{"Note":{{"site":{site},"topic":"{:?}","time":{time},"pass":{pass},"operands":{operands:?},"result":{:?},"origin":{origin},"thread":{},"backtrace":{}}}}}"#,
            note.topic,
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
