//! The generator through its public API, against oracles that share none of its arithmetic.

mod built_in;
mod config;
mod expressions;
mod lookups;
mod magic;
mod refusals;

use std::fmt::Display;
use std::fs;
use std::process::Command;

/// The text after the `=` of a generated constant.
fn value_of<'a>(source: &'a str, name: &str) -> &'a str {
    let (_, rest) = source.split_once(&format!("pub const {name}: ")).expect(name);
    rest.split_once(" = ").unwrap().1.split_once(';').unwrap().0
}

fn array(source: &str, name: &str) -> Vec<i128> {
    let values = value_of(source, name).split(['[', ']', ',']).map(str::trim);
    values.filter(|value| !value.is_empty()).map(|value| value.parse().unwrap()).collect()
}

/// The number that follows `label` in `text`.
fn figure(text: &str, label: &str) -> f64 {
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("no `{label}` in {text}"));
    rest.split_whitespace().next().unwrap().trim_end_matches([',', '.']).parse().unwrap()
}

/// Compiles `library` alone in `no_std` with no warning, then runs `main` against it with overflow
/// checks, and returns what that prints.
fn compile_and_run(library: impl Display, main: impl Display) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let rustc = |flags: &str| {
        run(Command::new("rustc")
            .args(["--edition=2024", "-Copt-level=1", "-Coverflow-checks"])
            .args(flags.split(' ')))
    };
    fs::write(folder.path().join("tables.rs"), format!("//! Tables.\n#![no_std]\n{library}"))
        .unwrap();
    fs::write(folder.path().join("main.rs"), format!("use tables::*;\n{main}")).unwrap();
    rustc("tables.rs --crate-type=lib -Dwarnings -Dmissing-docs");
    rustc("main.rs --extern tables=libtables.rlib");
    run(&mut Command::new(folder.path().join("main")))
}
