//! Where generated source goes: standard output, a file, or a comparison with one.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use fixgen_tables::Source;

#[derive(Args)]
pub struct Output {
    /// Write to this file, atomically, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write nothing; exit with 0 if the output file is current and 1 if it is stale
    #[arg(long, requires = "output")]
    check: bool,
}

impl Output {
    pub fn deliver(&self, source: &Source) -> Result<()> {
        match &self.output {
            Some(path) if self.check => {
                ensure!(source.is_current(path)?, Stale(path.clone()));
                return Ok(());
            }
            Some(path) => source.write_to_file(path)?,
            None if !print(source)? => return Ok(()),
            None => {}
        }
        source.report().for_each(note);
        Ok(())
    }

    /// Refuses to write over a file that the command has another use for.
    pub fn keep(&self, other: Option<&Path>) -> Result<()> {
        ensure_distinct(self.output.as_deref(), other)
    }
}

#[derive(Args)]
pub struct PlottedOutput {
    #[command(flatten)]
    output: Output,

    /// Draw each table's function and error
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl PlottedOutput {
    pub fn deliver(&self, source: &Source) -> Result<()> {
        self.output.keep(self.plot.as_deref())?;
        if let Some(plot) = self.plot.as_ref().filter(|_| !self.output.check) {
            source.write_plot(plot)?;
        }
        self.output.deliver(source)
    }

    /// As [`Output::keep`].
    pub fn keep(&self, other: Option<&Path>) -> Result<()> {
        self.output.keep(other).and(ensure_distinct(self.plot.as_deref(), other))
    }
}

pub fn ensure_distinct(written: Option<&Path>, other: Option<&Path>) -> Result<()> {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
    if let (Some(written), Some(other)) = (written, other) {
        ensure!(
            resolve(written) != resolve(other),
            "{} is named twice; write to another file",
            written.display()
        );
    }
    Ok(())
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

/// Prints `text`, and says whether it was all read: a closed pipe is no error.
pub fn print(text: impl Display) -> Result<bool> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        result => result.map(|()| true).context("cannot write to standard output"),
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
