//! The operators that sum over a window or a row.

use fixgen_int8::{Affine, Window};

use super::state::{
    Lowering, broadcast, ensure_shapes, fused_limits, misshapen, output_literal, size_of,
};
use super::weights::{Weights, product_factor};
use crate::error::{Result, refuse};
use crate::model::graph::{Operator, Tensor};
use crate::model::literal::{array, call, multiplier, slice};
use crate::model::program::Place;

/// From this many rows on, a fully connected layer runs as a convolution, which shares each weight among them.
const MIN_SHARING_ROWS: usize = 3;
/// Of a kernel's size, a stride or a dilation. It keeps the window's arithmetic within 32 bits.
const MAX_STEP: usize = 1 << 15;

/// How a kernel slides over a batch of images.
struct Slide {
    /// The batch, the rows, the columns and the channels.
    shape: [usize; 4],
    kernel: [usize; 2],
    stride: [usize; 2],
    dilation: [usize; 2],
    is_padded: bool,
}

/// The rows and the columns, from two options that give the columns first.
fn pair(operator: &Operator<'_>, option: u16, default: i32) -> Result<[usize; 2]> {
    let [rows, columns] = [option + 1, option]
        .map(|option| Ok(operator.option::<i32>(option)?.unwrap_or(default).max(0) as usize));
    rows.and_then(|rows| columns.map(|columns| [rows, columns]))
}

fn axes<const N: usize>(tensor: &Tensor<'_>) -> Result<[usize; N]> {
    tensor.shape[..].try_into().map_err(|_| misshapen())
}

impl Slide {
    /// All three kinds of operator start their options with the padding and the stride.
    fn read(
        operator: &Operator<'_>,
        [input, output]: [&Tensor<'_>; 2],
        kernel: [usize; 2],
        dilation: [usize; 2],
    ) -> Result<Self> {
        let slide = Self {
            shape: axes(input)?,
            kernel,
            stride: pair(operator, 1, 0)?,
            dilation,
            is_padded: !operator.flag(0)?,
        };
        if [kernel, slide.stride, dilation]
            .as_flattened()
            .iter()
            .any(|step| !(1..=MAX_STEP).contains(step))
        {
            refuse!(
                "its kernel, stride and dilation must be from 1 to {MAX_STEP}; change the layer"
            );
        }
        let [batch, rows, columns, channels] = slide.shape;
        let window =
            Window::new([rows, columns, channels], kernel).stride(slide.stride).dilation(dilation);
        let [rows, columns] = if slide.is_padded { window.padded() } else { window }.output();
        ensure_shapes(axes::<4>(output)?[..3] == [batch, rows, columns])?;
        Ok(slide)
    }

    /// An `int8::Window` on so many `channels`.
    fn literal(&self, channels: usize) -> String {
        let mut text = call(
            "Window::new",
            &[&array(&[self.shape[1], self.shape[2], channels]), &array(&self.kernel)],
        );
        for (setter, steps) in [("stride", self.stride), ("dilation", self.dilation)] {
            text.extend((steps != [1; 2]).then(|| format!(".{setter}({steps:?})")));
        }
        text + if self.is_padded { ".padded()" } else { "" }
    }
}

/// What the convolutions and the fully connected layer have in common.
struct Parts<'a> {
    input: Tensor<'a>,
    filter: Tensor<'a>,
    output: Tensor<'a>,
    affine: Affine,
    /// An `int8::Output`.
    limits: String,
}

impl<'a> Parts<'a> {
    fn read(lowering: &Lowering<'a>, operator: &Operator<'_>, activation: u16) -> Result<Self> {
        let (input, filter, output) = (
            lowering.input(operator, 0)?,
            lowering.input(operator, 1)?,
            lowering.output(operator)?,
        );
        let (affine, limits) = (
            input.affine()?,
            output_literal(output.affine()?, fused_limits(operator, activation)?),
        );
        Ok(Self { input, filter, output, affine, limits })
    }

    fn weights(
        &self,
        lowering: &Lowering<'_>,
        operator: &Operator<'_>,
        axis: usize,
    ) -> Result<Weights> {
        let bias = operator.has_input(2).then(|| lowering.input(operator, 2)).transpose()?;
        Weights::read(
            &self.filter,
            axis,
            bias,
            [self.affine.scale(), self.output.affine()?.scale()],
        )
    }

