//! What a profiled build changes in each call of rustc: a `--cfg` for two crates.

use std::env;
use std::process::ExitCode;

use anyhow::Result;

use super::cargo::RECORDS;
use crate::cargo::wrapper::Compilation;

pub fn compile(compilation: &Compilation) -> Result<ExitCode> {
    compilation.run(|rustc| {
        // What a procedural macro computes is no part of the run.
        rustc.env_remove(RECORDS);
        if let (Ok(package), Ok(name)) = (env::var("CARGO_PKG_NAME"), env::var("CARGO_CRATE_NAME"))
        {
            // A constant takes more steps to evaluate with its shadow.
            rustc.arg("--allow=long_running_const_eval");
            if let ("fixgen", "fixgen") | ("fixgen-runtime", "fixgen_runtime") = (&*package, &*name)
            {
                // See `by_phase!` in the runtime for the one unstable thing that it uses.
                rustc.arg("--cfg=fixgen_profile").env("RUSTC_BOOTSTRAP", "fixgen_runtime");
            }
        }
    })
}
