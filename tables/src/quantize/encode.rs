//! Rounds a tensor, and writes it as constants.

use std::fmt::{self, Debug, Write};
use std::iter;

use fixgen_definitions::Format;

use super::names;
use super::tensor::Tensor;
use crate::error::{Result, refuse};
use crate::format::FormatExt;
use crate::source::{self, Source};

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
    /// The numbers that the elements stand for.
    values: Vec<f64>,
}

impl Encoding {
    /// Adds the constants and a line of the report, and returns their size in bytes.
    pub(super) fn add_to(
        self,
        source: &mut Source,
        identifier: &str,
        tensor: &Tensor,
        bias: &[f64],
    ) -> Result<usize> {
        let Rounded { meaning, array, scales, values } = match self {
            Self::Fixed(format) => to_fixed(tensor, format)?,
            Self::Bytes { per_tensor } => {
                if let Some(index) = tensor.values.iter().position(|&x| (x as f32).is_infinite()) {
                    refuse!("{}, which is too large for an f32 scale", tensor.describe(index));
                }
                let is_bias =
                    tensor.shape.len() == 1 && tensor.name.to_ascii_lowercase().ends_with("bias");
                if is_bias { to_floats(tensor) } else { to_bytes(tensor, per_tensor, bias) }
            }
        };
        let bytes = array.bytes + scales.as_ref().map_or(0, |scales| scales.bytes);
        let errors = || values.iter().zip(&tensor.values).map(|(rounded, x)| (rounded - x).abs());
        let worst = errors().fold(0.0, f64::max);
        let squares = errors().fold(0.0, |sum, error| sum + error * error);
        let rms = (squares / values.len().max(1) as f64).sqrt();
        let summary = format!(
            "{} {:?} as {meaning}: {bytes} bytes, worst error {worst:.3e}, RMS {rms:.3e}",
            names::code_span(tensor.name),
            tensor.shape,
        );
        source.report.push(format!("{identifier}: {summary}"));
        source.literal(summary + ".", identifier, &array.ty, &array.literal)?;
        if let Some(Array { ty, literal, .. }) = scales {
            let docs = format!("A weight in `{identifier}` is its byte times its scale.");
            source.literal(docs, &names::scales(identifier), &ty, &literal)?;
        }
        Ok(bytes)
    }
}

fn to_floats(tensor: &Tensor) -> Rounded {
    let floats: Vec<f32> = tensor.values.iter().map(|&x| x as f32).collect();
    Rounded {
        meaning: "f32, for `int8::quantize_bias`".to_owned(),
        array: Array::new(&floats, "f32", 4, None),
        scales: None,
        values: floats.into_iter().map(f64::from).collect(),
    }
}

fn to_bytes(tensor: &Tensor, per_tensor: bool, bias: &[f64]) -> Rounded {
    // Any scale suits a row of zeros, but its bias is rounded at that scale, so it gets one like the
    // other rows'.
    let scale = |values: &[f64], of_zeros: f32| match values
        .iter()
        .fold(0.0, |peak, x| x.abs().max(peak))
    {
        0.0 => of_zeros,
        peak => ((peak / 127.0) as f32).max(f32::MIN_POSITIVE),
    };
    let common = scale(&tensor.values, 1.0 / 127.0);
    let (length, scales, sharing) = match tensor.row_length() {
        Some(length) if !per_tensor => {
            let least = bias.iter().map(|bias| (bias.abs() * LEAST_SCALE_PER_BIAS) as f32);
            let rows = tensor.values.chunks(length).zip(least.chain(iter::repeat(0.0)));
            let scales = rows.map(|(row, least)| scale(row, common).max(least));
            (length, scales.collect(), "a scale for each row")
        }
        _ => (tensor.values.len(), vec![common], "one scale"),
    };
    let (bytes, values): (Vec<i8>, Vec<f64>) = (tensor.values.iter().enumerate())
        .map(|(index, x)| {
            let scale = f64::from(scales[index / length]);
            let steps = (x / scale).round();
            (steps as i8, steps * scale)
        })
        .unzip();
    Rounded {
        meaning: format!("i8 with {sharing}"),
        array: Array::new(&bytes, "i8", 1, tensor.row_length()),
        scales: Some(Array::new(&scales, "f32", 4, None)),
        values,
    }
}

/// A value just past the range, such as 1.0 in `Q1_15`, saturates.
fn to_fixed(tensor: &Tensor, format: Format) -> Result<Rounded> {
    let (min, max) = format.raw().limits();
    let round = |(index, x): (usize, &f64)| match (x / format.step()).round_ties_even() as i128 {
        steps if (min..=max + 1).contains(&steps) => Ok(format.saturate(steps) as i64),
        _ => refuse!("{}, but {}", tensor.describe(index), format.too_narrow()),
    };
    let raw: Vec<i64> = tensor.values.iter().enumerate().map(round).collect::<Result<_>>()?;
    Ok(Rounded {
        meaning: format.to_string(),
        array: Array::new(
            &raw,
            &format.raw().to_string(),
            format.raw().bytes() as usize,
            tensor.row_length(),
        ),
        scales: None,
        values: raw.into_iter().map(|steps| steps as f64 * format.step()).collect(),
    })
}

/// The text of an array, or of an array of rows.
struct Array {
    ty: String,
    literal: String,
    bytes: usize,
}

impl Array {
    fn new(
        values: &[impl Debug],
        element: &str,
        element_bytes: usize,
        row_length: Option<usize>,
    ) -> Self {
        let mut literal = String::new();
        Self::write(&mut literal, values, row_length).expect("a String takes any text");
        let ty = match row_length {
            Some(length) => format!("[[{element}; {length}]; {}]", values.len() / length),
            None => format!("[{element}; {}]", values.len()),
        };
        Self { ty, literal, bytes: values.len() * element_bytes }
    }

    fn write(out: &mut String, values: &[impl Debug], row_length: Option<usize>) -> fmt::Result {
        let Some(length) = row_length else {
            // Unlike `Display`, `Debug` writes a float as a float literal.
            return source::array(out, values.iter().map(|value| format!("{value:?}")));
        };
        for (index, row) in values.chunks(length).enumerate() {
            out.write_str(if index == 0 { "[" } else { ", " })?;
            Self::write(out, row, None)?;
        }
        out.write_char(']')
    }
}
