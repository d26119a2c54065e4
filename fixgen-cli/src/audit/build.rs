//! Has cargo check the user's code, and gathers the summary of each crate.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::{self, File, TryLockError};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message, PackageId};

use super::owners::{Owner, Owners, RUNTIME_PACKAGES, real_path};
use super::summary::Summary;
use super::wrapper;
use crate::cargo::wrapper::Job;
use crate::cargo::{Invocation, take_option};
use crate::output::note;

/// Where each package's build script wrote.
type GeneratedFolders = HashMap<PackageId, Vec<PathBuf>>;

/// One `cargo check`.
pub struct Cargo(Invocation);

pub struct Build {
    pub(super) crates: Vec<Crate>,
    pub(super) owners: Owners,
}

pub(super) struct Crate {
    pub summary: Summary,
    pub is_in_workspace: bool,
}

impl Cargo {
    pub fn new(line: &[OsString]) -> Result<Self> {
        let line = line.strip_prefix(&["cargo".into()]).unwrap_or(line);
        let mut arguments = match line.first().and_then(|first| first.to_str()) {
            Some("build" | "b" | "check" | "c") => line[1..].to_vec(),
            Some(word) if !word.starts_with('-') => bail!(
                "`{word}` is no argument of `cargo build`; write those after `--`, as in \
                 `fixgen audit -- --tests`"
            ),
            _ => line.to_vec(),
        };
        while take_option(&mut arguments, "--message-format").is_some() {}
        Invocation::new(Job::Audit, "check", arguments).map(Self)
    }

    pub fn root(&self) -> PathBuf {
        real_path(self.0.root())
    }

    pub fn build(&self) -> Result<Build> {
        let _lock = self.lock()?;
        if let Some(build) = self.attempt()? {
            return Ok(build);
        }
        self.attempt()?.context(
            "cargo did not call fixgen as its rustc wrapper; set your own in `RUSTC_WRAPPER` or in \
             .cargo/config.toml, and not with `--config`",
        )
    }

    /// Cargo's own lock ends before the summaries are read.
    fn lock(&self) -> Result<File> {
        let folder = &self.0.target;
        let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
        let file = file.with_context(|| format!("cannot write to {}", folder.display()))?;
        // As cargo does, this goes on where the file system has no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            note("Waiting for another audit to finish");
            file.lock().context("cannot wait for it")?;
        }
        Ok(file)
    }

    /// `None` if a crate that cargo took to be fresh has no fit summary. It is then stale.
    fn attempt(&self) -> Result<Option<Build>> {
        let (artifacts, generated) = self.check()?;
        let mut build = Build { crates: Vec::new(), owners: Owners::default() };
        let mut is_complete = true;
        for artifact in &artifacts {
            let owner = self.owner(&artifact.package_id);
            let folders = generated.get(&artifact.package_id).into_iter().flatten();
            for folder in
                folders.map(PathBuf::as_path).chain(artifact.manifest_path.as_std_path().parent())
            {
                build.owners.add(folder, owner.clone());
            }
            let Some(metadata) = checked_metadata(artifact) else { continue };
            let is_in_workspace = owner == Owner::Workspace;
            match Summary::read(metadata).filter(|summary| summary.is_whole || !is_in_workspace) {
                Some(summary) => build.crates.push(Crate { summary, is_in_workspace }),
                None => {
                    wrapper::remove(metadata)?;
                    is_complete = false;
                }
            }
        }
        Ok(is_complete.then_some(build))
    }

    /// What was built, in a fixed order.
    fn check(&self) -> Result<(Vec<Artifact>, GeneratedFolders)> {
        let members = self.0.workspace.packages.iter();
        let members = members.filter(|package| self.owner(&package.id) == Owner::Workspace);
        let folders: Vec<_> =
            members.filter_map(|package| package.manifest_path.parent()).collect();
        let mut cargo = (self.0.command(&["--message-format=json-render-diagnostics"])?)
            .env(wrapper::WHOLE, serde_json::to_string(&folders)?)
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run cargo")?;

        let (mut artifacts, mut generated) = (Vec::new(), GeneratedFolders::new());
        let messages = cargo.stdout.take().into_iter().map(BufReader::new);
        for message in messages.flat_map(Message::parse_stream).map_while(Result::ok) {
            match message {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => {
                    generated.entry(script.package_id).or_default().push(script.out_dir.into());
                }
                _ => {}
            }
        }
        ensure!(
            cargo.wait()?.success(),
            "`{self}` failed, so nothing was audited; see its errors above"
        );
        artifacts.sort_by(|a, b| a.filenames.cmp(&b.filenames));
        Ok((artifacts, generated))
    }

    fn owner(&self, package: &PackageId) -> Owner {
        let is_member = self.0.workspace.workspace_members.contains(package);
        match package_name(package) {
            // The package `fixgen` only re-exports. In its own workspace it also has the examples.
            "fixgen" if is_member => Owner::Workspace,
            name if RUNTIME_PACKAGES.contains(&name) => Owner::Runtime,
            _ if is_member => Owner::Workspace,
            name => Owner::Dependency(name.into()),
        }
    }
}

impl Display for Cargo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The one output of a crate that is part of the program, and does not only run during the build.
fn checked_metadata(artifact: &Artifact) -> Option<&Path> {
    let is_macro = artifact.target.is_proc_macro();
    match &artifact.filenames[..] {
        [file] if file.extension() == Some("rmeta") && !is_macro => Some(file.as_std_path()),
        _ => None,
    }
}

/// An id is `url#name@version`, or `url#version` if the URL's path ends in the name.
fn package_name(id: &PackageId) -> &str {
    let (url, fragment) = id.repr.rsplit_once('#').unwrap_or((&id.repr, ""));
    match fragment.split_once('@') {
        Some((name, _)) => name,
        None => url.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or(url),
    }
}
