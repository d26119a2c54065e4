//! `fixgen table`.

use anyhow::Result;
use clap::{ArgGroup, value_parser};
use fixgen_tables::Table;

use super::set::Set;
use crate::output::PlottedOutput;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, group = ArgGroup::new("size").required(true))]
pub struct Args {
    /// A function of x, such as '1/(1+exp(-x))'
    #[arg(long, allow_hyphen_values = true)]
    expr: String,

    /// The inputs, both ends included, such as -8..8 or '0..2*pi'
    #[arg(long, value_name = "START..END", allow_hyphen_values = true)]
    range: String,

    /// The largest absolute error that you can bear
    #[arg(long, value_name = "ERROR", group = "size", allow_hyphen_values = true)]
    max_error: Option<f64>,

    /// In place of a bound, the size: 2^N + 1 entries; from 1 to 24
    #[arg(long, value_name = "N", group = "size", value_parser = value_parser!(u32).range(1..=24))]
    bits: Option<u32>,

    /// What is done between entries [default: linear]
    #[arg(long, value_name = "KIND", value_parser = ["nearest", "linear", "quadratic"], ignore_case = true)]
    interpolation: Option<String>,

    /// The format of the input and the result, such as Q8_24 or q1.15 [default: Q16_16]
    #[arg(long)]
    format: Option<String>,

    /// The name of the generated function
    #[arg(long, default_value = "lookup")]
    name: String,

    #[command(flatten)]
    output: PlottedOutput,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let table = Table::new(self.name, self.expr, self.range)
            .set(self.max_error, Table::max_error)
            .set(self.bits, Table::bits)
            .set(self.interpolation, Table::interpolation)
            .set(self.format, Table::format);
        self.output.deliver(&table.generate()?)
    }
}
