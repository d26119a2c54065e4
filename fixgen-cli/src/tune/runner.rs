//! Builds and runs the user's code: in floats, which can imitate any formats, and then with the real ones.

use std::path::{Path, PathBuf};
use std::process::{ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use fixgen_definitions::tuning::{DRAFTS_VARIABLE, FOLDER_VARIABLE, TRIAL_FILE, Trial};

use super::program::Program;
use super::record::Record;
use crate::cargo::Invocation;
use crate::cargo::wrapper::Compilation;

/// What a build for the tuner changes in each call of rustc: the runtime gets its recorder.
pub fn compile(compilation: &Compilation) -> Result<ExitCode> {
    compilation.run(|rustc| {
        rustc.env_remove(FOLDER_VARIABLE);
        if env::var("CARGO_CRATE_NAME").is_ok_and(|name| name == "fixgen_runtime") {
            rustc.arg("--cfg=fixgen_tune");
        }
    })
}

pub struct Runner<'a> {
    pub cargo: &'a Invocation,
    pub program: &'a Program,
    /// A temporary folder.
    pub folder: &'a Path,
    /// Whether what the program prints must keep off standard output.
    pub is_stdout_taken: bool,
}

/// A run, and what it wrote to standard error if it failed.
pub struct Run {
    pub record: Record,
    pub failure: Option<String>,
}

impl Runner<'_> {
    /// Writes a draft for each package into a new folder, which makes cargo build the code again.
    pub fn drafts(&self, name: &str, text: impl Fn(usize) -> String) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        fs::create_dir_all(&folder)?;
        for (index, package) in self.program.packages.iter().enumerate() {
            fs::write(folder.join(format!("{}.toml", package.name)), text(index))?;
        }
        Ok(folder)
    }

    /// Has the next runs in floats round as `trials` say, and end after this many `operations`.
    pub fn imitate(&self, trials: &[Trial], operations: u64) -> Result<()> {
        let bytes: Vec<u8> = operations
            .to_le_bytes()
            .into_iter()
            .chain(trials.iter().flat_map(Trial::to_bytes))
            .collect();
        fs::write(self.folder.join(TRIAL_FILE), bytes)
            .context("cannot write to the temporary folder")
    }

    pub fn run(&self, drafts: &Path, is_shown: bool) -> Result<Run> {
        let mut command =
            self.cargo.command(&["--config=profile.dev.package.fixgen-runtime.opt-level=1"])?;
        command.env(DRAFTS_VARIABLE, drafts).env(FOLDER_VARIABLE, self.folder).stdin(Stdio::null());
        if is_shown {
            command
                .stdout(if self.is_stdout_taken {
                    std::io::stderr().into()
                } else {
                    Stdio::inherit()
                })
                .stderr(Stdio::inherit());
        }
        let output = command.output().context("cannot run cargo")?;
        // A test that fails says why on standard output.
        let is_test = self.cargo.subcommand == "test";
        let said = || {
            [if is_test { &output.stdout[..] } else { &[] }, &output.stderr]
                .map(String::from_utf8_lossy)
                .concat()
        };
        Ok(Run {
            record: Record::take(self.folder, self.program.graph.nodes.len())?,
            failure: (!output.status.success()).then(said),
        })
    }
}
