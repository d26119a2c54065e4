//! `fixgen magic`.

use anyhow::Result;
use clap::{Args, Subcommand};
use fixgen_tables::{Recip, Rsqrt};

use super::set::Set;
use crate::destination::print;
use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    /// The constant of the fast inverse square root, with its error
    Rsqrt(RsqrtArgs),
    /// The multiplier and shift that replace an unsigned integer division
    Recip(RecipArgs),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Rsqrt(args) => args.run(),
            Self::Recip(args) => args.run(),
        }
    }
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RsqrtArgs {
    /// The float type [default: both]
    #[arg(long, value_parser = ["f32", "f64"], ignore_case = true)]
    float: Option<String>,

    /// The offset in log2(1 + m) ≈ m + σ [default: 0.0450465 for f32, 0.0430357… for f64]
    #[arg(long)]
    sigma: Option<f64>,

    /// Find the constant with the least worst error in exact arithmetic
    #[arg(long)]
    optimize: bool,

    /// The number of Newton steps to optimize for: 0, 1 or 2 [default: 1]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,

    /// Work through the method for this input, in place of writing source
    #[arg(long, value_name = "X", conflicts_with_all = ["output", "check"])]
    explain: Option<f64>,

    #[command(flatten)]
    output: Output,
}

impl RsqrtArgs {
    fn run(self) -> Result<()> {
        let rsqrt = Rsqrt::new()
            .optimize(self.optimize)
            .set(self.float, Rsqrt::float)
            .set(self.sigma, Rsqrt::sigma)
            .set(self.steps, Rsqrt::steps);
        match self.explain {
            Some(x) => print(rsqrt.explain(x)?).map(drop),
            None => self.output.deliver(&rsqrt.generate()?),
        }
    }
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RecipArgs {
    /// The positive whole number to divide by
    #[arg(long, value_name = "N")]
    divisor: u64,

    /// The bits of the dividend, from 1 to 64 [default: 32]
    #[arg(long, value_name = "BITS")]
    width: Option<u32>,

    /// The name of the generated function [default: div_N]
    #[arg(long)]
    name: Option<String>,

    #[command(flatten)]
    output: Output,
}

impl RecipArgs {
    fn run(self) -> Result<()> {
        let recip =
            Recip::new(self.divisor).set(self.width, Recip::width).set(self.name, Recip::name);
        self.output.deliver(&recip.generate()?)
    }
}
