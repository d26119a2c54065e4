//! The `fixgen` command.

mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::commands::Command;
use crate::output::{Stale, note};

/// Generates fixed-point tables and magic constants as Rust source.
#[derive(Parser)]
#[command(name = "fixgen", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let (message, code) = match Cli::try_parse() {
        Ok(cli) => match cli.command.run() {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (format!("error: {error:#}"), if error.is::<Stale>() { 1 } else { 2 }),
        },
        Err(help)
            if !help.use_stderr()
                || help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            help.exit()
        }
        Err(error) => (one_line(&error), 2),
    };
    note(message);
    ExitCode::from(code)
}

/// Clap's message and its tips, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraphs = text
        .split("\n\n")
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    let sentences: Vec<_> =
        paragraphs.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    format!("{} (see --help)", sentences.join("; "))
}
