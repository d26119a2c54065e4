//! This program as cargo's `rustc-wrapper`.
//!
//! That adds a `--cfg` to two crates, and leaves alone the user's own flags, wherever they are set.

use std::env::{self, args_os, var_os};
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use clap::Subcommand;

use super::cargo::RECORDS;
use crate::commands;
use crate::output::note;

/// Set for the whole of a profiled build: to the user's own wrapper, or else to [`NO_OTHER`].
pub const NEXT: &str = "FIXGEN_PROFILE_WRAPPER";
pub const NO_OTHER: &str = "-";

/// Whether the first argument is a compiler. The profiled code may run our own commands too.
pub fn is_called() -> bool {
    let is_ours = |first: &str| {
        first.starts_with('-') || first == "help" || commands::Command::has_subcommand(first)
    };
    var_os(NEXT).is_some()
        && args_os().nth(1).is_some_and(|first| !first.to_str().is_some_and(is_ours))
}

pub fn compile() -> ExitCode {
    let next = var_os(NEXT).filter(|next| next != NO_OTHER);
    let line: Vec<OsString> = next.into_iter().chain(args_os().skip(1)).collect();
    let mut command = Command::new(&line[0]);
    // What a procedural macro computes is no part of the run.
    command.args(&line[1..]).env_remove(RECORDS);
    if let (Ok(package), Ok(name)) = (env::var("CARGO_PKG_NAME"), env::var("CARGO_CRATE_NAME")) {
        // A constant takes more steps to evaluate with its shadow.
        command.arg("--allow=long_running_const_eval");
        if let ("fixgen", "fixgen") | ("fixgen-runtime", "fixgen_runtime") = (&*package, &*name) {
            // See `by_phase!` in the runtime for the one unstable thing that it uses.
            command.arg("--cfg=fixgen_profile").env("RUSTC_BOOTSTRAP", "fixgen_runtime");
        }
    }
    match command.status() {
        Ok(status) => status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into(),
        Err(error) => {
            note(format_args!("error: cannot run {}: {error}", line[0].display()));
            ExitCode::FAILURE
        }
    }
}
