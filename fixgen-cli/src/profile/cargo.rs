//! Builds and runs the user's code.

use std::env;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Metadata, MetadataCommand};
use walkdir::WalkDir;

use super::{Tolerance, wrapper};

/// The variable that names the folder in which each process leaves its records.
pub const RECORDS: &str = "FIXGEN_PROFILE_RECORDS";

/// Eight times the usual: a number is up to sixteen times as large with its shadow, and most four.
const STACK_BYTES: usize = 16 << 20;

/// One `cargo test` or `cargo run`.
pub struct Cargo {
    subcommand: &'static str,
    arguments: Vec<OsString>,
    /// Apart from that of the user's own builds, which stay fresh.
    target: PathBuf,
    workspace: Metadata,
}

impl Cargo {
    pub fn new(line: &[OsString]) -> Result<Self> {
        let line = line.strip_prefix(&["cargo".into()]).unwrap_or(line);
        let subcommand = match line.first().and_then(|first| first.to_str()) {
            Some("test" | "t") => "test",
            Some("run" | "r") => "run",
            _ => {
                bail!("write `test` or `run` after `--`, as in `fixgen profile -- test --release`")
            }
        };
        let mut arguments = line[1..].to_vec();
        let target = take_option(&mut arguments, "--target-dir");

        let mut query = MetadataCommand::new();
        if let Some(manifest) = take_option(&mut arguments.clone(), "--manifest-path") {
            query.manifest_path(manifest);
        }
        let workspace = query.no_deps().exec().map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            other => anyhow!(other).context("cannot run cargo"),
        })?;
        let target = target.map_or(workspace.target_directory.clone().into(), PathBuf::from);
        let target = path::absolute(target.join("fixgen-profile"))?;
        Ok(Self { subcommand, arguments, target, workspace })
    }

    pub fn root(&self) -> &Path {
        self.workspace.workspace_root.as_ref()
    }

    /// Runs it, with its output going where ours does.
    pub fn run(&self, records: &Path, tolerance: Tolerance) -> Result<ExitStatus> {
        let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
        // Arguments, unlike variables, do not reach a cargo that the tests themselves start.
        let setting = |key: &str, path: &Path| -> Result<String> {
            Ok(format!("--config=build.{key}={}", serde_json::to_string(path)?))
        };
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .arg(self.subcommand)
            .args([
                setting("rustc-wrapper", &env::current_exe()?)?,
                setting("build-dir", &self.target)?,
            ])
            .arg("--config=profile.dev.package.fixgen-runtime.opt-level=3")
            .arg("--target-dir")
            .arg(&self.target);
        if self.subcommand == "test" && !own(&self.arguments).contains(&"--no-fail-fast".into()) {
            command.arg("--no-fail-fast");
        }
        command
            .args(&self.arguments)
            .env_remove("RUSTC_WRAPPER")
            .env(wrapper::NEXT, config.build.rustc_wrapper.unwrap_or(wrapper::NO_OTHER.into()))
            .env(RECORDS, records)
            .env("FIXGEN_PROFILE_ABSOLUTE", tolerance.absolute.to_string())
            .env("FIXGEN_PROFILE_RELATIVE", tolerance.relative.to_string())
            .env(
                "RUST_MIN_STACK",
                env::var_os("RUST_MIN_STACK").unwrap_or(STACK_BYTES.to_string().into()),
            );
        // Ctrl-C ends a program that has no end of its own, and its report is still wanted.
        ctrlc::set_handler(|| {})?;
        command.status().context("cannot run cargo")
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
        write!(f, "cargo {}", self.subcommand)?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {}", argument.display()))
    }
}

/// Cargo's arguments, without those that it passes on.
fn own(arguments: &[OsString]) -> &[OsString] {
    arguments.split(|argument| argument == "--").next().unwrap_or_default()
}

/// Removes `name value` or `name=value` from cargo's own arguments.
fn take_option(arguments: &mut Vec<OsString>, name: &str) -> Option<OsString> {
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
