//! A cargo workspace, for the commands that build one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Run;

/// A workspace. All share a target directory, so that fixgen is built once.
pub struct Workspace(pub PathBuf);

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("workspaces")
}

pub fn manifest(name: &str) -> String {
    let fixgen = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\nfixgen.path = {fixgen:?}\n"
    )
}

impl Workspace {
    pub fn new(name: &str) -> Self {
        let folder = scratch().join(name);
        let _ = fs::remove_dir_all(&folder);
        Self(folder)
    }

    pub fn program(name: &str, source: &str) -> Self {
        let workspace = Self::new(name);
        workspace.write("Cargo.toml", &(manifest(name) + "[workspace]"));
        workspace.write("src/main.rs", source);
        workspace
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.env("CARGO_TARGET_DIR", scratch().join("target")).env("CARGO_NET_OFFLINE", "true");
        command.env("CARGO_TERM_COLOR", "never").env("NO_COLOR", "1");
        command
    }

    pub fn cargo(&self, line: &str) -> Run {
        Run::of(self.command(env!("CARGO"), line))
    }
}
