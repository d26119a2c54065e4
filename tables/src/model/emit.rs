//! Writes a program as Rust, and reports its cost.

use std::fmt::Write;

use super::graph::MAX_BYTES;
use super::literal;
use super::plan::Plan;
use super::program::{Action, Buffer, Place, Port, Program, Step};
use crate::error::{Result, refuse};
use crate::source::Source;
use crate::text::code_span;

pub(super) fn emit(program: &Program, source: &mut Source) -> Result<()> {
    let plan = Plan::new(program);
    if plan.size > 4 * MAX_BYTES {
        refuse!("its buffers need over {} MiB at once; use a smaller model", (4 * MAX_BYTES) >> 20);
    }
    source.item("", "int8", "", "use ::fixgen::int8;".into())?;
    port(source, "INPUT", &program.input)?;
    port(source, "OUTPUT", &program.output)?;
    model(source, program, &plan)?;

    let (mut multiplications, mut flash) = (0u64, 0);
    for (index, layer) in program.layers.iter().enumerate() {
        let (name, summary) = (
            format!("LAYER_{index}"),
            format!(
                "{}, {} multiplications, {} bytes",
                layer.title, layer.multiplications, layer.bytes
            ),
        );
        source.report.push(format!("{name}: {summary}"));
        source.item(
            &(summary + "."),
            &name,
            "",
            format!("static {name}: int8::{} = {};", layer.ty, layer.value),
        )?;
        (multiplications, flash) =
            (multiplications.saturating_add(layer.multiplications), flash + layer.bytes);
    }
    for (index, buffer) in program.buffers.iter().enumerate() {
        if let Buffer::Constant(bytes) = buffer {
            let name = format!("CONSTANT_{index}");
            source.item(
                "",
                &name,
                "",
                format!("static {name}: [i8; {}] = {};", bytes.len(), literal::array(bytes)),
            )?;
            flash += bytes.len();
        }
    }
    // On a Cortex-M4, a convolution gathers four places in 16 bits.
    let scratch = (8 * program.max_depth.next_multiple_of(4)).max(16 * max_units(program));
    let ram = plan.size + scratch + 3 * program.states.iter().sum::<usize>();
    source.report.push(format!(
        "in all: {multiplications} multiplications; {flash} bytes of flash, besides the layers' code; {ram} bytes of RAM on a Cortex-M4, besides the input, the output and the stack"
    ));
    Ok(())
}

fn max_units(program: &Program) -> usize {
    program.states.iter().copied().max().unwrap_or(0)
}

fn port(source: &mut Source, name: &str, port: &Port) -> Result<()> {
    let (length, noun) = (port.shape.iter().product::<usize>(), name.to_lowercase());
    let docs = format!(
        "The bytes of the {noun}, {}. Its shape is `{:?}`, and the last axis changes fastest.",
        code_span(&port.name),
        port.shape
    );
    source.constant(docs, &format!("{name}_LEN"), "usize", length)?;
    let (scale, zero_point) = (port.affine.scale(), port.affine.zero_point());
    let code =
        format!("pub const {name}: int8::Affine = int8::Affine::new({scale:?}, {zero_point});");
    source.item(&format!("What the {noun}'s bytes mean."), name, ", clippy::approx_constant", code)
}

