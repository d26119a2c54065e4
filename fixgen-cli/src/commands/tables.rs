//! `fixgen tables`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use fixgen_tables::Tables;

use super::set::Set;
use crate::output::PlottedOutput;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// SIN and ATAN get 2^N intervals; from 1 to 24 [default: 12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=24))]
    bits: Option<u32>,

    /// The format of the entries, such as Q8_24 or q1.15 [default: Q16_16]
    #[arg(long)]
    format: Option<String>,

    /// The number of CORDIC angles, from 1 to 64 [default: one for each fraction bit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    iterations: Option<u32>,

    /// The built-in tables to write: some of sin, atan, cordic and rsqrt, or none [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 1..)]
    only: Option<Vec<String>>,

    /// Write SIN_QUARTER, from 0 to a quarter turn, in place of SIN
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    quarter_wave: Option<bool>,

    /// Read the settings from a fixgen.toml; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    output: PlottedOutput,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.keep(self.config.as_deref())?;
        let tables = self
            .config
            .map_or_else(|| Ok(Tables::new()), Tables::from_toml)?
            .set(self.bits, Tables::bits)
            .set(self.format, Tables::format)
            .set(self.iterations, Tables::iterations)
            .set(self.only, Tables::only)
            .set(self.quarter_wave, Tables::quarter_wave);
        self.output.deliver(&tables.generate()?)
    }
}
