//! `fixgen profile`.

use std::ffi::OsString;
use std::process::Stdio;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::{ValueEnum, value_parser};

use crate::destination::Destination;
use crate::interrupt;
use crate::output::{Failed, note};
use crate::profile::{Cargo, Report, Settings, Tolerance, html, json, records, terminal};
use crate::sources::Sources;

#[derive(clap::Args)]
#[command(override_usage = "fixgen profile [OPTIONS] -- test|run [CARGO'S ARGUMENTS]")]
pub struct Args {
    /// Write every site's figures as JSON; `-` is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<Destination>,

    /// Write a page with the source, marked line by line; `-` is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<Destination>,

    /// The error that a result may have: absolute, such as 1e-4, or a share of its site's peak
    #[arg(long, value_name = "ERROR", default_value = "0.1%", allow_hyphen_values = true)]
    tolerance: Tolerance,

    /// The integer bits that the recommended format has to spare
    #[arg(long, value_name = "BITS", default_value_t = 1, value_parser = value_parser!(u32).range(..64))]
    headroom: u32,

    /// Exit with 1 if this is found; may be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
    deny: Vec<Denied>,

    /// `test` or `run`, and what cargo takes after it
    #[arg(last = true, required = true, value_name = "CARGO")]
    cargo: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Denied {
    /// A result that does not fit, under any policy
    Overflow,
    /// A result beyond the tolerance, or a comparison that went the other way
    Divergence,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let (Some(json), Some(html)) = (&self.json, &self.html) {
            json.ensure_distinct(html)?;
        }
        self.json.iter().chain(&self.html).try_for_each(Destination::ensure_writable)?;
        let cargo = Cargo::new(&self.cargo)?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        interrupt::guard_folder(folder.path())?;
        // A report on standard output must not be mixed with what the program prints.
        let is_taken = self.json.iter().chain(&self.html).any(|to| *to == Destination::Stdout);
        let stdout = if is_taken { io::stderr().into() } else { Stdio::inherit() };
        let [open, closed] = ["open", "closed"].map(|name| folder.path().join(name));
        [&open, &closed].into_iter().try_for_each(fs::create_dir)?;
        let status = cargo.run(&open, self.tolerance, stdout)?;

        let (records, mut sources) = (records::read(&open)?, Sources::new(cargo.root()));
        if records.sites.is_empty() {
            bail!(cargo.why_nothing_ran(status));
        }
        let settings = || Settings {
            command: cargo.to_string(),
            tolerance: self.tolerance,
            headroom: self.headroom,
        };
        let has_feedback = records.has_feedback;
        let mut report = Report::new(records, &mut sources, settings());
        if has_feedback && status.success() && report.excess() > 1.0 {
            note(
                "Results come back as inputs, as in a closed loop. Running twice more, so that the shadows close their own.",
            );
            if cargo.run_closed(&closed, self.tolerance)? {
                // If the program does not repeat itself, its shadows have been given the wrong inputs.
                let other = Report::new(records::read(&closed)?, &mut sources, settings());
                report = if other.excess() < report.excess() { other } else { report };
            }
        }
        terminal::print(&report, &sources);
        if let Some(destination) = &self.json {
            destination.write(&json::render(&report))?;
        }
        if let Some(destination) = &self.html {
            destination.write(&html::render(&report, &sources))?;
        }

        if let Some(message) = self.deny.iter().find_map(|denied| denied.found_in(&report)) {
            bail!(Failed { message: message.into(), code: 1 });
        }
        let code = status.code().and_then(|code| code.try_into().ok()).unwrap_or(101);
        let message = format!("`{cargo}` failed ({status}); the report covers what ran");
        ensure!(status.success(), Failed { message, code });
        Ok(())
    }
}

impl Denied {
    fn found_in(self, report: &Report) -> Option<&'static str> {
        match self {
            Self::Overflow if report.overflows() > 0 => {
                Some("there was an overflow (--deny overflow)")
            }
            Self::Divergence if report.first_divergence().is_some() => {
                Some("the numbers left their shadows (--deny divergence)")
            }
            _ => None,
        }
    }
}
