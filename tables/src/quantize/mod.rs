//! Float weights as `i8` arrays with their scales, or as arrays in a Q format.

mod encode;
mod names;
mod npy;
mod refusal;
mod safetensors;
mod tensor;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use self::encode::{Encoding, Role};
use self::names::Names;
use self::refusal::{blame, truncated_header};
use self::tensor::Stored;
use crate::error::{Error, Result, quote, refuse};
use crate::format;
use crate::source::{self, Source};
use crate::text;

/// The largest file that is read: far more than rustc compiles in reasonable time.
const MAX_MEBIBYTES: u64 = 256;
const MAX_TENSORS: usize = 10_000;

/// The settings of `fixgen quantize`, which reads a `.safetensors` or `.npy` file.
///
/// A tensor such as `layers.0.weight` becomes `LAYERS_0_WEIGHT`, with a row for each index of its
/// first axis, and `LAYERS_0_WEIGHT_SCALES`. A vector whose name ends in `bias` stays `f32`: its
/// scale depends on the layer's input, so `fixgen::int8::quantize_bias` rounds it, in a `const`.
///
/// ```no_run
/// fixgen_tables::Quantize::new("model.safetensors").write_to_out_dir("weights.rs")?;
/// fixgen_tables::Quantize::new("taps.npy").format("Q1_15").write_to_out_dir("taps.rs")?;
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Quantize {
    path: PathBuf,
    format: Option<String>,
    per_tensor: bool,
    transpose: bool,
    skip: Vec<String>,
    biases: Vec<String>,
}

