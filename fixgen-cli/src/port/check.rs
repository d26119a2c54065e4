//! Asks rustc, through `cargo check`.

use std::collections::BTreeSet;
use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::journal::Journal;
use super::source::normal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Targets {
    /// Libraries and binaries.
    Programs,
    /// Tests, examples and benchmarks too.
    All,
}

/// One error of rustc's.
pub struct Problem {
    /// The root of the crate that was being built.
    pub crate_root: PathBuf,
    pub code: String,
    pub message: String,
    pub rendered: String,
    /// Where it is: in the outermost call, if it is in the output of a macro.
    pub place: Option<Place>,
    /// The other places that it points to.
    pub related: Vec<Place>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub byte: usize,
}

pub fn check(
    journal: &Journal,
    root: &Path,
    features: &BTreeSet<String>,
    targets: Targets,
) -> Result<Vec<Problem>> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root).args([
        "check",
        "--workspace",
        "--keep-going",
        "--message-format=json",
    ]);
    command.args(features.iter().map(|feature| format!("--features={feature}")));
    command.args((targets == Targets::All).then_some("--all-targets"));
    // Cargo would end each attempt that a repair follows with a line that reads like a failure.
    let log = tempfile::NamedTempFile::new()?;
    command.arg("--quiet").stderr(log.reopen()?);

    let (mut problems, mut seen) = (Vec::new(), BTreeSet::new());
    let status = journal.run(&mut command, |output| {
        for message in Message::parse_stream(BufReader::new(output)).map_while(Result::ok) {
            match message {
                // A library is built once for its tests too.
                Message::CompilerMessage(it)
                    if it.message.level == DiagnosticLevel::Error
                        && seen.insert(it.message.rendered.clone()) =>
                {
                    problems.push(Problem::new(root, it.target.src_path.as_ref(), it.message));
                }
                Message::CompilerArtifact(it)
                    if !it.fresh && !it.profile.test && !it.target.is_custom_build() =>
                {
                    crate::output::note(format_args!("{:>12} {}", "Checked", it.target.name))
                }
                _ => {}
            }
        }
    })?;
    let log = std::fs::read_to_string(log.path()).unwrap_or_default();
    ensure!(
        status.success() || !problems.is_empty(),
        "`cargo check` failed: {}",
        log.trim().trim_start_matches("error: ")
    );
    Ok(problems)
}

impl Problem {
    fn new(root: &Path, crate_root: &Path, diagnostic: Diagnostic) -> Self {
        let place = |mut span: &DiagnosticSpan| {
            while let Some(call) =
                span.expansion.as_ref().filter(|it| !it.macro_decl_name.starts_with("#[fixgen"))
            {
                span = &call.span;
            }
            let file = normal(&root.join(&span.file_name));
            Place { file, line: span.line_start, byte: span.byte_start as usize }
        };
        let (primary, others): (Vec<_>, Vec<_>) =
            diagnostic.spans.iter().partition(|it| it.is_primary);
        Self {
            crate_root: normal(crate_root),
            code: diagnostic.code.map(|code| code.code).unwrap_or_default(),
            message: diagnostic.message.lines().next().unwrap_or_default().into(),
            rendered: diagnostic.rendered.unwrap_or_default(),
            place: primary.first().map(|span| place(span)),
            related: primary.into_iter().skip(1).chain(others).map(place).collect(),
        }
    }
}
