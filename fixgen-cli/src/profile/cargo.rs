//! Builds and runs the user's code.

use std::env;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use fixgen_definitions::records::{FOLLOW_VARIABLE, LEAD_VARIABLE};
use walkdir::WalkDir;

use super::tolerance::Tolerance;
use crate::cargo::Invocation;
use crate::cargo::wrapper::Job;

/// The variable that names the folder in which each process leaves its records.
pub const RECORDS: &str = "FIXGEN_PROFILE_RECORDS";

/// Eight times the usual: a number is up to sixteen times as large with its shadow, and most four.
const STACK_BYTES: usize = 16 << 20;

/// One `cargo test` or `cargo run`.
pub struct Cargo(Invocation);

impl Cargo {
    pub fn new(line: &[OsString]) -> Result<Self> {
        Invocation::of_tests_or_program(Job::Profile, line).map(Self)
    }

    pub fn root(&self) -> &Path {
        self.0.root()
    }

    /// Runs it, with its standard output going to `stdout`.
    pub fn run(&self, records: &Path, tolerance: Tolerance, stdout: Stdio) -> Result<ExitStatus> {
        // Ctrl-C ends a program that has no end of its own, and its report is still wanted.
        ctrlc::set_handler(|| {})?;
        self.command(records, tolerance)?.stdout(stdout).status().context("cannot run cargo")
    }

    /// Runs it twice more in silence, so that the shadows close a loop of their own. Tells whether the
    /// second run passed. The runtime's `world.rs` says how it works.
    pub fn run_closed(&self, records: &Path, tolerance: Tolerance) -> Result<bool> {
        let [inputs, unread] =
            [(); 2].map(|()| tempfile::tempdir_in(records.parent().unwrap_or(records)));
        let (inputs, unread) = (inputs?, unread?);
        let passes = |records: &Path, variable: &str| -> Result<bool> {
            let mut command = self.command(records, tolerance)?;
            command
                .env(variable, inputs.path())
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            Ok(command.status().context("cannot run cargo")?.success())
        };
        // The first only has to leave its inputs. A test of exact bits may well fail in it.
        passes(unread.path(), LEAD_VARIABLE)?;
        passes(records, FOLLOW_VARIABLE)
    }

    fn command(&self, records: &Path, tolerance: Tolerance) -> Result<Command> {
        let mut options = vec!["--config=profile.dev.package.fixgen-runtime.opt-level=3"];
        if self.0.subcommand == "test" && !self.0.has_flag("--no-fail-fast") {
            options.push("--no-fail-fast");
        }
        // A doctest then has lines in its backtrace.
        if cargo_config2::Config::load().is_ok_and(|config| config.build.rustdocflags.is_none()) {
            options.push(r#"--config=build.rustdocflags=["-Cdebuginfo=line-tables-only"]"#);
        }
        let mut command = self.0.command(&options)?;
        command
            .env(RECORDS, records)
            .env("FIXGEN_PROFILE_ABSOLUTE", tolerance.absolute.to_string())
            .env("FIXGEN_PROFILE_RELATIVE", tolerance.relative.to_string())
            .env(
                "RUST_MIN_STACK",
                env::var_os("RUST_MIN_STACK").unwrap_or(STACK_BYTES.to_string().into()),
            );
        Ok(command)
    }

    /// The message for a run that recorded nothing.
    pub fn why_nothing_ran(&self, status: ExitStatus) -> String {
        if !status.success() {
            format!(
                "`{self}` failed before any fixed-point code ran; see its errors above. If it works \
                 without the profiler, look there for a named constant as a pattern or a `bytemuck` \
                 cast, which a shadow cannot follow"
            )
        } else if self.has_annotated_code() {
            format!(
                "none of the annotated code ran in `{self}`; profile a test or a program that calls it"
            )
        } else {
            let root = self.root().display();
            format!(
                "there is no annotated code in {root}; put `#[fixgen::fixed(Q16_16)]` on the float code"
            )
        }
    }

    /// Only words a message, so the text of the files is evidence enough.
    fn has_annotated_code(&self) -> bool {
        let is_annotated =
            |line: &str| line.trim_start().starts_with("#[") && line.contains("fixed(");
        WalkDir::new(self.root())
            .into_iter()
            .filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != ".git")
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"))
            .filter_map(|entry| fs::read_to_string(entry.path()).ok())
            .any(|text| text.trim_start_matches('\u{feff}').lines().any(is_annotated))
    }
}

impl Display for Cargo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
