//! The operators that only move bytes.

use super::state::{Lowering, axis_of, ensure_shapes, misshapen, size_of};
use crate::error::{Result, refuse};
use crate::model::graph::Operator;
use crate::model::literal::slice;
use crate::model::program::Action;

pub(super) fn reshape(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let value = lowering.value(&lowering.input(operator, 0)?)?;
    lowering.set(&lowering.output(operator)?, value)
}

pub(super) fn transpose(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let order = lowering
        .input(operator, 1)?
        .integers()?
        .into_iter()
        .map(|axis| axis_of(&input.shape, axis));
    let order: Vec<usize> = order.collect::<Result<_>>()?;
    let is_permutation =
        order.len() == input.shape.len() && (0..order.len()).all(|axis| order.contains(&axis));
    ensure_shapes(is_permutation && output.size() == input.size())?;
    // Axes of one element can go anywhere.
    if order.iter().filter(|&&axis| input.shape[axis] > 1).is_sorted() {
        return reshape(lowering, operator);
    }
    let place = lowering.place(&input)?;
    let place = lowering.transposed(place, &input.shape, &order)?;
    lowering.define(&output, place);
    Ok(())
}

pub(super) fn concatenate(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let output = lowering.output(operator)?;
    let axis = axis_of(&output.shape, operator.option::<i32>(0)?.unwrap_or(0).into())?;
    if operator.flag(1)? {
        refuse!("it has a fused activation; make that a layer of its own");
    }
    let (whole, mut at) = (lowering.buffer(output.size()), vec![0; output.shape.len()]);
    for number in 0..operator.inputs.len() {
        let input = lowering.input(operator, number)?;
        let agrees = |other: usize| other == axis || input.shape[other] == output.shape[other];
        ensure_shapes(input.shape.len() == at.len() && (0..at.len()).all(agrees))?;
        if input.affine()? != output.affine()? {
            refuse!(
                "{input} has another scale than the result; convert the model again, which puts a QUANTIZE there"
            );
        }
        let place = lowering.place(&input)?;
        lowering.rearrange(
            "insert",
            &[&slice(&input.shape), &slice(&at), &slice(&output.shape)],
            place,
            &whole,
        )?;
        at[axis] += input.shape[axis];
    }
    ensure_shapes(at[axis] == output.shape[axis])?;
    lowering.define(&output, whole);
    Ok(())
}

pub(super) fn pad(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let margins = lowering
        .input(operator, 1)?
        .integers()?
        .into_iter()
        .map(|margin| u32::try_from(margin).map(|margin| margin as usize));
    let margins: Vec<usize> = margins.collect::<Result<_, _>>().map_err(|_| misshapen())?;
    let padded = input
        .shape
        .iter()
        .zip(margins.as_chunks().0)
        .map(|(&length, &[before, after])| length.saturating_add(before).saturating_add(after));
    ensure_shapes(
        margins.len() == 2 * input.shape.len() && padded.eq(output.shape.iter().copied()),
    )?;
    let filling = if operator.has_input(2) {
        lowering.input(operator, 2)?.bytes()?[0]
    } else {
        output.affine()?.zero_point()
    };
    let (place, whole) = (lowering.place(&input)?, lowering.buffer(output.size()));
    let at: Vec<usize> = margins.into_iter().step_by(2).collect();
    lowering.step(Action::Fill(filling), Vec::new(), whole.clone())?;
    lowering.rearrange(
        "insert",
        &[&slice(&input.shape), &slice(&at), &slice(&output.shape)],
        place,
        &whole,
    )?;
    lowering.define(&output, whole);
    Ok(())
}

pub(super) fn strided_slice(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let [begins, ends, strides] =
        [1, 2, 3].map(|number| lowering.input(operator, number)?.integers());
    let (begins, ends, strides) = (begins?, ends?, strides?);
    let mask = |option: u16| Ok(operator.option::<i32>(option)?.unwrap_or(0));
    let [open_begins, open_ends, ellipsis, new_axes, shrunk]: [Result<i32>; 5] =
        [0, 1, 2, 3, 4].map(mask);
    let (open_begins, open_ends, shrunk, is_relative) =
        (open_begins?, open_ends?, shrunk?, operator.flag(5)?);
    if ellipsis? != 0 || new_axes? != 0 {
        refuse!("it has an ellipsis or a new axis; write out each axis, and reshape afterwards");
    }
    ensure_shapes(
        begins.len() <= input.shape.len()
            && [ends.len(), strides.len()] == [begins.len(); 2]
            && !strides.contains(&0),
    )?;

    let (mut first, mut steps, mut counts) =
        (vec![0; input.shape.len()], vec![1; input.shape.len()], input.shape.clone());
    for axis in 0..begins.len() {
        let (length, is_set) = (input.shape[axis] as i64, |mask: i32| mask >> axis & 1 == 1);
        let stride = if is_set(shrunk) { 1 } else { strides[axis].clamp(-length, length) };
        // As in Python, with the place before the first element as the end of a slice that goes backwards.
        let [start, stop] = if stride > 0 { [0, length] } else { [length - 1, -1] };
        let held = |index: i64| {
            (if index < 0 { index + length } else { index }).clamp(start.min(stop), start.max(stop))
        };
        let begin = if is_set(open_begins) { start } else { held(begins[axis]) };
        let end = match () {
            () if is_set(shrunk) => (begin + 1).min(length),
            () if is_set(open_ends) => stop,
            () => held(ends[axis].saturating_add(if is_relative { begin } else { 0 })),
        };
        let count = (((end - begin) * stride.signum()).max(0) as usize)
            .div_ceil(stride.unsigned_abs() as usize);
        (first[axis], steps[axis], counts[axis]) = (begin, stride, count);
    }
    ensure_shapes(size_of(&counts) == output.size())?;
    let (place, result) = (lowering.place(&input)?, lowering.buffer(output.size()));
    lowering.rearrange(
        "slice",
        &[&slice(&input.shape), &slice(&first), &slice(&steps), &slice(&counts)],
        place,
        &result,
    )?;
    lowering.define(&output, result);
    Ok(())
}
