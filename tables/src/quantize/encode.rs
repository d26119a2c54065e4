//! Rounds a tensor, and writes it as constants.

use std::iter;

use fixgen_definitions::Format;

use super::names;
use super::tensor::Tensor;
use crate::error::{Result, refuse};
use crate::format::FormatExt;
use crate::source::{Array, Elements, Source};
use crate::text;

/// The least scale of a row, as a share of its bias. The bias is stored as an `i32` in units of the
/// row's scale times the input's, so a row of tiny weights would make it overflow. With this floor it
/// fits for input scales above 2^-13.
const LEAST_SCALE_PER_BIAS: f64 = 1.0 / (1 << 18) as f64;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// `-127..=127` times a scale, as LiteRT's weights are.
    Bytes {
        per_tensor: bool,
    },
    Fixed(Format),
}

/// A tensor after rounding.
struct Rounded {
    /// What an element is, for docs and the report.
    meaning: String,
    array: Array,
    scales: Option<Array>,
    errors: Errors,
}

/// How far the elements are from the tensor's values.
#[derive(Default)]
struct Errors {
    worst: f64,
    squares: f64,
}

impl Errors {
    fn add(&mut self, rounded: f64, exact: f64) {
        let error = (rounded - exact).abs();
        (self.worst, self.squares) = (self.worst.max(error), self.squares + error * error);
    }
}

/// What a tensor is to its layer.
pub(super) enum Role {
    Bias,
    /// With the bias of each row, if the file has one.
    Weights(Vec<f64>),
}

impl Encoding {
    /// Adds the constants and a line of the report, and returns their size in bytes.
    pub(super) fn add_to(
        self,
        source: &mut Source,
        identifier: &str,
        tensor: &Tensor,
        role: &Role,
    ) -> Result<usize> {
        let Rounded { meaning, array, scales, errors } = match self {
            Self::Fixed(format) => to_fixed(tensor, format)?,
            Self::Bytes { per_tensor } => {
                if let Some(index) = tensor.values().position(|x| (x as f32).is_infinite()) {
                    refuse!("{}, which is too large for an f32 scale", tensor.describe(index));
                }
                match role {
                    Role::Bias => to_floats(tensor),
                    Role::Weights(bias) => to_bytes(tensor, per_tensor, bias),
                }
            }
        };
        let bytes = array.bytes() + scales.as_ref().map_or(0, Array::bytes);
        let (worst, rms) = (errors.worst, (errors.squares / tensor.len().max(1) as f64).sqrt());
        let summary = format!(
            "{} {:?} as {meaning}: {bytes} bytes, worst error {worst:.3e}, RMS {rms:.3e}",
            text::code_span(tensor.name),
            tensor.shape,
        );
        source.report.push(format!("{identifier}: {summary}"));
        source.literal(summary + ".", identifier, array)?;
        if let Some(scales) = scales {
            let docs = format!("A weight in `{identifier}` is its byte times its scale.");
            source.literal(docs, &names::scales(identifier), scales)?;
        }
        Ok(bytes)
    }
}

fn to_floats(tensor: &Tensor) -> Rounded {
    let (floats, mut errors): (Vec<f32>, _) =
        (tensor.values().map(|x| x as f32).collect(), Errors::default());
    floats.iter().zip(tensor.values()).for_each(|(&float, x)| errors.add(float.into(), x));
    let array = Array { elements: Elements::Floats(floats), row_length: None };
    Rounded { meaning: "f32, for `int8::quantize_bias`".to_owned(), array, scales: None, errors }
}

fn to_bytes(tensor: &Tensor, per_tensor: bool, bias: &[f64]) -> Rounded {
    // Any scale suits a row of zeros, but its bias is rounded at that scale, so it gets one like the
    // other rows'.
    let scale = |values: &mut dyn Iterator<Item = f64>, of_zeros: f32| match values
        .fold(0.0, |peak, x| x.abs().max(peak))
    {
        0.0 => of_zeros,
        peak => ((peak / 127.0) as f32).max(f32::MIN_POSITIVE),
    };
    let common = scale(&mut tensor.values(), 1.0 / 127.0);
    let least = bias.iter().map(|bias| (bias.abs() * LEAST_SCALE_PER_BIAS) as f32);
    let (length, scales, sharing) = match tensor.row_length() {
        Some(_) if per_tensor => (tensor.len(), vec![least.fold(common, f32::max)], "one scale"),
        Some(length) => {
            let (mut values, rows) =
                (tensor.values(), least.chain(iter::repeat(0.0)).take(tensor.shape[0]));
            let scales =
                rows.map(|least| scale(&mut values.by_ref().take(length), common).max(least));
            (length, scales.collect(), "a scale for each row")
        }
        None => (tensor.len(), vec![common], "one scale"),
    };
    let mut errors = Errors::default();
    let bytes = tensor.values().enumerate().map(|(index, x)| {
        let scale = f64::from(scales[index / length]);
        let steps = (x / scale).round();
        errors.add(steps * scale, x);
        steps as i8 as u8
    });
    let array = Array {
        elements: Elements::Integers { width: 1, bytes: bytes.collect() },
        row_length: tensor.row_length(),
    };
    let scales = Some(Array { elements: Elements::Floats(scales), row_length: None });
    Rounded { meaning: format!("i8 with {sharing}"), array, scales, errors }
}

/// A value just past the range, such as 1.0 in `Q1_15`, saturates.
fn to_fixed(tensor: &Tensor, format: Format) -> Result<Rounded> {
    let ((min, max), width) = (format.raw().limits(), format.raw().bytes() as usize);
    let (mut bytes, mut errors) = (Vec::with_capacity(tensor.len() * width), Errors::default());
    for (index, x) in tensor.values().enumerate() {
        let steps = match (x / format.step()).round_ties_even() as i128 {
            steps if (min..=max + 1).contains(&steps) => format.saturate(steps) as i64,
            _ => refuse!("{}, but {}", tensor.describe(index), format.too_narrow()),
        };
        errors.add(steps as f64 * format.step(), x);
        bytes.extend(&steps.to_le_bytes()[..width]);
    }
    let array =
        Array { elements: Elements::Integers { width, bytes }, row_length: tensor.row_length() };
    Ok(Rounded { meaning: format.to_string(), array, scales: None, errors })
}
