//! This program as cargo's `rustc-wrapper`.
//!
//! There it can add flags for single crates, and leave alone the user's own, wherever they are set.

use std::env::{args_os, var_os};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// Set for the whole of a build: to the name of its [`Job`].
const JOB: &str = "FIXGEN_WRAPPER_JOB";
/// Set to the user's own wrapper, if there is one.
const NEXT: &str = "FIXGEN_WRAPPER_NEXT";

/// What a build is for.
#[derive(Clone, Copy)]
pub enum Job {
    Audit,
    Profile,
    Tune,
}

impl Job {
    const ALL: [Self; 3] = [Self::Audit, Self::Profile, Self::Tune];

    /// Also the name of its folder in `target`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Audit => "fixgen-audit",
            Self::Profile => "fixgen-profile",
            Self::Tune => "fixgen-tune",
        }
    }
}

/// Tells the wrappers that `cargo` will start what to do, and which wrapper to call in turn.
pub(super) fn install(cargo: &mut Command, job: Job, next: Option<PathBuf>) {
    cargo.env_remove("RUSTC_WRAPPER").env(JOB, job.name());
    match next {
        Some(next) => cargo.env(NEXT, next),
        None => cargo.env_remove(NEXT),
    };
}

/// A call of rustc that cargo has asked for.
pub struct Compilation {
    pub job: Job,
    program: OsString,
    /// Behind further wrappers, rustc itself is among these.
    pub arguments: Vec<OsString>,
}

impl Compilation {
    /// What this process is to compile, if it was started as a wrapper. The user's code inherits
    /// the environment and may run our commands too, so the first argument decides.
    pub fn requested(is_command: impl Fn(&str) -> bool) -> Option<Self> {
        let name = var_os(JOB)?;
        let job = Job::ALL.into_iter().find(|job| name == job.name())?;
        if args_os().nth(1)?.to_str().is_some_and(is_command) {
            return None;
        }
        let mut line = var_os(NEXT).into_iter().chain(args_os().skip(1));
        Some(Self { job, program: line.next()?, arguments: line.collect() })
    }

    /// The command, as cargo asked for it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Compiles, with what `adjust` adds to the command, and gives the compiler's exit code.
    pub fn run(&self, adjust: impl FnOnce(&mut Command)) -> Result<ExitCode> {
        let mut command = self.command();
        adjust(&mut command);
        let status =
            command.status().with_context(|| format!("cannot run {}", self.program.display()))?;
        Ok(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into())
    }
}
