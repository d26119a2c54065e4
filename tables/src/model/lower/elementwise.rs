//! The operators with no weights. One that depends on a single byte becomes a table, through floats too.

use fixgen_int8::{Affine, Binary, Multiplier, Operation, Output, Softmax};

use super::state::{
    Lowering, Results, Value, axis_of, broadcast, ensure_shapes, fused_limits, output_literal,
    size_of,
};
use crate::error::{Error, Result, refuse};
use crate::model::curves;
use crate::model::graph::{CONVERT, Operator, Tensor};
use crate::model::literal::{array, call, multiplier, slice};
use crate::model::program::Place;

fn only_in_floats() -> Error {
    Error::new(
        "fixgen has it only on floats that depend on one byte; rebuild the model from the layers in docs/models.md",
    )
}

/// The limits of a ReLU.
fn relu_limits(name: &str) -> Option<[f32; 2]> {
    Some(match name {
        "RELU" => [0.0, f32::INFINITY],
        "RELU6" => [0.0, 6.0],
        "RELU_N1_TO_1" => [-1.0, 1.0],
        "RELU_0_TO_1" => [0.0, 1.0],
        _ => return None,
    })
}

pub(super) fn unary(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let slope =
        if operator.name == "LEAKY_RELU" { operator.option::<f32>(0)?.unwrap_or(0.0) } else { 0.0 };
    let value = match (lowering.value(&input)?, operator.name.as_str()) {
        (Value::Bytes(place, bytes), "DEQUANTIZE") => {
            let affine = input.affine()?;
            Value::Floats(place, Box::new(bytes.map(|byte| affine.dequantize(byte))))
        }
        (Value::Floats(place, floats), "QUANTIZE") => {
            let affine = output.affine()?;
            Value::Bytes(place, Box::new(floats.map(|float| affine.quantize(float))))
        }
        (Value::Floats(place, floats), name) => {
            Value::Floats(place, Box::new(floats.map(|float| of_float(name, float, slope))))
        }
        (Value::Bytes(place, bytes), name) => {
            Value::Bytes(place, of_bytes(name, &bytes, [input.affine()?, output.affine()?], slope)?)
        }
    };
    lowering.set(&output, value)
}

/// A function of the C library is taken to be correctly rounded, which makes the table the same on every host.
fn of_float(name: &str, x: f32, slope: f32) -> f32 {
    let rounded = |function: fn(f64) -> f64, x: f32| function(x.into()) as f32;
    match name {
        "SQUARE" => x * x,
        "NEG" => -x,
        "ABS" => x.abs(),
        "SQRT" => x.sqrt(),
        "RSQRT" => 1.0 / x.sqrt(),
        "EXP" => rounded(libm::exp, x),
        "LOG" => rounded(libm::log, x),
        "SIN" => rounded(libm::sin, x),
        "COS" => rounded(libm::cos, x),
        "TANH" => rounded(libm::tanh, x),
        "LOGISTIC" => 1.0 / (1.0 + rounded(libm::exp, -x)),
        "ELU" if x < 0.0 => rounded(libm::expm1, x),
        "LEAKY_RELU" if x < 0.0 => slope * x,
        _ => relu_limits(name).map_or(x, |[min, max]| x.clamp(min, max)),
    }
}

