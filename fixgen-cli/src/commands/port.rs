//! `fixgen port`.

use std::path::PathBuf;

use anyhow::Result;
use fixgen_definitions::Format;

use crate::port::{Port, Request, undo};

#[derive(clap::Args)]
pub struct Args {
    /// What floats become, such as X32_32 or X64_64; needed only the first time
    #[arg(long, value_parser = format)]
    format: Option<Format>,

    /// Leave this crate or module in floats, from now on
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    keep: Vec<String>,

    /// Convert this crate or module, though it would stay or was kept
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    convert: Vec<String>,

    /// Also convert the dependencies of these features, from now on
    #[arg(long, value_name = "FEATURES", value_delimiter = ',')]
    features: Vec<String>,

    /// Write nothing; show the plan
    #[arg(long)]
    dry_run: bool,

    /// Write nothing; exit with 0 if the port is up to date and 1 if it is not
    #[arg(long, conflicts_with_all = ["dry_run", "undo"])]
    check: bool,

    /// Take back all that the port added
    #[arg(long, conflicts_with_all = ["format", "keep", "convert", "features"])]
    undo: bool,

    /// Leave the port in place even if the program does not build yet
    #[arg(long, conflicts_with_all = ["check", "dry_run", "undo"])]
    allow_errors: bool,

    /// The Cargo.toml of the package or the workspace
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { format, keep, convert, features, .. } = self;
        let manifest = self.manifest_path.as_deref();
        if self.undo {
            return undo(manifest, self.dry_run);
        }
        let port = Port::new(manifest, Request { format, keep, convert, features })?;
        match (self.check, self.dry_run) {
            (true, _) => port.ensure_current(),
            (_, true) => port.preview(),
            _ => port.write(self.allow_errors),
        }
    }
}

fn format(name: &str) -> Result<Format, &'static str> {
    let format = Format::from_name(&name.to_uppercase().replace('.', "_"));
    format.filter(|format| format.exists()).ok_or(
        "there is no such format; name the integer and the fraction bits, which add up to 16, 32 or \
         64, as in X32_32, or take X64_64",
    )
}
