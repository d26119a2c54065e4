//! `fixgen model`.

use std::path::PathBuf;

use anyhow::Result;
use fixgen_tables::Model;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A .tflite file with full integer quantisation
    model: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.keep(Some(&self.model))?;
        self.output.deliver(&Model::new(self.model).generate()?)
    }
}