impl Quantize {
    /// Every tensor of the file at `path`, as `i8` with a scale for each row.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            format: None,
            per_tensor: false,
            transpose: false,
            skip: Vec::new(),
            biases: Vec::new(),
        }
    }

    /// Writes the raw values of a format such as `"Q1_15"`, in place of `i8` and scales.
    pub fn format(self, format: impl Into<String>) -> Self {
        Self { format: Some(format.into()), ..self }
    }

    /// Gives all rows of a tensor the same scale.
    pub fn per_tensor(self, per_tensor: bool) -> Self {
        Self { per_tensor, ..self }
    }

    /// Reverses each tensor's axes, for weights stored as inputs × outputs, as Keras does.
    pub fn transpose(self, transpose: bool) -> Self {
        Self { transpose, ..self }
    }

    /// Leaves out the tensors that have this name, or a name that ends in a dot and this.
    pub fn skip(mut self, name: impl Into<String>) -> Self {
        self.skip.push(name.into());
        self
    }

    /// Takes the vectors that have this name, or a name that ends in a dot and this, for biases.
    pub fn bias(mut self, name: impl Into<String>) -> Self {
        self.biases.push(name.into());
        self
    }

    /// Reads the file and rounds its tensors.
    pub fn generate(&self) -> Result<Source, Error> {
        let encoding = match (&self.format, self.per_tensor) {
            (Some(_), true) => refuse!("a Q format has no scales; drop `per-tensor` or `format`"),
            (Some(_), _) if !self.biases.is_empty() => {
                refuse!("a Q format rounds biases as it does weights; drop `bias` or `format`")
            }
            (Some(format), false) => Encoding::Fixed(format::parse(format)?),
            (None, per_tensor) => Encoding::Bytes { per_tensor },
        };
        let mut bytes = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::io("read", &self.path, cause))?;
        Source::build(|source| self.add_to(source, &bytes, encoding))
            .map_err(|cause| Error::new(format_args!("{}: {cause}", self.path.display())))
    }

    /// For a build script: writes `file_name` in Cargo's `OUT_DIR`, unless it is current, and tells
    /// Cargo to rerun the script when the weights change.
    pub fn write_to_out_dir(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        let path = source::in_out_dir(file_name.as_ref(), &self.path)?;
        self.generate()?.write_to_file(path)
    }

    fn add_to(&self, source: &mut Source, bytes: &[u8], encoding: Encoding) -> Result<()> {
        source.commands.push(self.command(encoding));
        if let Encoding::Fixed(format) = encoding {
            source.constant(
                format!("The fraction bits of {format}."),
                "FRAC_BITS",
                "u32",
                format.frac_bits,
            )?;
        }
        let (mut names, mut before, mut after) = (Names::new(), 0, 0);
        let (tensors, mut warnings) = (self.chosen(bytes)?, Vec::new());
        for stored in &tensors {
            let role = if self.is_bias(stored) {
                Role::Bias
            } else {
                Role::Weights(self.bias_of(stored, &tensors))
            };
            if matches!((&role, encoding), (Role::Weights(_), Encoding::Bytes { .. }))
                && looks_like_bias(stored)
            {
                let name = text::shell_word(&stored.name);
                warnings.push(format!(
                    "warning: {} is rounded as weights are; if it is a bias, add `--bias {name}`",
                    text::code_span(&stored.name)
                ));
            }
            let add = |tensor| encoding.add_to(source, &names.claim(&stored.name), &tensor, &role);
            after += stored
                .decode(self.transpose)
                .and_then(add)
                .map_err(|cause| blame(&stored.name, cause))?;
            before += stored.data.len();
        }
        source.report.push(format!("in all: {after} bytes, from {before}"));
        source.report.extend(warnings);
        Ok(())
    }

    /// The tensors to write, in the order of their names.
    fn chosen<'a>(&self, bytes: &'a [u8]) -> Result<Vec<Stored<'a>>> {
        let mut tensors = match bytes {
            _ if bytes.len() as u64 > MAX_MEBIBYTES << 20 => {
                refuse!(
                    "it is larger than {MAX_MEBIBYTES} MiB; save only the tensors that you need"
                )
            }
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
                let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
                vec![npy::read(&name, bytes)?]
            }
            [_, _, _, _, _, _, _, _, b'{', ..] => safetensors::read(bytes)?,
            _ if bytes.len() < 9 => return Err(truncated_header()),
            _ => refuse!("it is neither safetensors nor .npy; save the weights in one of these"),
        };
        if let Some(unused) =
            self.skip.iter().find(|skip| !tensors.iter().any(|tensor| is_called(tensor, skip)))
        {
            refuse!("it has no tensor {} to skip", quote(unused));
        }
        tensors.retain(|tensor| !self.skip.iter().any(|skip| is_called(tensor, skip)));
        let is_vector = |name: &&String| {
            tensors.iter().any(|tensor| is_called(tensor, name) && tensor.shape.len() == 1)
        };
        if let Some(unused) = self.biases.iter().find(|name| !is_vector(name)) {
            refuse!("it has no vector {} to take for a bias", quote(unused));
        }
        if !(1..=MAX_TENSORS).contains(&tensors.len()) {
            refuse!("it has {} tensors to write, but needs from 1 to {MAX_TENSORS}", tensors.len());
        }
        Ok(tensors)
    }

    /// Names the file without its folder, so that every checkout gives the same bytes.
    fn command(&self, encoding: Encoding) -> String {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        let mut command = format!("quantize {}", text::shell_word(&file));
        match encoding {
            Encoding::Fixed(format) => command += &format!(" --format {format}"),
            Encoding::Bytes { per_tensor: true } => command += " --per-tensor",
            Encoding::Bytes { per_tensor: false } => {}
        }
        if self.transpose {
            command += " --transpose";
        }
        for (flag, names) in [("skip", &self.skip), ("bias", &self.biases)] {
            command
                .extend(names.iter().map(|name| format!(" --{flag} {}", text::shell_word(name))));
        }
        command
    }

    fn is_bias(&self, tensor: &Stored) -> bool {
        let is_named = tensor.name.to_ascii_lowercase().ends_with("bias")
            || self.biases.iter().any(|name| is_called(tensor, name));
        tensor.shape.len() == 1 && is_named
    }

    /// The values of `layer.bias` for `layer.weight`, if the sorted `tensors` have it. One that the user has named
    /// has `bias` in place of `weight` or `kernel`.
    fn bias_of(&self, weights: &Stored, tensors: &[Stored]) -> Vec<f64> {
        let find = |name: String| {
            Some(&tensors[tensors.binary_search_by(|tensor| tensor.name.cmp(&name)).ok()?])
        };
        let named = |word: &str| {
            find(weights.name.replace(word, "bias"))
                .filter(|bias| self.biases.iter().any(|name| is_called(bias, name)))
        };
        let found = find(weights.name.trim_end_matches(char::is_alphabetic).to_owned() + "bias")
            .or_else(|| ["weight", "kernel"].into_iter().find_map(named));
        let rows = weights.shape.iter().copied().max().unwrap_or(0);
        found
            .and_then(|bias| bias.decode(false).ok())
            .map(|bias| bias.values().take(rows).collect())
            .unwrap_or_default()
    }
}

/// Whether the tensor has this `name`, or one that ends in a dot and this.
fn is_called(tensor: &Stored, name: &str) -> bool {
    tensor.name.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

fn looks_like_bias(tensor: &Stored) -> bool {
    tensor.shape.len() == 1 && tensor.name.to_ascii_lowercase().contains("bias")
}
