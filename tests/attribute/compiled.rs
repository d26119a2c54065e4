//! The tests that run the compiler. They share one build of the dependencies.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use crate::{differential, statements};

const WORDED_BY: &str = "rustc 1.95.";

#[test]
#[ignore = "builds a workspace"]
fn diagnostics_and_generated_programs() {
    let cases = trybuild::TestCases::new();
    let programs =
        [("expressions", differential::program()), ("statements", statements::program())];
    for (name, program) in programs {
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("rs");
        std::fs::write(&file, program).unwrap();
        cases.pass(file);
    }
    cases.compile_fail("tests/ui/*.rs");

    // rustc words part of these itself, and differently in each release.
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    if version.starts_with(WORDED_BY.as_bytes()) {
        cases.compile_fail("tests/ui/rustc/*.rs");
    } else {
        let version = String::from_utf8_lossy(&version);
        // The test harness hides what `eprintln!` writes in a test that passes.
        writeln!(
            io::stderr(),
            "\nwarning: SKIPPED tests/ui/rustc: it holds the messages of {WORDED_BY}x, and this is {}",
            version.trim()
        )
        .unwrap();
    }
}