fn of_bytes(
    name: &str,
    bytes: &[i8; 256],
    [input, output]: [Affine; 2],
    slope: f32,
) -> Result<Results<i8>> {
    let rescaled = |x: i8, factor: f32| curves::rescaled(x, input, factor.into(), output);
    let ratio = input.scale() / output.scale();
    Ok(Box::new(match (name, relu_limits(name)) {
        ("QUANTIZE", _) => bytes.map(|x| {
            curves::rescaled(x, input, f64::from(input.scale()) / f64::from(output.scale()), output)
        }),
        ("LOGISTIC", _) => bytes.map(|x| curves::sigmoid(x, input)),
        ("TANH", _) => bytes.map(|x| curves::tanh(x, input)),
        ("RSQRT", _) => bytes.map(|x| curves::rsqrt(x, input, output)),
        ("LEAKY_RELU", _) if slope >= 0.0 => bytes.map(|x| {
            rescaled(
                x,
                if x >= input.zero_point() {
                    ratio
                } else {
                    input.scale() * slope / output.scale()
                },
            )
        }),
        ("LEAKY_RELU", _) => refuse!("its slope is negative; use PRELU"),
        // TensorFlow Lite Micro does not rescale this one.
        ("RELU6", _) => bytes.map(|x| x.clamp(input.zero_point(), input.quantize(6.0))),
        (_, Some([min, max])) => {
            bytes.map(|x| rescaled(x, ratio).clamp(output.quantize(min), output.quantize(max)))
        }
        _ => return Err(only_in_floats()),
    }))
}

pub(super) fn binary(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (inputs, output) =
        ([lowering.input(operator, 0)?, lowering.input(operator, 1)?], lowering.output(operator)?);
    ensure_shapes(size_of(&broadcast(&inputs[0].shape, &inputs[1].shape)?) == output.size())?;
    let has_activation = matches!(operator.name.as_str(), "ADD" | "SUB" | "MUL" | "DIV");
    let limits = if has_activation {
        fused_limits(operator, 0)?
    } else {
        [f32::NEG_INFINITY, f32::INFINITY]
    };
    if output.kind == "float32" {
        return binary_on_floats(lowering, &operator.name, &inputs, &output, limits);
    }
    let operation = match operator.name.as_str() {
        "ADD" => Operation::Add,
        "SUB" => Operation::Sub,
        "MUL" => Operation::Mul,
        "SQUARED_DIFFERENCE" => Operation::SquaredDifference,
        "PRELU" => Operation::Prelu,
        _ => return Err(only_in_floats()),
    };
    let (affines, result) = ([inputs[0].affine()?, inputs[1].affine()?], output.affine()?);
    let (factors, zero_points) =
        (operation.factors(affines, result), affines.map(Affine::zero_point));

    let constant = |tensor: &Tensor<'_>| Ok(tensor.bytes()?[0]);
    let results = |value: Value| {
        if let Value::Bytes(place, bytes) = value { Some((place, bytes)) } else { None }
    };
    if let Some((place, [a, b])) = on_one_byte(lowering, &inputs, &output, constant, results)? {
        let (mut bytes, [min, max]) =
            (Box::new([0; 256]), limits.map(|limit| result.quantize(limit)));
        let layer = Binary::new(
            operation,
            [&[256]; 2],
            zero_points,
            factors,
            Output::new(result.zero_point()).clamp(min, max),
        );
        layer.apply(&a[..], &b[..], &mut bytes[..]);
        return lowering.set(&output, Value::Bytes(place, bytes));
    }

    let (name, shapes) = (
        format!("int8::Operation::{operation:?}"),
        array(&inputs.each_ref().map(|input| slice(&input.shape))),
    );
    let value = call(
        "Binary::new",
        &[
            &name,
            &shapes,
            &array(&zero_points),
            &array(&factors.map(multiplier)),
            &output_literal(result, limits),
        ],
    );
    let places = vec![lowering.place(&inputs[0])?, lowering.place(&inputs[1])?];
    let layer = lowering.layer(
        "Binary",
        value,
        0,
        if operation == Operation::Add || operation == Operation::Sub {
            0
        } else {
            output.size() as u64
        },
    )?;
    let place = lowering.apply(layer, places, output.size(), "")?;
    lowering.define(&output, place);
    Ok(())
}

