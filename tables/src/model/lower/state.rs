//! The program so far, and where each tensor is in it.

use std::collections::HashMap;
use std::fmt::Display;

use fixgen_int8::Affine;

use crate::error::{Error, Result, refuse};
use crate::model::flat::damaged;
use crate::model::graph::MAX_BYTES;
use crate::model::graph::{CONVERT, Graph, Operator, Tensor};
use crate::model::literal::{array, call, slice};
use crate::model::program::{Action, Buffer, Layer, Place, Port, Program, Step};

const MAX_STEPS: usize = 100_000;

/// The results of a function for −128 to 127.
pub(super) type Results<T> = Box<[T; 256]>;

pub(super) fn all_bytes() -> Results<i8> {
    Box::new(std::array::from_fn(|index| (index as u8 ^ 128) as i8))
}

/// A tensor. A function of a buffer's bytes is kept as its results, so that a chain of such is one table.
#[derive(Clone)]
pub(super) enum Value {
    Bytes(Place, Results<i8>),
    Floats(Place, Results<f32>),
}

pub(super) struct Lowering<'a> {
    graph: &'a Graph<'a>,
    pub(super) program: Program,
    values: HashMap<i32, Value>,
    /// Of the operator at hand.
    title: String,
    constant_bytes: usize,
}

/// The error for tensors whose shapes do not suit their operator.
pub(super) fn misshapen() -> Error {
    damaged("the shapes of its tensors do not suit it")
}

pub(super) fn ensure_shapes(suit: bool) -> Result<()> {
    if suit { Ok(()) } else { Err(misshapen()) }
}

impl<'a> Lowering<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, input: &Tensor<'_>) -> Result<Self> {
        let port = Port {
            buffer: 0,
            name: input.name.clone(),
            shape: input.shape.clone(),
            affine: input.affine()?,
        };
        let value = Value::Bytes(Place { buffer: 0, range: 0..input.size() }, all_bytes());
        let (layers, steps, states) = Default::default();
        let program = Program {
            buffers: vec![Buffer::Input],
            layers,
            steps,
            states,
            max_depth: 0,
            input: port.clone(),
            output: port,
        };
        Ok(Self {
            graph,
            program,
            values: HashMap::from([(input.index, value)]),
            title: String::new(),
            constant_bytes: 0,
        })
    }

    pub(super) fn begin(&mut self, operator: &Operator<'_>) -> Result<()> {
        self.title = format!("{} to `{:?}`", operator.name, self.output(operator)?.shape);
        Ok(())
    }

    pub(super) fn finish(mut self, output: &Tensor<'_>) -> Result<Program> {
        let (affine, mut place) = (output.affine()?, self.place(output)?);
        if !matches!(self.program.buffers[place.buffer], Buffer::Computed(_)) {
            self.title = "a copy".into();
            place = self.transposed(place.clone(), &[place.range.len()], &[0])?;
        }
        self.program.output = Port {
            buffer: place.buffer,
            name: output.name.clone(),
            shape: output.shape.clone(),
            affine,
        };
        Ok(self.program)
    }

    pub(super) fn input(&self, operator: &Operator<'_>, number: usize) -> Result<Tensor<'a>> {
        self.graph.tensor(operator.inputs.get(number).copied().unwrap_or(-1))
    }

    pub(super) fn output(&self, operator: &Operator<'_>) -> Result<Tensor<'a>> {
        self.graph.tensor(operator.outputs.first().copied().unwrap_or(-1))
    }

    pub(super) fn value(&mut self, tensor: &Tensor<'_>) -> Result<Value> {
        if !self.values.contains_key(&tensor.index) {
            tensor.expect("int8")?;
            if tensor.data.is_empty() {
                refuse!("nothing computes {tensor}; {CONVERT}");
            }
            self.spend(tensor.size())?;
            let place = self.add_buffer(Buffer::Constant(tensor.bytes()?), tensor.size());
            self.define(tensor, place);
        }
        Ok(self.values[&tensor.index].clone())
    }

    pub(super) fn set(&mut self, tensor: &Tensor<'_>, value: Value) -> Result<()> {
        let (Value::Bytes(place, _) | Value::Floats(place, _)) = &value;
        ensure_shapes(place.range.len() == tensor.size())?;
        tensor.expect(if matches!(value, Value::Bytes(..)) { "int8" } else { "float32" })?;
        self.values.insert(tensor.index, value);
        Ok(())
    }

    /// Says that a `place` holds the `tensor`.
    pub(super) fn define(&mut self, tensor: &Tensor<'_>, place: Place) {
        self.values.insert(tensor.index, Value::Bytes(place, all_bytes()));
    }

    /// The bytes of a `tensor`, after the table that is still to be applied to them.
    pub(super) fn place(&mut self, tensor: &Tensor<'_>) -> Result<Place> {
        tensor.expect("int8")?;
        let Value::Bytes(mut place, results) = self.value(tensor)? else { return Err(misshapen()) };
        if results != all_bytes() {
            let title =
                std::mem::replace(&mut self.title, format!("a table for `{:?}`", tensor.shape));
            let layer = self.layer(
                "Activation",
                call("Activation::from_results", &[&array(&results[..])]),
                256,
                0,
            )?;
            let output = self.buffer(tensor.size());
            self.step(
                Action::Call { layer, method: "apply_to", rest: String::new() },
                vec![place],
                output.clone(),
            )?;
            self.define(tensor, output.clone());
            (place, self.title) = (output, title);
        }
        Ok(place)
    }

    fn add_buffer(&mut self, buffer: Buffer, size: usize) -> Place {
        self.program.buffers.push(buffer);
        Place { buffer: self.program.buffers.len() - 1, range: 0..size }
    }

    pub(super) fn buffer(&mut self, size: usize) -> Place {
        self.add_buffer(Buffer::Computed(size), size)
    }

    /// Counts constants against their limit. Many operators may share one in the file.
    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.constant_bytes += bytes;
        if self.constant_bytes > MAX_BYTES {
            refuse!("the constants come to over {} MiB; use a smaller model", MAX_BYTES >> 20);
        }
        Ok(())
    }

    pub(super) fn layer(
        &mut self,
        ty: &'static str,
        value: String,
        bytes: usize,
        multiplications: u64,
    ) -> Result<usize> {
        self.spend(bytes)?;
        self.program.layers.push(Layer {
            title: self.title.clone(),
            ty,
            value,
            bytes,
            multiplications,
        });
        Ok(self.program.layers.len() - 1)
    }

    pub(super) fn step(&mut self, action: Action, inputs: Vec<Place>, output: Place) -> Result<()> {
        if self.program.steps.len() == MAX_STEPS {
            refuse!("the model takes over {MAX_STEPS} layers; use a smaller one");
        }
        self.program.steps.push(Step { action, inputs, output });
        Ok(())
    }

    /// Applies a `layer` to the `inputs`, and gives its result of this `size`.
    pub(super) fn apply(
        &mut self,
        layer: usize,
        inputs: Vec<Place>,
        size: usize,
        rest: &str,
    ) -> Result<Place> {
        let output = self.buffer(size);
        self.step(
            Action::Call { layer, method: "apply", rest: rest.into() },
            inputs,
            output.clone(),
        )?;
        Ok(output)
    }

    /// Calls a constructor of `Rearrange`, and applies the layer.
    pub(super) fn rearrange(
        &mut self,
        constructor: &str,
        arguments: &[&dyn Display],
        input: Place,
        output: &Place,
    ) -> Result<()> {
        let layer =
            self.layer("Rearrange", call(&format!("Rearrange::{constructor}"), arguments), 0, 0)?;
        self.step(
            Action::Call { layer, method: "apply", rest: String::new() },
            vec![input],
            output.clone(),
        )
    }

    pub(super) fn transposed(
        &mut self,
        input: Place,
        shape: &[usize],
        order: &[usize],
    ) -> Result<Place> {
        let output = self.buffer(input.range.len());
        self.rearrange("transpose", &[&slice(shape), &slice(order)], input, &output)?;
        Ok(output)
    }
}

