//! `fixgen quantize`.

use std::path::PathBuf;

use anyhow::Result;
use fixgen_tables::Quantize;

use super::set::Set;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A .safetensors or .npy file of f16, bf16, f32 or f64 tensors
    weights: PathBuf,

    /// Write the raw values of a format, such as Q1_15, in place of i8 and scales
    #[arg(long, value_name = "Qm_n")]
    format: Option<String>,

    /// Give all rows of a tensor the same scale
    #[arg(long)]
    per_tensor: bool,

    /// Reverse the axes, for weights stored as inputs × outputs
    #[arg(long)]
    transpose: bool,

    /// Leave out the tensors with this name, or with it after a dot; may be repeated
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,

    /// Take the vectors with this name, or with it after a dot, for biases; may be repeated
    #[arg(long, value_name = "NAME")]
    bias: Vec<String>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.keep(Some(&self.weights))?;
        let quantize = Quantize::new(self.weights)
            .per_tensor(self.per_tensor)
            .transpose(self.transpose)
            .set(self.format, Quantize::format);
        let quantize = self.bias.into_iter().fold(quantize, Quantize::bias);
        self.output.deliver(&self.skip.into_iter().fold(quantize, Quantize::skip).generate()?)
    }
}
