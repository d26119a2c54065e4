//! What an audited build changes in each call of rustc, and what it keeps of the output.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cargo_metadata::cargo_platform::Cfg;
use fixgen_definitions::audit::NOTES_VARIABLE;

use super::code::Files;
use super::ir;
use super::notes::Notes;
use super::summary::{Module, Stamp, Summary};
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

    let earlier = Summary::read(&output.metadata());
    output.clear()?;
    let code = compilation.run(|rustc| _ = rustc.env(NOTES_VARIABLE, output.notes()))?;
    if code == ExitCode::SUCCESS {
        let modules = read_modules(&output, earlier.map_or(Vec::new(), |it| it.modules))?;
        let mut files = Files::default();
        let notes = read_notes(&compilation, &output, &mut files)?;
        let summary = Summary { is_whole, modules, notes, files: files.paths };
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
    // Of many modules, fewer change with an edit. Each repeats some code, though.
    let is_incremental = codegen_option(arguments, "incremental").is_some();
    flags.push(if is_incremental { "-Ccodegen-units=256" } else { "-Ccodegen-units=4" });
    flags
}

fn read_modules(output: &Output, earlier: Vec<Module>) -> Result<Vec<Module>> {
    let mut earlier: HashMap<_, _> = earlier.into_iter().map(|it| (it.stamp, it.code)).collect();
    let mut read = |path: &Path| -> io::Result<Module> {
        let stamp = Stamp::of(path)?;
        let code = match earlier.remove(&stamp) {
            Some(code) => code,
            None => ir::read(&fs::read_to_string(path)?),
        };
        Ok(Module { stamp, code })
    };
    let paths = output.modules()?;
    ensure!(!paths.is_empty(), "rustc wrote no LLVM IR; the audit needs its LLVM backend");
    paths
        .iter()
        .map(|it| read(it).with_context(|| format!("cannot read {}", it.display())))
        .collect()
}

fn read_notes(compilation: &Compilation, output: &Output, files: &mut Files) -> Result<Notes> {
    let text = match fs::read_to_string(output.notes()) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.context("cannot read the notes of `#[fixed]`")?,
    };
    Notes::parse(&text, &env::current_dir()?, files, || configuration(compilation))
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
