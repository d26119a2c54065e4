//! What a model's `run` does: calls of layers on buffers.

use std::ops::Range;

use fixgen_int8::Affine;

pub(super) enum Buffer {
    Input,
    Constant(Vec<i8>),
    /// Of so many bytes, in the arena unless it is the output.
    Computed(usize),
}

/// Some bytes of a buffer.
#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pub(super) buffer: usize,
    pub(super) range: Range<usize>,
}

/// A `static` of a type of `fixgen::int8`.
pub(super) struct Layer {
    /// The operator that it comes from.
    pub(super) title: String,
    pub(super) ty: &'static str,
    pub(super) value: String,
    /// Those of its arrays and tables.
    pub(super) bytes: usize,
    pub(super) multiplications: u64,
}

pub(super) enum Action {
    /// A layer's method, and its arguments after the buffers.
    Call {
        layer: usize,
        method: &'static str,
        rest: String,
    },
    Fill(i8),
}

pub(super) struct Step {
    pub(super) action: Action,
    pub(super) inputs: Vec<Place>,
    pub(super) output: Place,
}

pub(super) struct Program {
    pub(super) buffers: Vec<Buffer>,
    pub(super) layers: Vec<Layer>,
    pub(super) steps: Vec<Step>,
    /// The units of each LSTM's state.
    pub(super) states: Vec<usize>,
    /// The most inputs under a convolution's kernel.
    pub(super) max_depth: usize,
    pub(super) input: Port,
    pub(super) output: Port,
}

/// The model's input or its output.
#[derive(Clone)]
pub(super) struct Port {
    pub(super) buffer: usize,
    pub(super) name: String,
    pub(super) shape: Vec<usize>,
    pub(super) affine: Affine,
}