/// The limits of the fused activation that is this option of the `operator`.
pub(super) fn fused_limits(operator: &Operator<'_>, option: u16) -> Result<[f32; 2]> {
    Ok(match operator.option::<i8>(option)?.unwrap_or(0) {
        0 => [f32::NEG_INFINITY, f32::INFINITY],
        1 => [0.0, f32::INFINITY],
        2 => [-1.0, 1.0],
        3 => [0.0, 6.0],
        _ => refuse!("its fused activation is no ReLU; make that a layer of its own"),
    })
}

/// An `int8::Output` with these `limits`.
pub(super) fn output_literal(affine: Affine, limits: [f32; 2]) -> String {
    let plain = call("Output::new", &[&affine.zero_point()]);
    match limits.map(|limit| affine.quantize(limit)) {
        [i8::MIN, i8::MAX] => plain,
        [min, max] => format!("{plain}.clamp({min}, {max})"),
    }
}

/// The shape that two are broadcast to.
pub(super) fn broadcast(a: &[usize], b: &[usize]) -> Result<Vec<usize>> {
    let length =
        |shape: &[usize], back: usize| shape.len().checked_sub(back).map_or(1, |axis| shape[axis]);
    let lengths =
        (1..=a.len().max(b.len())).rev().map(|back| match (length(a, back), length(b, back)) {
            (1, length) | (length, 1) => Ok(length),
            (a, b) => ensure_shapes(a == b).map(|()| a),
        });
    lengths.collect()
}

/// An axis of a `shape`, which counts from the end if it is negative.
pub(super) fn axis_of(shape: &[usize], axis: i64) -> Result<usize> {
    let axis = if axis < 0 { axis + shape.len() as i64 } else { axis };
    usize::try_from(axis).ok().filter(|&axis| axis < shape.len()).ok_or_else(misshapen)
}

/// The elements of a `shape`, or more than any tensor has.
pub(super) fn size_of(shape: &[usize]) -> usize {
    shape.iter().fold(1, |size, &length| size.saturating_mul(length))
}
