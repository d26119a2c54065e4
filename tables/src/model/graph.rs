//! The operators and the tensors of a `.tflite` file.

use std::collections::HashSet;
use std::fmt::{self, Display};

use fixgen_int8::Affine;
use flatbuffers::{Follow, Vector, Verifiable};

use super::flat::{Table, Tables, damaged, nth};
use super::schema::{operator_name, type_name};
use crate::error::{Error, Result, quote, refuse};

/// The largest file that is read. Its constants, and each of its tensors, have the same limit.
pub(super) const MAX_BYTES: usize = 64 << 20;
const MAX_OPERATORS: usize = 10_000;
/// Of one operator.
const MAX_INPUTS: usize = 1024;
const MAX_AXES: usize = 6;

/// The way out for a tensor of another type.
pub(super) const CONVERT: &str = "convert the model with full integer quantisation: a `representative_dataset`, \
    `TFLITE_BUILTINS_INT8`, and `tf.int8` as the input's and the output's type";

pub(super) struct Graph<'a> {
    bytes: &'a [u8],
    tensors: Tables<'a>,
    buffers: Tables<'a>,
    /// Those that the output depends on, in order.
    pub(super) operators: Vec<Operator<'a>>,
    pub(super) inputs: Vector<'a, i32>,
    pub(super) outputs: Vector<'a, i32>,
}

pub(super) struct Operator<'a> {
    number: usize,
    /// As the schema has it, or a description of an operator that is not there.
    pub(super) name: String,
    /// An absent one is −1.
    pub(super) inputs: Vec<i32>,
    pub(super) outputs: Vec<i32>,
    options: Option<Table<'a>>,
}

#[derive(Clone)]
pub(super) struct Tensor<'a> {
    pub(super) index: i32,
    pub(super) name: String,
    pub(super) shape: Vec<usize>,
    pub(super) kind: &'static str,
    /// Empty unless it is a constant.
    pub(super) data: &'a [u8],
    pub(super) is_variable: bool,
    pub(super) scales: Vector<'a, f32>,
    pub(super) zero_points: Vector<'a, i64>,
    /// The axis that has a scale for each index.
    pub(super) channel_axis: i32,
}

impl<'a> Graph<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self> {
        match bytes.get(4..8) {
            Some(b"TFL3") => {}
            None => return Err(damaged("it ends inside its header")),
            _ => refuse!(
                "it is not a .tflite file; convert the model with TensorFlow Lite's converter"
            ),
        }
        let model = Table::root(bytes)?;
        let main = nth(model.vector(2, "graphs")?, 0, "a graph")?;
        let (codes, operators): (Tables<'_>, Tables<'_>) =
            (model.vector(1, "operator codes")?, main.vector(3, "operators")?);
        if operators.len() > MAX_OPERATORS {
            refuse!(
                "it has over {MAX_OPERATORS} operators; use a smaller model, or do not unroll its loops"
            );
        }
        let read = |(number, table)| Operator::read(number, table, codes);
        let mut graph = Self {
            bytes,
            tensors: main.vector(0, "tensors")?,
            buffers: model.vector(4, "buffers")?,
            operators: operators.iter().enumerate().map(read).collect::<Result<_>>()?,
            inputs: main.vector(1, "inputs")?,
            outputs: main.vector(2, "outputs")?,
        };
        graph.drop_unused();
        Ok(graph)
    }

    /// A reshape takes its shape from its output, so the operators that compute one go too.
    fn drop_unused(&mut self) {
        let mut needed: HashSet<i32> = self.outputs.iter().take(MAX_INPUTS).collect();
        self.operators.reverse();
        self.operators.retain(|operator| {
            // One without outputs has an effect that we cannot know.
            let is_needed = operator.outputs.is_empty()
                || operator.outputs.iter().any(|output| needed.contains(output));
            let count = if operator.name == "RESHAPE" { 1 } else { usize::MAX };
            needed.extend(operator.inputs.iter().take(if is_needed { count } else { 0 }));
            is_needed
        });
        self.operators.reverse();
    }

    pub(super) fn tensor(&self, index: i32) -> Result<Tensor<'a>> {
        let table = nth(self.tensors, index, "a tensor")?;
        let name = table.text(3, "tensor's name")?;
        let blame = |cause: Error| Error::new(format_args!("tensor {}: {cause}", quote(&name)));
        self.tensor_in(table, index, name.clone()).map_err(blame)
    }

    fn tensor_in(&self, table: Table<'a>, index: i32, name: String) -> Result<Tensor<'a>> {
        let (shape, signature) =
            (table.vector::<i32>(0, "shape")?, table.vector::<i32>(7, "shape")?);
        if shape.len().max(signature.len()) > MAX_AXES {
            refuse!("it has over {MAX_AXES} axes; reshape it to fewer");
        } else if shape.iter().any(|length| length < 0)
            || signature.iter().skip(1).any(|length| length < 0)
        {
            refuse!(
                "its shape is dynamic; give the model's input a fixed shape and `batch_size=1`, and convert it again"
            );
        } else if table.table(6, "sparsity")?.is_some() {
            refuse!("it is sparse; convert the model without `EXPERIMENTAL_SPARSITY`");
        }
        let shape: Vec<usize> = shape.iter().map(|length| length as usize).collect();
        if !(1..=MAX_BYTES)
            .contains(&shape.iter().fold(1, |size: usize, &length| size.saturating_mul(length)))
        {
            refuse!(
                "its shape {shape:?} must have from 1 to {MAX_BYTES} elements; change the model's sizes"
            );
        }
        let (mut scales, mut zero_points, mut channel_axis) = Default::default();
        if let Some(table) = table.table(4, "quantisation")? {
            (scales, zero_points) = (table.vector(2, "scales")?, table.vector(3, "zero points")?);
            channel_axis = table.get::<i32>(6, "axis")?.unwrap_or(0);
        }
        Ok(Tensor {
            index,
            name,
            shape,
            kind: type_name(table.get::<i8>(1, "type")?.unwrap_or(0)),
            data: self.data(table.get::<u32>(2, "buffer")?.unwrap_or(0))?,
            is_variable: table.get::<u8>(5, "flag")?.is_some_and(|flag| flag != 0),
            scales,
            zero_points,
            channel_axis,
        })
    }

    /// The converter may put a buffer after the FlatBuffer, and give its offset.
    fn data(&self, buffer: u32) -> Result<&'a [u8]> {
        let table = nth(self.buffers, buffer, "a buffer")?;
        match (table.get::<u64>(1, "data")?, table.get::<u64>(2, "data")?) {
            (Some(offset @ 2..), Some(size)) => {
                let data =
                    || self.bytes.get(offset.try_into().ok()?..)?.get(..size.try_into().ok()?);
                data().ok_or_else(|| damaged("the offset of its data is out of bounds"))
            }
            _ => Ok(table.vector::<u8>(0, "data")?.bytes()),
        }
    }
}

