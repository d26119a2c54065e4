//! `fixgen audit`.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

use crate::audit::build::Cargo;
use crate::audit::{Report, json, terminal};
use crate::destination::Destination;
use crate::interrupt;
use crate::output::Failed;
use crate::sources::Sources;

#[derive(clap::Args)]
#[command(override_usage = "fixgen audit [OPTIONS] [-- CARGO'S BUILD ARGUMENTS]")]
pub struct Args {
    /// Write every finding as JSON, to this file or else to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    json: Option<Destination>,

    /// What `cargo build` takes, such as `--workspace`, `--tests` or `--target`
    #[arg(last = true, value_name = "CARGO")]
    cargo: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.json.iter().try_for_each(Destination::ensure_writable)?;
        let cargo = Cargo::new(&self.cargo)?;
        let mut sources = Sources::new(&cargo.root());
        let report = Report::new(cargo.build()?, &mut sources).with_context(|| {
            format!(
                "there is no annotated code in what `{cargo}` builds; put \
                 `#[fixgen::fixed(Q16_16)]` on the float code, or name its package or target after `--`"
            )
        })?;

        terminal::print(&report, &sources);
        if let Some(destination) = &self.json {
            interrupt::guard_drafts()?;
            destination.write(&json::render(&report))?;
        }
        let message = "annotated code can reach float operations".into();
        ensure!(report.errors() == 0, Failed { message, code: 1 });
        Ok(())
    }
}
