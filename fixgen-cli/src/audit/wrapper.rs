//! What an audited build changes in each call of rustc, and what it keeps of the output.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cargo_metadata::cargo_platform::Cfg;
use fixgen_definitions::audit::NOTES_VARIABLE;

use super::ir::Reader;
use super::notes::Notes;
use super::summary::Summary;
use crate::cargo::take_option;
use crate::cargo::wrapper::Compilation;

/// The variable that lists, as JSON, the folders of the packages to compile whole.
pub const WHOLE: &str = "FIXGEN_AUDIT_WHOLE";

/// Given last, these override the user's profile and flags.
const FLAGS: [&str; 9] = [
    "--emit=llvm-ir",
    // Every call and operation stays as it was written, even under `#[inline(always)]`.
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Clto=off",
    "-Cdebuginfo=line-tables-only",
    "-Csplit-debuginfo=off",
    "-Cstrip=none",
    // Or much of what `#[fixed]` writes would have the line of the attribute.
    "-Ccollapse-macro-debuginfo=no",
    "-Csymbol-mangling-version=v0",
];

pub fn compile(mut compilation: Compilation) -> Result<ExitCode> {
    compilation.arguments = with_argument_files_read(&compilation.arguments)?;
    let Some(output) = Output::of(&compilation.arguments) else {
        return compilation.run(|rustc| _ = rustc.env_remove(NOTES_VARIABLE));
    };
    // The places in the line tables must name real files.
    while take_option(&mut compilation.arguments, "--remap-path-prefix").is_some() {}
    let is_whole = is_whole();
    let flags = flags(&compilation.arguments, is_whole);
    compilation.arguments.extend(flags.into_iter().map(OsString::from));

    output.clear()?;
    let code = compilation.run(|rustc| _ = rustc.env(NOTES_VARIABLE, output.notes()))?;
    if code == ExitCode::SUCCESS {
        let summary = summarize(&compilation, &output, is_whole)?;
        output.clear()?;
        summary.write(&output.metadata())?;
    }
    Ok(code)
}

fn is_whole() -> bool {
    let folders = env::var(WHOLE).ok().and_then(|list| serde_json::from_str(&list).ok());
    let folders: Vec<PathBuf> = folders.unwrap_or_default();
    env::var_os("CARGO_MANIFEST_DIR").is_some_and(|own| folders.contains(&own.into()))
}

fn flags(arguments: &[OsString], is_whole: bool) -> Vec<&'static str> {
    let mut flags = Vec::from(FLAGS);
    if is_whole {
        flags.push("-Clink-dead-code");
    }
    // `cfg(debug_assertions)` follows the optimisation level unless it is set, and must not change.
    let is_optimized = codegen_option(arguments, "opt-level")
        .map_or_else(|| arguments.contains(&"-O".into()), |level| level != "0");
    if is_optimized && codegen_option(arguments, "debug-assertions").is_none() {
        flags.push("-Cdebug-assertions=off");
    }
    // After an edit, only the modules that changed are then generated again.
    flags.push("-Ccodegen-units=256");
    if codegen_option(arguments, "incremental").is_none() {
        flags.push("-Ccodegen-units=4");
    }
    flags
}

fn summarize(compilation: &Compilation, output: &Output, is_whole: bool) -> Result<Summary> {
    let mut reader = Reader::default();
    let modules = output.modules()?;
    ensure!(!modules.is_empty(), "rustc wrote no LLVM IR; the audit needs its LLVM backend");
    for module in modules {
        let bytes =
            fs::read(&module).with_context(|| format!("cannot read {}", module.display()))?;
        reader.read(&String::from_utf8_lossy(&bytes));
    }
    let notes = match fs::read_to_string(output.notes()) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.context("cannot read the notes of `#[fixed]`")?,
    };
    let notes = Notes::parse(&notes, &env::current_dir()?, &mut reader.files, || {
        configuration(compilation)
    })?;
    Ok(Summary { is_whole, code: reader.finish(), notes })
}

/// What `#[cfg]` sees in this crate.
fn configuration(compilation: &Compilation) -> Result<Vec<Cfg>> {
    let printed = compilation.command().arg("--print=cfg").output().context("cannot run rustc")?;
    ensure!(printed.status.success(), "{}", String::from_utf8_lossy(&printed.stderr));
    Ok(String::from_utf8_lossy(&printed.stdout).lines().flat_map(str::parse).collect())
}

/// The files that one call of rustc writes.
struct Output {
    folder: PathBuf,
    /// The crate's name and hash.
    stem: String,
}

impl Output {
    /// `None` unless the crate is part of the program. What only runs during the build, as build
    /// scripts and macros do, is linked even by `cargo check`.
    fn of(arguments: &[OsString]) -> Option<Self> {
        let option = |name| take_option(&mut arguments.to_vec(), name);
        let emitted = option("--emit")?.into_string().ok()?;
        let emits = |kind| emitted.split(',').any(|it| it == kind);
        if emits("link")
            || !emits("metadata")
            || option("--crate-type") == Some("proc-macro".into())
        {
            return None;
        }
        // Cargo adds this, and the queries of a build script do not.
        let hash = codegen_option(arguments, "extra-filename")?;
        let stem = option("--crate-name")?.into_string().ok()? + hash;
        Some(Self { folder: option("--out-dir")?.into(), stem })
    }

    fn metadata(&self) -> PathBuf {
        self.folder.join(format!("lib{}.rmeta", self.stem))
    }

    fn notes(&self) -> PathBuf {
        self.folder.join(format!("{}.notes", self.stem))
    }

    fn modules(&self) -> Result<Vec<PathBuf>> {
        let (mut modules, prefix) = (Vec::new(), format!("{}.", self.stem));
        let entries = fs::read_dir(&self.folder);
        for entry in entries.with_context(|| format!("cannot read {}", self.folder.display()))? {
            let name = entry?.file_name();
            if name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".ll"))
            {
                modules.push(self.folder.join(name));
            }
        }
        modules.sort();
        Ok(modules)
    }

    /// Removes all but the metadata.
    fn clear(&self) -> Result<()> {
        Summary::remove(&self.metadata());
        self.modules()?.into_iter().chain([self.notes()]).try_for_each(|path| remove(&path))
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// The value of the last `-C name=value`, which is empty for a bare `-C name`.
fn codegen_option<'a>(arguments: &'a [OsString], name: &str) -> Option<&'a str> {
    arguments.windows(2).rev().find_map(|pair| {
        let option = match (pair[0].to_str()?, pair[1].to_str()?) {
            ("-C" | "--codegen", option) => option,
            (_, joined) => joined.strip_prefix("-C").or(joined.strip_prefix("--codegen="))?,
        };
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        (key.replace('_', "-") == name).then_some(value)
    })
}

/// Cargo passes a long command line as `@file`, with an argument on each line.
fn with_argument_files_read(arguments: &[OsString]) -> Result<Vec<OsString>> {
    let mut all = Vec::new();
    for argument in arguments {
        match argument.to_str().and_then(|argument| argument.strip_prefix('@')) {
            Some(file) => {
                let text =
                    fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
                all.extend(text.lines().map(OsString::from));
            }
            None => all.push(argument.clone()),
        }
    }
    Ok(all)
}
