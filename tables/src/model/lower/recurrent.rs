//! The LSTM.

use fixgen_int8::Multiplier;

use super::state::{Lowering, ensure_shapes, misshapen};
use super::weights::Weights;
use crate::error::{Result, refuse};
use crate::model::graph::Operator;
use crate::model::literal::{array, call, multiplier};
use crate::model::program::{Action, Place};

/// The inputs that start the weights of the four gates, and the two states.
const INPUT_WEIGHTS: usize = 1;
const RECURRENT_WEIGHTS: usize = 5;
const BIASES: usize = 12;
const HIDDEN: usize = 18;
const CELL: usize = 19;
/// The schema's code of the activation.
const TANH: i8 = 4;
/// The step of a gate's sum.
const GATE_SCALE: f32 = 1.0 / 4096.0;

pub(super) fn lstm(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let is_plain = (0..24).all(|number| {
        operator.has_input(number) == matches!(number, 0..=8 | 12..=15 | HIDDEN | CELL)
    });
    if !is_plain || operator.option::<i8>(0)? != Some(TANH) || operator.flag(5)? {
        refuse!(
            "it needs four gates and tanh, and no peepholes, projection or layer normalisation; use Keras's plain `LSTM`"
        );
    }
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let (hidden, cell) = (lowering.input(operator, HIDDEN)?, lowering.input(operator, CELL)?);
    let (&[first, second, depth], &[.., units]) = (&input.shape[..], &output.shape[..]) else {
        return Err(misshapen());
    };
    let is_time_major = operator.flag(3)?;
    let [batch, time] = if is_time_major { [second, first] } else { [first, second] };
    ensure_shapes(
        output.shape == [first, second, units]
            && [hidden.size(), cell.size()] == [batch * units; 2],
    )?;
    cell.expect("int16")?;
    let (from, to, cell_scale) = (input.affine()?, hidden.affine()?, cell.scale(0)?);
    let cell_frac_bits = -libm::round(libm::log2(cell_scale.into())) as i32;
    if !(0..=30).contains(&cell_frac_bits) {
        refuse!(
            "the scale of {cell} must be from 2^-30 to 1; convert the model with a `representative_dataset` of real inputs"
        );
    }
    if !(hidden.is_variable && cell.is_variable) {
        refuse!("its state comes from another layer; use Keras's `LSTM` without `initial_state`");
    }

    let (mut arguments, mut bytes) = (Vec::new(), 0);
    for (start, affine, depth) in [(INPUT_WEIGHTS, from, depth), (RECURRENT_WEIGHTS, to, units)] {
        let mut weights = Weights::default();
        for gate in 0..4 {
            let (tensor, bias) =
                (lowering.input(operator, start + gate)?, lowering.input(operator, BIASES + gate)?);
            ensure_shapes(tensor.shape == [units, depth])?;
            weights.append(Weights::read(
                &tensor,
                0,
                (start == INPUT_WEIGHTS).then_some(bias),
                [affine.scale(), GATE_SCALE],
            )?);
        }
        let pair =
            format!("\n{},\n{},", weights.filters(affine), weights.rescale("int8::Output::new(0)"));
        arguments.push(format!("({}\n)", pair.replace('\n', "\n    ")));
        bytes += weights.packed_size();
    }
    let factors = [cell_scale, to.scale()]
        .map(|scale| multiplier(Multiplier::from_f64(1.0 / f64::from(1 << 30) / f64::from(scale))));
    let mut value =
        call("Lstm::new", &[&arguments[0], &arguments[1], &cell_frac_bits, &array(&factors)]);
    if let Some(clip) = operator.option::<f32>(1)?.filter(|&clip| clip > 0.0) {
        value += &format!(".with_cell_clip({})", (clip / cell_scale) as u16);
    }
    let layer = lowering.layer(
        "Lstm<'static>",
        value,
        bytes,
        output.size() as u64 * (4 * (depth + units) + 3) as u64,
    )?;

    // Each sequence of a batch has a state of its own, and must be in one piece.
    let (mut sequences, is_interleaved) = (lowering.place(&input)?, is_time_major && batch > 1);
    if is_interleaved {
        sequences = lowering.transposed(sequences, &input.shape, &[1, 0, 2])?;
    }
    let mut results = lowering.buffer(output.size());
    for index in 0..batch {
        let part = |whole: &Place, length: usize| Place {
            buffer: whole.buffer,
            range: index * length..(index + 1) * length,
        };
        let rest =
            format!(", &mut self.state_{}, &mut self.scratch", lowering.program.states.len());
        lowering.step(
            Action::Call { layer, method: "apply", rest },
            vec![part(&sequences, time * depth)],
            part(&results, time * units),
        )?;
        lowering.program.states.push(units);
    }
    if is_interleaved {
        results = lowering.transposed(results, &[batch, time, units], &[1, 0, 2])?;
    }
    lowering.define(&output, results);
    Ok(())
}
