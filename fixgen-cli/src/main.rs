//! The `fixgen` command.

mod audit;
mod cargo;
mod commands;
mod destination;
mod interrupt;
mod output;
mod port;
mod profile;
mod sources;
mod tune;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use crate::cargo::wrapper::{Compilation, Job};
use crate::commands::{Cli, Command};
use crate::output::{Failed, Stale, note};

fn main() -> ExitCode {
    let is_command =
        |first: &str| first.starts_with('-') || first == "help" || Command::has_subcommand(first);
    if let Some(compilation) = Compilation::requested(is_command) {
        return compile(compilation);
    }
    let (message, code) = match Cli::try_parse() {
        Ok(cli) => match cli.command.run() {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (format!("error: {error:#}"), exit_code(&error)),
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

/// Stands in for rustc, in a build that one of the commands has started.
fn compile(compilation: Compilation) -> ExitCode {
    let outcome = match compilation.job {
        Job::Audit => audit::wrapper::compile(compilation),
        Job::Tune => tune::compile(&compilation),
        Job::Profile => profile::wrapper::compile(&compilation),
    };
    outcome.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn exit_code(error: &anyhow::Error) -> u8 {
    match error.downcast_ref() {
        Some(Failed { code, .. }) => *code,
        None if error.is::<Stale>() => 1,
        None => 2,
    }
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