/// If both `inputs` are single constants or functions of the same byte, where that is and their results.
fn on_one_byte<T: Copy>(
    lowering: &mut Lowering<'_>,
    inputs: &[Tensor<'_>; 2],
    output: &Tensor<'_>,
    constant: impl Fn(&Tensor<'_>) -> Result<T>,
    results: impl Fn(Value) -> Option<(Place, Results<T>)>,
) -> Result<Option<(Place, [Results<T>; 2])>> {
    let (mut source, mut both) = (None, Vec::new());
    for input in inputs {
        if !input.data.is_empty() && input.size() == 1 {
            both.push(Box::new([constant(input)?; 256]));
        } else if input.data.is_empty() && input.size() == output.size() {
            let Some((place, results)) = results(lowering.value(input)?) else { return Ok(None) };
            both.extend((*source.get_or_insert(place.clone()) == place).then_some(results));
        }
    }
    Ok(source.zip(both.try_into().ok()))
}

fn binary_on_floats(
    lowering: &mut Lowering<'_>,
    name: &str,
    inputs: &[Tensor<'_>; 2],
    output: &Tensor<'_>,
    [min, max]: [f32; 2],
) -> Result<()> {
    let constant = |tensor: &Tensor<'_>| Ok(tensor.constant("float32", f32::from_le_bytes)?[0]);
    let results = |value: Value| {
        if let Value::Floats(place, floats) = value { Some((place, floats)) } else { None }
    };
    let Some((place, [a, b])) = on_one_byte(lowering, inputs, output, constant, results)? else {
        refuse!("{output} is a float that depends on more than one byte; {CONVERT}");
    };
    let result = |(a, b): (f32, f32)| match name {
        "ADD" => a + b,
        "SUB" => a - b,
        "MUL" => a * b,
        "DIV" => a / b,
        "MAXIMUM" => a.max(b),
        "MINIMUM" => a.min(b),
        "PRELU" => a * if a < 0.0 { b } else { 1.0 },
        _ => (a - b) * (a - b),
    };
    let floats = std::array::from_fn(|index| result((a[index], b[index])).clamp(min, max));
    lowering.set(output, Value::Floats(place, Box::new(floats)))
}

pub(super) fn mean(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    let axes = lowering
        .input(operator, 1)?
        .integers()?
        .into_iter()
        .map(|axis| axis_of(&input.shape, axis));
    let axes: Vec<usize> = axes.collect::<Result<_>>()?;
    let kept = (0..input.shape.len()).filter(|axis| !axes.contains(axis));
    ensure_shapes(kept.map(|axis| input.shape[axis]).product::<usize>() == output.size())?;
    let (from, to) = (input.affine()?, output.affine()?);
    let factor = multiplier(Multiplier::from_f64(f64::from(from.scale()) / f64::from(to.scale())));
    let value = call(
        "Mean::new",
        &[
            &slice(&input.shape),
            &slice(&axes),
            &factor,
            &array(&[from.zero_point(), to.zero_point()]),
        ],
    );
    let (place, layer) = (lowering.place(&input)?, lowering.layer("Mean", value, 0, 0)?);
    let place = lowering.apply(layer, vec![place], output.size(), "")?;
    lowering.define(&output, place);
    Ok(())
}

pub(super) fn softmax(lowering: &mut Lowering<'_>, operator: &Operator<'_>) -> Result<()> {
    let (input, output) = (lowering.input(operator, 0)?, lowering.output(operator)?);
    ensure_shapes(input.size() == output.size())?;
    let (factor, result) = (
        f64::from(operator.option::<f32>(0)?.unwrap_or(0.0)) * f64::from(input.affine()?.scale()),
        output.affine()?,
    );
    if factor.is_nan() || factor < 0.0 {
        refuse!("its beta is negative; negate its input instead");
    } else if result.zero_point() != Softmax::OUTPUT.zero_point()
        || (result.scale() / Softmax::OUTPUT.scale() - 1.0).abs() > 1e-3
    {
        refuse!("{output} must have the scale 1/256 and the zero point -128; {CONVERT}");
    }
    let value = call(
        "Softmax::new",
        &[input.shape.last().unwrap_or(&1), &multiplier(Multiplier::from_f64(factor))],
    );
    let (place, layer) =
        (lowering.place(&input)?, lowering.layer("Softmax", value, 1024, output.size() as u64)?);
    let place = lowering.apply(layer, vec![place], output.size(), "")?;
    lowering.define(&output, place);
    Ok(())
}
