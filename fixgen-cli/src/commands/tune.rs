//! `fixgen tune`.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use fixgen_definitions::tuning::FILE_NAME;

use crate::cargo::Invocation;
use crate::cargo::wrapper::Job;
use crate::destination::Destination;
use crate::interrupt;
use crate::output::note;
use crate::profile::Tolerance;
use crate::tune::{Program, Runner, Settings, render_html, search};

/// The targets whose multiplication gives only 32 bits.
const SHORT_MULTIPLIERS: [&str; 4] = ["thumbv6m", "thumbv8m.base", "avr", "msp430"];

#[derive(clap::Args)]
#[command(override_usage = "fixgen tune [OPTIONS] -- test|run [CARGO'S ARGUMENTS]")]
pub struct Args {
    /// The error that an output may have: a share of its own peak, such as 0.1%, or absolute, such as 1e-4
    #[arg(long, value_name = "ERROR", default_value = "0.1%", allow_hyphen_values = true)]
    tolerance: Tolerance,

    /// The chip to make the code cheap for, as a Rust target; the code still runs on this machine
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,

    /// The integer bits that a value has to spare; one of over 16 bits has another
    #[arg(long, value_name = "BITS", default_value_t = 1, value_parser = value_parser!(i32).range(0..=12))]
    headroom: i32,

    /// The most runs for each of the search's two steps; with fewer, it keeps more bits
    #[arg(long, value_name = "RUNS", default_value_t = 64, value_parser = value_parser!(u16))]
    trials: u16,

    /// Write a page with every value's format and why; `-` is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<Destination>,

    /// `test` or `run`, and what cargo takes after it
    #[arg(last = true, required = true, value_name = "CARGO")]
    cargo: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.html.iter().try_for_each(Destination::ensure_writable)?;
        let target = self.target.as_deref().map(str::trim);
        ensure!(
            target.is_none_or(|target| target.contains('-')),
            "--target takes a Rust target, such as thumbv6m-none-eabi"
        );
        let cargo = Invocation::of_tests_or_program(Job::Tune, &self.cargo)?;
        let program = Program::read(&cargo)?;
        let files: Vec<_> =
            program.packages.iter().map(|package| package.folder.join(FILE_NAME)).collect();
        self.html
            .iter()
            .try_for_each(|html| files.iter().try_for_each(|file| html.ensure_spares(file)))?;

        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let temporary = folder.path().to_owned();
        interrupt::before_ending(move || {
            fixgen_tables::__file::discard_drafts();
            let _ = std::fs::remove_dir_all(&temporary);
        })?;
        let runner = Runner {
            cargo: &cargo,
            program: &program,
            folder: folder.path(),
            is_stdout_taken: self.html == Some(Destination::Stdout),
        };
        let has_short_multiply = target
            .is_some_and(|target| SHORT_MULTIPLIERS.iter().any(|core| target.starts_with(core)));
        let settings =
            Settings { headroom: self.headroom, has_short_multiply, trials: self.trials.into() };
        let (texts, report) = search(&runner, self.tolerance, settings)?;

        note(&report);
        for (file, (text, has_run)) in files.iter().zip(texts) {
            if !has_run && file.exists() {
                continue;
            }
            Destination::File(file.clone()).write(&text)?;
            note(format_args!(
                "Wrote {}",
                file.strip_prefix(cargo.root()).unwrap_or(file).display()
            ));
        }
        self.html.map_or(Ok(()), |html| html.write(&render_html(&report)))
    }
}