    /// Adds an `int8::Conv2d` that gives this `size` of bytes.
    fn convolve(
        &self,
        lowering: &mut Lowering<'_>,
        window: &str,
        weights: &Weights,
        input: Place,
        size: usize,
    ) -> Result<Place> {
        let value = call(
            "Conv2d::new",
            &[&window, &weights.filters(self.affine), &weights.rescale(&self.limits)],
        );
        let layer = lowering.layer(
            "Conv2d<'static>",
            value,
            weights.packed_size(),
            size as u64 * weights.depth() as u64,
        )?;
        lowering.program.max_depth = lowering.program.max_depth.max(weights.depth());
        lowering.apply(layer, vec![input], size, ", &mut self.scratch")
    }
}

pub(super) fn conv(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let parts = Parts::read(lowering, operator, 3)?;
    let [channels, rows, columns, depth] = axes(&parts.filter)?;
    let slide = Slide::read(
        operator,
        [&parts.input, &parts.output],
        [rows, columns],
        pair(operator, 4, 1)?,
    )?;
    let (groups, size) = (slide.shape[3] / depth, parts.output.size());
    ensure_shapes(
        slide.shape[3] == groups * depth
            && channels.is_multiple_of(groups)
            && parts.output.shape[3] == channels,
    )?;
    let (weights, input) = (parts.weights(lowering, operator, 0)?, lowering.place(&parts.input)?);
    let output = match groups {
        1 => parts.convolve(lowering, &slide.literal(depth), &weights, input, size)?,
        _ => {
            let (whole, pixels) =
                (lowering.buffer(size), [parts.input.size() / slide.shape[3], size / channels]);
            for group in 0..groups {
                let (part, width) = (lowering.buffer(pixels[0] * depth), channels / groups);
                let shapes =
                    [[pixels[0], slide.shape[3]], [0, group * depth], [1, 1], [pixels[0], depth]]
                        .map(|shape| slice(&shape));
                lowering.rearrange(
                    "slice",
                    &[&shapes[0], &shapes[1], &shapes[2], &shapes[3]],
                    input.clone(),
                    &part,
                )?;
                let part = parts.convolve(
                    lowering,
                    &slide.literal(depth),
                    &weights.group(group, groups),
                    part,
                    size / groups,
                )?;
                let shapes = [[pixels[1], width], [0, group * width], [pixels[1], channels]]
                    .map(|shape| slice(&shape));
                lowering.rearrange(
                    "insert",
                    &[&shapes[0], &shapes[1], &shapes[2]],
                    part,
                    &whole,
                )?;
            }
            whole
        }
    };
    lowering.define(&parts.output, output);
    Ok(())
}

pub(super) fn depthwise(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let parts = Parts::read(lowering, operator, 4)?;
    let [1, rows, columns, channels] = axes(&parts.filter)? else { return Err(misshapen()) };
    let slide = Slide::read(
        operator,
        [&parts.input, &parts.output],
        [rows, columns],
        pair(operator, 5, 1)?,
    )?;
    let (times, size) = (channels / slide.shape[3], parts.output.size());
    ensure_shapes(channels == times * slide.shape[3] && parts.output.shape[3] == channels)?;
    let (mut weights, mut input) =
        (parts.weights(lowering, operator, 3)?, lowering.place(&parts.input)?);
    let output = if slide.shape[3] == 1 {
        let by_channel =
            (0..channels).flat_map(|channel| weights.bytes[channel..].iter().step_by(channels));
        weights.bytes = by_channel.copied().collect();
        parts.convolve(lowering, &slide.literal(1), &weights, input, size)?
    } else {
        if times > 1 {
            let repeated = lowering.buffer(parts.input.size().saturating_mul(times));
            lowering.rearrange("repeat", &[&parts.input.size(), &times], input, &repeated)?;
            input = repeated;
        }
        let (window, zero_point) = (slide.literal(channels), parts.affine.zero_point());
        let value = call(
            "DepthwiseConv2d::new",
            &[
                &window,
                &slice(&weights.bytes),
                &slice(&weights.bias),
                &zero_point,
                &weights.rescale(&parts.limits),
            ],
        );
        let layer = lowering.layer(
            "DepthwiseConv2d<'static>",
            value,
            weights.bytes.len() + 9 * channels,
            size as u64 * weights.depth() as u64,
        )?;
        lowering.apply(layer, vec![input], size, "")?
    };
    lowering.define(&parts.output, output);
    Ok(())
}

