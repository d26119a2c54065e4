//! `fixgen completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::destination::print;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

impl Args {
    pub fn run(self, mut cli: clap::Command) -> Result<()> {
        // Into a buffer, because `generate` panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "fixgen", &mut script);
        print(String::from_utf8(script)?).map(drop)
    }
}
