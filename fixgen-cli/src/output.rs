//! Where generated source goes: standard output, a file, or a comparison with one.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use fixgen_tables::Source;

use crate::destination::{Destination, print};
use crate::interrupt;

#[derive(Args)]
pub struct Output {
    /// Write to this file, atomically; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: Destination,

    /// Write nothing; exit with 0 if the output file is current and 1 if it is stale
    #[arg(long)]
    check: bool,
}

impl Output {
    pub fn deliver(&self, source: &Source) -> Result<()> {
        self.deliver_with_plot(source, None)
    }

    /// Refuses to write over a file that the command reads.
    pub fn keep(&self, input: Option<&Path>) -> Result<()> {
        input.map_or(Ok(()), |input| self.output.ensure_spares(input))
    }

    fn deliver_with_plot(&self, source: &Source, plot: Option<&Destination>) -> Result<()> {
        plot.map_or(Ok(()), |plot| self.output.ensure_distinct(plot))?;
        if self.check {
            let Destination::File(path) = &self.output else {
                bail!("--check compares with a file; name it with --output");
            };
            ensure!(source.is_current(path)?, Stale(path.clone()));
            return Ok(());
        }
        interrupt::guard_drafts()?;
        if let Some(plot) = plot {
            plot.write(&source.__svg()?)?;
        }
        match &self.output {
            Destination::File(path) => source.write_to_file(path)?,
            Destination::Stdout if !print(source)? => return Ok(()),
            Destination::Stdout => {}
        }
        source.report().for_each(note);
        Ok(())
    }
}

#[derive(Args)]
pub struct PlottedOutput {
    #[command(flatten)]
    output: Output,

    /// Draw each table's function and error; `-` is standard output
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Destination>,
}

impl PlottedOutput {
    pub fn deliver(&self, source: &Source) -> Result<()> {
        self.output.deliver_with_plot(source, self.plot.as_ref())
    }

    /// As [`Output::keep`].
    pub fn keep(&self, input: Option<&Path>) -> Result<()> {
        self.output.keep(input)?;
        self.plot.as_ref().zip(input).map_or(Ok(()), |(plot, input)| plot.ensure_spares(input))
    }
}

/// The failure of `--check`, which has an exit code of its own.
#[derive(Debug)]
pub struct Stale(PathBuf);

impl Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is stale or missing; run this again without --check", self.0.display())
    }
}

/// A failure that is not one of the command line, and so has another exit code than 2.
#[derive(Debug)]
pub struct Failed {
    pub message: String,
    pub code: u8,
}

impl Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