pub(super) fn fully_connected(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let parts = Parts::read(lowering, operator, 0)?;
    let ([channels, depth], size) = (axes(&parts.filter)?, parts.output.size());
    let rows = parts.input.size() / depth;
    ensure_shapes(rows * depth == parts.input.size() && rows.saturating_mul(channels) == size)?;
    if operator.flag(1)? {
        refuse!("its weights are shuffled; convert the model with today's converter");
    }
    let input = lowering.place(&parts.input)?;
    let output = if parts.filter.data.is_empty() && !operator.has_input(2) {
        let filter = lowering.place(&parts.filter)?;
        let filter = lowering.transposed(filter, &[channels, depth], &[1, 0])?;
        multiply(lowering, &parts, [(input, vec![rows, depth]), (filter, vec![depth, channels])])?
    } else if rows >= MIN_SHARING_ROWS {
        let window = call("Window::new", &[&array(&[1, rows, depth]), &array(&[1, 1])]);
        parts.convolve(lowering, &window, &parts.weights(lowering, operator, 0)?, input, size)?
    } else {
        let weights = parts.weights(lowering, operator, 0)?;
        let value = call(
            "FullyConnected::new",
            &[&weights.filters(parts.affine), &weights.rescale(&parts.limits)],
        );
        let layer = lowering.layer(
            "FullyConnected<'static>",
            value,
            weights.packed_size(),
            size as u64 * depth as u64,
        )?;
        lowering.apply(layer, vec![input], size, "")?
    };
    lowering.define(&parts.output, output);
    Ok(())
}

pub(super) fn batch_mat_mul(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, filter, output) =
        (lowering.input(operator, 0)?, lowering.input(operator, 1)?, lowering.output(operator)?);
    let limits = output_literal(output.affine()?, [f32::NEG_INFINITY, f32::INFINITY]);
    let mut operand = |tensor: &Tensor<'_>, option: u16| -> Result<(Place, Vec<usize>)> {
        let (mut place, mut shape) = (lowering.place(tensor)?, tensor.shape.clone());
        let &[ref batch @ .., rows, columns] = &tensor.shape[..] else { return Err(misshapen()) };
        if operator.flag(option)? {
            place = lowering.transposed(place, &[size_of(batch), rows, columns], &[0, 2, 1])?;
            shape.swap(batch.len(), batch.len() + 1);
        }
        Ok((place, shape))
    };
    let operands = [operand(&input, 0)?, operand(&filter, 1)?];
    let parts = Parts { affine: input.affine()?, input, filter, output, limits };
    let place = multiply(lowering, &parts, operands)?;
    lowering.define(&parts.output, place);
    Ok(())
}

/// Adds an `int8::MatMul` of two tensors, which have at least two axes.
fn multiply(
    lowering: &mut Lowering<'_>,
    parts: &Parts<'_>,
    [(a, a_shape), (b, b_shape)]: [(Place, Vec<usize>); 2],
) -> Result<Place> {
    let (&[ref a_batch @ .., rows, depth], &[ref b_batch @ .., b_depth, columns]) =
        (&a_shape[..], &b_shape[..])
    else {
        return Err(misshapen());
    };
    let (size, other) = (parts.output.size(), parts.filter.affine()?);
    ensure_shapes(
        depth == b_depth
            && size_of(&[size_of(&broadcast(a_batch, b_batch)?), rows, columns]) == size,
    )?;
    let factor = multiplier(product_factor(
        parts.affine.scale(),
        other.scale(),
        parts.output.affine()?.scale(),
    ));
    let (shapes, zero_points) = (
        array(&[slice(&a_shape), slice(&b_shape)]),
        array(&[parts.affine.zero_point(), other.zero_point()]),
    );
    let layer = lowering.layer(
        "MatMul",
        call("MatMul::new", &[&shapes, &zero_points, &factor, &parts.limits]),
        0,
        size as u64 * depth as u64,
    )?;
    lowering.apply(layer, vec![a, b], size, "")
}

pub(super) fn pool(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let slide = Slide::read(operator, [&input, &output], pair(operator, 3, 0)?, [1; 2])?;
    ensure_shapes(output.shape[3] == slide.shape[3])?;
    let constructor = if operator.name == "MAX_POOL_2D" { "Pool::max" } else { "Pool::average" };
    let value = call(
        constructor,
        &[
            &slide.literal(slide.shape[3]),
            &output_literal(output.affine()?, fused_limits(operator, 5)?),
        ],
    );
    let (place, layer) = (lowering.place(&input)?, lowering.layer("Pool", value, 0, 0)?);
    let place = lowering.apply(layer, vec![place], output.size(), "")?;
    lowering.define(&output, place);
    Ok(())
}