impl<'a> Operator<'a> {
    fn read(number: usize, table: Table<'a>, codes: Tables<'a>) -> Result<Self> {
        let entry =
            nth(codes, table.get::<u32>(0, "operator code")?.unwrap_or(0), "an operator code")?;
        // Old files have only the first of the two, which ends at 127.
        let code = i32::from(entry.get::<i8>(0, "operator code")?.unwrap_or(0))
            .max(entry.get::<i32>(3, "operator code")?.unwrap_or(0));
        let name = match operator_name(code) {
            Some("CUSTOM") => format!("custom {}", quote(&entry.text(1, "operator's name")?)),
            Some(name) => name.into(),
            None => format!("with the code {code}"),
        };
        let (inputs, outputs) = (
            table.vector::<i32>(1, "operator's inputs")?,
            table.vector::<i32>(2, "operator's outputs")?,
        );
        if inputs.len().max(outputs.len()) > MAX_INPUTS {
            refuse!("operator {number} ({name}) has over {MAX_INPUTS} tensors; split it");
        }
        Ok(Self {
            number,
            name,
            inputs: inputs.iter().collect(),
            outputs: outputs.iter().collect(),
            options: table.table(4, "options")?,
        })
    }

    /// The option with this `number` in the schema, unless it has its default.
    pub(super) fn option<T: Follow<'a, Inner = T> + Verifiable + 'a>(
        &self,
        number: u16,
    ) -> Result<Option<T>> {
        self.options.map_or(Ok(None), |options| options.get::<T>(number, "options"))
    }

    pub(super) fn flag(&self, number: u16) -> Result<bool> {
        Ok(self.option::<u8>(number)?.is_some_and(|flag| flag != 0))
    }

    pub(super) fn has_input(&self, number: usize) -> bool {
        self.inputs.get(number).is_some_and(|&index| index >= 0)
    }
}

impl Display for Operator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "operator {} ({})", self.number, self.name)
    }
}

impl Tensor<'_> {
    pub(super) fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub(super) fn expect(&self, kind: &str) -> Result<()> {
        if self.kind != kind {
            refuse!("{self} is {}, and not {kind}; {CONVERT}", self.kind);
        }
        Ok(())
    }

    /// What its bytes mean.
    pub(super) fn affine(&self) -> Result<Affine> {
        self.expect("int8")?;
        match (self.scales.len(), self.zero_points.iter().next().map(i8::try_from)) {
            (1, Some(Ok(zero_point))) => Ok(Affine::new(self.scale(0)?, zero_point)),
            _ => refuse!("{self} needs one scale, and a zero point that fits a byte; {CONVERT}"),
        }
    }

    /// That of a `channel`, or the one for all.
    pub(super) fn scale(&self, channel: usize) -> Result<f32> {
        let index = if self.scales.len() == 1 { 0 } else { channel };
        match (index < self.scales.len()).then(|| self.scales.get(index)) {
            Some(scale) if scale > 0.0 && scale.is_finite() => Ok(scale),
            _ => refuse!("{self} lacks a positive scale; {CONVERT}"),
        }
    }

    /// The elements of a constant of this `kind`, as `N` bytes each.
    pub(super) fn constant<const N: usize, T>(
        &self,
        kind: &str,
        from_bytes: fn([u8; N]) -> T,
    ) -> Result<Vec<T>> {
        self.expect(kind)?;
        if self.data.is_empty() {
            refuse!(
                "{self} must be a constant; give the model fixed weights and shapes, and convert it again"
            );
        } else if self.data.len() != N * self.size() {
            return Err(damaged(&format!(
                "{self} has {} bytes for the shape {:?}",
                self.data.len(),
                self.shape
            )));
        }
        Ok(self.data.as_chunks().0.iter().map(|&bytes| from_bytes(bytes)).collect())
    }

    pub(super) fn bytes(&self) -> Result<Vec<i8>> {
        self.constant("int8", i8::from_le_bytes)
    }

    /// The elements of a short constant, such as axes or indices.
    pub(super) fn integers(&self) -> Result<Vec<i64>> {
        match self.kind {
            _ if self.size() > 2 * MAX_AXES => Err(damaged(&format!("{self} is too long"))),
            "int64" => self.constant("int64", i64::from_le_bytes),
            _ => self.constant("int32", |bytes| i32::from_le_bytes(bytes).into()),
        }
    }
}

impl Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tensor {}", quote(&self.name))
    }
}
