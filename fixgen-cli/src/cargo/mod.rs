//! Runs cargo on the user's code, with this program as rustc's [`wrapper`].

pub mod wrapper;

mod config;

use std::env;
use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Metadata, MetadataCommand};

use wrapper::Job;

/// One run of a subcommand of cargo, with the user's arguments.
pub struct Invocation {
    job: Job,
    pub subcommand: &'static str,
    pub arguments: Vec<OsString>,
    /// Apart from that of the user's own builds, which stay fresh.
    pub target: PathBuf,
    /// The members, without their dependencies.
    pub workspace: Metadata,
}

impl Invocation {
    pub fn new(job: Job, subcommand: &'static str, mut arguments: Vec<OsString>) -> Result<Self> {
        let target = take_option(&mut arguments, "--target-dir");
        let mut query = MetadataCommand::new();
        if let Some(manifest) = take_option(&mut arguments.clone(), "--manifest-path") {
            query.manifest_path(manifest);
        }
        let workspace = metadata(query.no_deps())?;
        let target = target.map_or(workspace.target_directory.clone().into(), PathBuf::from);
        let target = path::absolute(target.join(job.name()))?;
        Ok(Self { job, subcommand, arguments, target, workspace })
    }

    /// From a command line that begins with `test` or `run`.
    pub fn of_tests_or_program(job: Job, line: &[OsString]) -> Result<Self> {
        let line = line.strip_prefix(&["cargo".into()]).unwrap_or(line);
        let subcommand = match line.first().and_then(|first| first.to_str()) {
            Some("test" | "t") => "test",
            Some("run" | "r") => "run",
            _ => bail!(
                "write `test` or `run` after `--`, as in `{} -- test --release`",
                job.name().replace('-', " ")
            ),
        };
        Self::new(job, subcommand, line[1..].to_vec())
    }

    pub fn root(&self) -> &Path {
        self.workspace.workspace_root.as_ref()
    }

    /// Whether the user gave cargo this flag.
    pub fn has_flag(&self, flag: &str) -> bool {
        own(&self.arguments).iter().any(|argument| argument == flag)
    }

    /// The command, with `options` of ours before the user's arguments.
    pub fn command(&self, options: &[&str]) -> Result<Command> {
        let mut rest = self.arguments.clone();
        let configs: Vec<OsString> =
            std::iter::from_fn(|| take_option(&mut rest, "--config")).collect();
        // Arguments, unlike variables, do not reach a cargo that the user's code itself starts.
        let setting = |key: &str, path: &Path| -> Result<String> {
            Ok(format!("--config=build.{key}={}", serde_json::to_string(path)?))
        };
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .arg(self.subcommand)
            // The last setting wins, and ours must.
            .args(configs.iter().flat_map(|config| [OsStr::new("--config"), config]))
            .arg(setting("rustc-wrapper", &env::current_exe()?)?)
            .arg(setting("build-dir", &self.target)?)
            .arg("--target-dir")
            .arg(&self.target)
            .args(options)
            .args(rest);
        wrapper::install(&mut command, self.job, config::rustc_wrapper(&configs));
        Ok(command)
    }
}

impl Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cargo {}", self.subcommand)?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {}", argument.display()))
    }
}

/// Runs `cargo metadata`. Its error is cargo's own.
pub fn metadata(query: &MetadataCommand) -> Result<Metadata> {
    query.exec().map_err(|error| match error {
        cargo_metadata::Error::CargoMetadata { stderr } => {
            anyhow!("{}", stderr.trim().trim_start_matches("error: "))
        }
        other => anyhow!(other).context("cannot run cargo"),
    })
}

/// Cargo's arguments, without those that it passes on.
fn own(arguments: &[OsString]) -> &[OsString] {
    arguments.split(|argument| argument == "--").next().unwrap_or_default()
}

/// Removes the first `name value` or `name=value` before any `--`, and gives the value.
pub fn take_option(arguments: &mut Vec<OsString>, name: &str) -> Option<OsString> {
    let (index, length, value) =
        own(arguments).iter().enumerate().find_map(|(index, argument)| {
            match argument.to_str()?.strip_prefix(name)? {
                "" => Some((index, 2, arguments.get(index + 1)?.clone())),
                rest => Some((index, 1, rest.strip_prefix('=')?.into())),
            }
        })?;
    arguments.drain(index..index + length);
    Some(value)
}