fn model(source: &mut Source, program: &Program, plan: &Plan) -> Result<()> {
    let needs = [("Conv2d", program.max_depth), ("Lstm", max_units(program))];
    let needs: Vec<String> = needs
        .iter()
        .filter(|need| need.1 > 0)
        .map(|(ty, size)| format!("int8::{ty}::scratch_len({size})"))
        .collect();
    let scratch = match &needs[..] {
        [] => "0".into(),
        [only] => only.clone(),
        both => format!(
            "{{\n    let [a, b] = [{}];\n    if a > b {{ a }} else {{ b }}\n}}",
            both.join(", ")
        ),
    };
    source.item("", "SCRATCH_LEN", "", format!("const SCRATCH_LEN: usize = {scratch};"))?;

    let (mut fields, mut values, mut resets) = (String::new(), String::new(), String::new());
    for (index, units) in program.states.iter().enumerate() {
        _ = writeln!(fields, "    state_{index}: int8::LstmState<{units}>,");
        _ = write!(values, ", state_{index}: int8::LstmState::new()");
        _ = write!(resets, "\n        self.state_{index} = int8::LstmState::new();");
    }
    resets += if resets.is_empty() { "" } else { "\n    " };
    let (size, steps) = (
        plan.size,
        program.steps.iter().map(|step| statement(program, plan, step)).collect::<String>(),
    );
    let code = format!(
        "#[derive(Clone)]\npub struct Model {{\n    arena: [i8; {size}],\n    scratch: [i32; SCRATCH_LEN],\n{fields}}}"
    );
    source.item(
        "The network's buffers and state. On a small chip, keep it in a `static`.",
        "Model",
        "",
        code,
    )?;
    let code = format!(
        "impl Model {{
    /// A network that has seen no input.
    pub const fn new() -> Self {{
        Self {{ arena: [0; {size}], scratch: [0; SCRATCH_LEN]{values} }}
    }}

    /// Clears the recurrent state, which otherwise carries from one run to the next.
    pub fn reset(&mut self) {{{resets}}}

    /// Runs the network.
    pub fn run(&mut self, input: &[i8; INPUT_LEN], output: &mut [i8; OUTPUT_LEN]) {{
{steps}    }}
}}"
    );
    source.item("", "impl Model", ", unused_variables, clippy::single_range_in_vec_init", code)?;
    source.item(
        "",
        "impl Default",
        "",
        "impl Default for Model {\n    fn default() -> Self {\n        Self::new()\n    }\n}"
            .into(),
    )
}

fn statement(program: &Program, plan: &Plan, step: &Step) -> String {
    let in_arena = |place: &Place| {
        plan.offsets[place.buffer]
            .map(|offset| format!("{}..{}", offset + place.range.start, offset + place.range.end))
    };
    let outside = |place: &Place, borrow: &str| {
        let (name, length) = match &program.buffers[place.buffer] {
            Buffer::Input => ("input".into(), program.input.shape.iter().product()),
            Buffer::Constant(bytes) => (format!("CONSTANT_{}", place.buffer), bytes.len()),
            Buffer::Computed(length) => ("output".into(), *length),
        };
        match place.range.len() == length {
            true if name.starts_with("CONSTANT") => format!("&{name}"),
            true => name,
            false => format!("{borrow}{name}[{:?}]", place.range),
        }
    };
    let (mut names, mut ranges) = (Vec::new(), Vec::new());
    let mut arguments: Vec<String> = (step.inputs.iter().zip(["a", "b"]))
        .map(|(place, name)| match (in_arena(place), in_arena(&step.output)) {
            (None, _) => outside(place, "&"),
            (Some(range), None) => format!("&self.arena[{range}]"),
            (Some(range), Some(_)) => {
                names.push(name);
                ranges.push(range);
                name.into()
            }
        })
        .collect();
    let mut text = String::new();
    arguments.push(match in_arena(&step.output) {
        None => outside(&step.output, "&mut "),
        Some(range) if names.is_empty() => format!("&mut self.arena[{range}]"),
        Some(range) => {
            text = format!(
                "        let ([{}], out) = int8::split(&mut self.arena, [{}], {range});\n",
                names.join(", "),
                ranges.join(", ")
            );
            "out".into()
        }
    });
    text + &match &step.action {
        Action::Call { layer, method, rest } => {
            format!("        LAYER_{layer}.{method}({}{rest});\n", arguments.join(", "))
        }
        Action::Fill(byte) => {
            format!("        {}.fill({byte});\n", arguments[0].trim_start_matches("&mut "))
        }
    }
}
