//! What `fixgen tune` learns from a run. `fixgen_definitions::tuning` has the files that they exchange.

use core::cell::Cell;
use std::string::String;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;
use std::{env, format, fs, process, thread};

use fixgen_definitions::tuning::{
    FOLDER_VARIABLE, MAX_OUTPUTS, Observed, Output, RECORD_EXTENSION, TRIAL_FILE, Trial,
};

use crate::word::{Primitive, bits};

/// The most operations that a thread may take, and how each site rounds.
static TRIAL: LazyLock<(u64, Vec<Trial>)> = LazyLock::new(|| {
    let bytes =
        folder().and_then(|folder| fs::read(folder.join(TRIAL_FILE)).ok()).unwrap_or_default();
    let Some((limit, sites)) = bytes.split_first_chunk() else { return (u64::MAX, Vec::new()) };
    (u64::from_le_bytes(*limit), sites.as_chunks().0.iter().map(Trial::from_bytes).collect())
});

static LOGS: Mutex<Vec<Arc<Mutex<Log>>>> = Mutex::new(Vec::new());

/// What one thread has seen.
#[derive(Default)]
struct Log {
    thread: String,
    operations: u64,
    sites: Vec<Observed>,
    outputs: Vec<Output>,
    /// For each site, the last call from plain code in which it gave an output, and how many it gave.
    lanes: Vec<(u64, u32)>,
}

std::thread_local! {
    static LOG: Arc<Mutex<Log>> = start();
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// How often plain code has called annotated code.
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

fn folder() -> Option<std::path::PathBuf> {
    env::var_os(FOLDER_VARIABLE).map(Into::into)
}

/// A test that has panicked must not take the records with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start() -> Arc<Mutex<Log>> {
    unsafe extern "C" {
        safe fn atexit(function: extern "C" fn()) -> core::ffi::c_int;
    }
    let thread = thread::current().name().unwrap_or_default().into();
    let log = Arc::new(Mutex::new(Log { thread, ..Log::default() }));
    let mut logs = lock(&LOGS);
    if logs.is_empty() {
        atexit(save);
    }
    logs.push(log.clone());
    log
}

extern "C" fn save() {
    let (Some(folder), Ok(program)) = (folder(), env::current_exe()) else { return };
    for (index, log) in lock(&LOGS).iter().enumerate() {
        let log = lock(log);
        let name = format!("{} {}", program.file_stem().unwrap_or_default().display(), log.thread);
        let mut bytes = Vec::new();
        for number in [log.operations, name.len() as u64, log.sites.len() as u64] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(name.bytes());
        bytes.extend(log.sites.iter().flat_map(Observed::to_bytes));
        bytes.extend(log.outputs.iter().flat_map(Output::to_bytes));
        // The command notices a record that is missing.
        let _ =
            fs::write(folder.join(format!("{}-{index}.{RECORD_EXTENSION}", process::id())), bytes);
    }
}

fn grown<T: Clone + Default>(list: &mut Vec<T>, index: u32) -> &mut T {
    list.resize(list.len().max(index as usize + 1), T::default());
    &mut list[index as usize]
}

/// The result of a site: noted in the first run, and rounded to the format on trial in the others.
pub fn at(site: u32, value: f64) -> f64 {
    let (limit, trials) = &*TRIAL;
    let is_endless = LOG.try_with(|log| {
        let mut log = lock(log);
        if trials.is_empty() {
            grown(&mut log.sites, site).add(value);
        }
        log.operations += 1;
        log.operations > *limit
    });
    // A loop that waits for more precision than the formats have would never end.
    if is_endless == Ok(true) {
        process::abort();
    }
    match trials.get(site as usize) {
        Some(&Trial { scale: scale @ 1e-300.., limit }) => {
            let steps = (value * scale).round_ties_even();
            if steps.is_nan() { 0.0 } else { steps.clamp(-limit, limit - 1.0) / scale }
        }
        _ => value,
    }
}

/// `value` in its declared range. One that `is_checked` must be there already, but for its rounding.
#[track_caller]
pub const fn within(value: f64, low: f64, high: f64, is_checked: bool) -> f64 {
    let nearest = value.clamp(low, high);
    assert!(
        !is_checked || (value - nearest).abs() <= (high - low) / 1024.0,
        "a value is outside its declared range"
    );
    nearest
}

/// Notes a value that leaves annotated code.
pub fn output(site: u32, value: f64) {
    let _ = LOG.try_with(|log| {
        let mut log = lock(log);
        let (call, lanes) = grown(&mut log.lanes, site);
        let lane = if *call == CALLS.get() { *lanes } else { 0 };
        (*call, *lanes) = (CALLS.get(), lane.saturating_add(1));
        if log.outputs.len() < MAX_OUTPUTS {
            log.outputs.push(Output { site, lane, value });
        }
    });
}

/// The same for an integer that was cast from a float.
pub fn cast<T: Primitive>(site: u32, value: T) -> T {
    output(site, bits(value) as f64);
    value
}

/// The same for a number that is printed.
pub fn printed<T: Copy>(site: u32, value: T, to_f64: fn(T) -> f64) -> T {
    output(site, to_f64(value));
    value
}

/// A call of an annotated function, until it is dropped.
pub struct Call {
    /// Whether plain code made it.
    pub is_outermost: bool,
}

impl Call {
    /// Notes its start.
    pub fn enter() -> Self {
        let is_outermost = DEPTH.replace(DEPTH.get() + 1) == 0;
        CALLS.set(CALLS.get() + u64::from(is_outermost));
        Self { is_outermost }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
