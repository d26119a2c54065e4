//! Closed loops. The world outside, such as a simulated motor, answers the numbers and not their shadows,
//! so the shadows run open and may drift away for that reason alone.
//!
//! The command then runs the program twice more. While the shadows *lead*, the numbers and the world follow
//! them, and all that comes back in is written down. While they *follow*, each input's shadow is read from there.

use core::cell::Cell;
use core::hash::{Hash, Hasher};
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::DefaultHasher;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, Once, PoisonError};
use std::{env, format, thread};

use fixgen_definitions::records::{FEEDBACK, FOLLOW_VARIABLE, LEAD_VARIABLE};

use super::journal;
use super::shadow::{Place, Sample};
use crate::word::Primitive;

static LEAD: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os(LEAD_VARIABLE).map(Into::into));
static FOLLOW: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os(FOLLOW_VARIABLE).map(Into::into));

/// A file for each site in each thread, by their hash. One that does not open leaves the shadows as they are.
type Files<T> = LazyLock<Mutex<HashMap<u64, Option<T>>>>;
static WRITTEN: Files<BufWriter<File>> = LazyLock::new(Mutex::default);
static READ: Files<BufReader<File>> = LazyLock::new(Mutex::default);

std::thread_local! {
    static HAS_EXPORTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether every number is to be replaced by its shadow.
pub(super) fn shadows_lead() -> bool {
    LEAD.is_some()
}

/// Notes that `number` becomes an integer or a float. Gives what the world is to see, if not its value.
#[inline(always)]
pub(crate) const fn exported<T: Primitive>(number: T) -> Option<f64> {
    const fn compiling(_: Sample) -> Option<f64> {
        None
    }
    fn running(sample: Sample) -> Option<f64> {
        HAS_EXPORTED.set(true);
        shadows_lead().then_some(sample.truth)
    }
    if T::FORMAT.is_some() { by_phase!((Sample::of(number),), compiling, running) } else { None }
}

/// An integer or a float that becomes a number at `place`, with what the shadows' own world gave there.
#[inline(always)]
pub(super) const fn imported(place: Place, sample: Sample) -> Sample {
    const fn compiling(_: Place, value: f64) -> f64 {
        value
    }
    fn running(place: Place, value: f64) -> f64 {
        static NOTED: Once = Once::new();
        match HAS_EXPORTED.get() {
            true if LEAD.is_some() || FOLLOW.is_some() => exchange(place, value).unwrap_or(value),
            true => {
                NOTED.call_once(|| journal::leave(FEEDBACK, &[]));
                value
            }
            false => value,
        }
    }
    match sample.kind() {
        super::shadow::Kind::Outside => {
            Sample { truth: by_phase!((place, sample.value), compiling, running), ..sample }
        }
        _ => sample,
    }
}

#[cold]
fn exchange(place: Place, value: f64) -> Option<f64> {
    static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| env::current_exe().ok());
    let mut hasher = DefaultHasher::new();
    (&*PROGRAM, thread::current().name(), place.file(), place.line(), place.column())
        .hash(&mut hasher);
    let (key, mut bytes) = (hasher.finish(), value.to_le_bytes());
    if let Some(folder) = &*LEAD {
        let mut files = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
        if files.is_empty() {
            atexit(flush);
        }
        let create = || fs::File::create(folder.join(format!("{key:x}"))).ok().map(BufWriter::new);
        files.entry(key).or_insert_with(create).as_mut()?.write_all(&bytes).ok()?;
    } else {
        let open =
            || File::open(FOLLOW.as_ref()?.join(format!("{key:x}"))).ok().map(BufReader::new);
        READ.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_insert_with(open)
            .as_mut()?
            .read_exact(&mut bytes)
            .ok()?;
    }
    Some(f64::from_le_bytes(bytes)).filter(|truth| truth.is_finite())
}

// SAFETY: every C library declares it so, and the function that it is given does not unwind.
unsafe extern "C" {
    safe fn atexit(function: extern "C" fn()) -> core::ffi::c_int;
}

extern "C" fn flush() {
    WRITTEN.lock().unwrap_or_else(PoisonError::into_inner).clear();
}
