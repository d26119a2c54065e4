//! The subcommands, a module for each.

mod audit;
mod completions;
mod magic;
mod model;
mod port;
mod profile;
mod quantize;
mod set;
mod table;
mod tables;
mod tune;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Ports a float program to fixed point, finds the format that it needs and the floats that it has
/// left, and generates tables and constants as Rust source.
#[derive(Parser)]
#[command(name = "fixgen", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Turn a package or a workspace into fixed point, with the dependencies that compute in floats
    Port(port::Args),
    /// Write the sine, arctangent and CORDIC tables, and whatever a config adds
    Tables(tables::Args),
    /// Write the smallest table of a function that meets an error bound
    Table(table::Args),
    /// Derive a magic constant
    #[command(subcommand)]
    Magic(magic::Command),
    /// Compile an INT8 network in a .tflite file to no_std Rust
    Model(model::Args),
    /// Round float weights to i8 with scales, or to a Q format
    Quantize(quantize::Args),
    /// Run a crate's tests or program, and report where its fixed point goes wrong
    Profile(profile::Args),
    /// Run a crate's tests or program, and choose a format for every value under `#[fixed(auto)]`
    Tune(tune::Args),
    /// Build a crate, and report every float operation that its annotated code can reach
    Audit(audit::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Port(args) => args.run(),
            Self::Tables(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Magic(command) => command.run(),
            Self::Model(args) => args.run(),
            Self::Quantize(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
        }
    }
}
