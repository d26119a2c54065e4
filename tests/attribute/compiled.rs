//! The tests that run the compiler. They share one build of the dependencies.

use std::path::Path;
use std::process::Command;

const WORDED_BY: &str = "rustc 1.95.";

#[test]
fn diagnostics_and_generated_expressions() {
    let generated = Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential.rs");
    std::fs::write(&generated, crate::differential::program()).unwrap();
    let cases = trybuild::TestCases::new();
    cases.pass(generated);
    cases.compile_fail("tests/ui/*.rs");

    // rustc words part of these itself, and differently in each release.
    let version = Command::new("rustc").arg("--version").output().unwrap().stdout;
    if version.starts_with(WORDED_BY.as_bytes()) {
        cases.compile_fail("tests/ui/rustc/*.rs");
    } else {
        eprintln!("skipped tests/ui/rustc, which holds the output of {WORDED_BY}x");
    }
}
