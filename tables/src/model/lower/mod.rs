//! Turns each operator into layers, after checking all that they rely on.

mod elementwise;
mod movement;
mod recurrent;
mod state;
mod weighted;
mod weights;

use self::state::Lowering;
use super::graph::{Graph, Operator};
use super::program::Program;
use crate::error::{Error, Result, refuse};

type Rule = fn(&mut Lowering<'_>, &Operator<'_>) -> Result<()>;

fn rule(name: &str) -> Option<Rule> {
    Some(match name {
        "CONV_2D" => weighted::conv,
        "DEPTHWISE_CONV_2D" => weighted::depthwise,
        "FULLY_CONNECTED" => weighted::fully_connected,
        "BATCH_MATMUL" => weighted::batch_mat_mul,
        "AVERAGE_POOL_2D" | "MAX_POOL_2D" => weighted::pool,
        "UNIDIRECTIONAL_SEQUENCE_LSTM" => recurrent::lstm,
        "MEAN" => elementwise::mean,
        "SOFTMAX" => elementwise::softmax,
        "ADD" | "SUB" | "MUL" | "SQUARED_DIFFERENCE" | "PRELU" | "DIV" | "MAXIMUM" | "MINIMUM" => {
            elementwise::binary
        }
        "QUANTIZE" | "DEQUANTIZE" | "LOGISTIC" | "TANH" | "RSQRT" | "RELU" | "RELU6"
        | "RELU_N1_TO_1" | "RELU_0_TO_1" | "LEAKY_RELU" | "SQUARE" | "NEG" | "ABS" | "SQRT"
        | "EXP" | "LOG" | "SIN" | "COS" | "ELU" => elementwise::unary,
        "RESHAPE" | "SQUEEZE" | "EXPAND_DIMS" => movement::reshape,
        "TRANSPOSE" => movement::transpose,
        "CONCATENATION" => movement::concatenate,
        "PAD" | "PADV2" => movement::pad,
        "STRIDED_SLICE" => movement::strided_slice,
        _ => return None,
    })
}

const UNKNOWN: &str = "fixgen has no such layer; rebuild the model from those in docs/models.md, or cut it before this operator";

pub(super) fn lower(graph: &Graph<'_>) -> Result<Program> {
    let blame = |operator: &Operator<'_>, cause: &dyn std::fmt::Display| {
        Error::new(format_args!("{operator}: {cause}"))
    };
    let rules = graph
        .operators
        .iter()
        .map(|operator| rule(&operator.name).ok_or_else(|| blame(operator, &UNKNOWN)));
    let rules: Vec<Rule> = rules.collect::<Result<_>>()?;
    let (1, 1) = (graph.inputs.len(), graph.outputs.len()) else {
        refuse!(
            "it has {} inputs and {} outputs; give it one of each, by slicing the input and concatenating the outputs",
            graph.inputs.len(),
            graph.outputs.len()
        );
    };

    // A model may take and give floats, by quantising first and dequantising last. That is left to the caller.
    let (mut input, mut output) =
        (graph.tensor(graph.inputs.get(0))?, graph.tensor(graph.outputs.get(0))?);
    let first = graph.operators.iter().position(|operator| {
        input.kind == "float32" && operator.name == "QUANTIZE" && operator.inputs == [input.index]
    });
    if let Some(&index) = first.and_then(|first| graph.operators[first].outputs.first()) {
        input = graph.tensor(index)?;
    }
    let last = graph
        .operators
        .last()
        .filter(|operator| operator.name == "DEQUANTIZE" && operator.outputs == [output.index]);
    if let Some(&index) = last.and_then(|last| last.inputs.first()) {
        output = graph.tensor(index)?;
    }

    let mut lowering = Lowering::new(graph, &input)?;
    for (index, (operator, rule)) in graph.operators.iter().zip(rules).enumerate() {
        if Some(index) != first {
            lowering
                .begin(operator)
                .and_then(|()| rule(&mut lowering, operator))
                .map_err(|cause| blame(operator, &cause))?;
        }
    }
    lowering.finish(&output)
}
