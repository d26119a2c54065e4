//! Removes temporary files when a signal ends the command, since no destructor runs then.

use std::path::Path;

use anyhow::{Context, Result};
use fixgen_tables::__file::discard_drafts;

/// From now on, Ctrl-C and SIGTERM first remove any half-written output file.
pub fn guard_drafts() -> Result<()> {
    before_ending(discard_drafts)
}

/// From now on, `clean_up` runs before Ctrl-C or SIGTERM ends the command.
pub fn before_ending(clean_up: impl Fn() + Send + 'static) -> Result<()> {
    #[cfg(unix)]
    let guarded = unix::before_ending(&[unix::SIGINT, unix::SIGTERM], clean_up);
    #[cfg(not(unix))]
    let guarded = ctrlc::set_handler(move || {
        clean_up();
        std::process::exit(130);
    });
    guarded.context("cannot watch for interrupts")
}

/// From now on, SIGTERM first removes `folder` and any half-written output file. Ctrl-C is left to
/// the caller, for whom it ends only the child process.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn guard_folder(folder: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        let folder = folder.to_owned();
        let clean_up = move || {
            discard_drafts();
            let _ = std::fs::remove_dir_all(folder);
        };
        unix::before_ending(&[unix::SIGTERM], clean_up).context("cannot watch for interrupts")?;
    }
    Ok(())
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::{io, thread};

    pub use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// On the first of `signals`, cleans up and then dies of it, so that a shell sees the cause.
    pub fn before_ending(
        signals: &[c_int],
        clean_up: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let mut signals = Signals::new(signals)?;
        let watch = move || {
            if let Some(signal) = signals.forever().next() {
                clean_up();
                let _ = emulate_default_handler(signal);
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    }
}
