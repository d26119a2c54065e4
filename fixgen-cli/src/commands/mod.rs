//! The subcommands, a module for each.

mod audit;
mod completions;
mod magic;
mod profile;
mod quantize;
mod set;
mod table;
mod tables;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Generates fixed-point tables and constants as Rust source, finds the format that code needs,
/// and finds the floats that it has left.
#[derive(Parser)]
#[command(name = "fixgen", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the sine, arctangent and CORDIC tables, and whatever a config adds
    Tables(tables::Args),
    /// Write the smallest table of a function that meets an error bound
    Table(table::Args),
    /// Derive a magic constant
    #[command(subcommand)]
    Magic(magic::Command),
    /// Round float weights to i8 with scales, or to a Q format
    Quantize(quantize::Args),
    /// Run a crate's tests or program, and report where its fixed point goes wrong
    Profile(profile::Args),
    /// Build a crate, and report every float operation that its annotated code can reach
    Audit(audit::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Tables(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Magic(command) => command.run(),
            Self::Quantize(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
        }
    }
}
