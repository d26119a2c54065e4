//! An INT8 network in a `.tflite` file, as calls of the layers of `fixgen::int8`.
//!
//! `graph` reads the file, `lower` turns its operators into a `program`, `plan` gives the program's buffers
//! their places, and `emit` writes it.

mod curves;
mod emit;
mod flat;
mod graph;
mod literal;
mod lower;
mod plan;
mod program;
mod schema;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use self::graph::{Graph, MAX_BYTES};
use crate::error::{Error, Result, refuse};
use crate::source::{self, Source};
use crate::text;

/// The settings of `fixgen model`, which compiles a `.tflite` file to `no_std` Rust that needs only `fixgen`.
///
/// ```no_run
/// fixgen_tables::Model::new("keywords.tflite").write_to_out_dir("model.rs")?;
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Model {
    path: PathBuf,
}

impl Model {
    /// The network in the file at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Reads the file and compiles it.
    pub fn generate(&self) -> Result<Source, Error> {
        let mut bytes = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::io("read", &self.path, cause))?;
        Source::build(|source| self.add_to(source, &bytes))
            .map_err(|cause| Error::new(format_args!("{}: {cause}", self.path.display())))
    }

    /// For a build script: writes `file_name` in Cargo's `OUT_DIR`, unless it is current, and tells
    /// Cargo to rerun the script when the model changes.
    pub fn write_to_out_dir(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        let path = source::in_out_dir(file_name.as_ref(), &self.path)?;
        self.generate()?.write_to_file(path)
    }

    fn add_to(&self, source: &mut Source, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_BYTES {
            refuse!("it is larger than {} MiB; use a smaller model", MAX_BYTES >> 20);
        }
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        source.commands.push(format!("model {}", text::shell_word(&file)));
        emit::emit(&lower::lower(&Graph::read(bytes)?)?, source)
    }
}
