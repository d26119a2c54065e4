"""Runs the example's network in LiteRT, and compares every byte of both layers with fixgen's.

    pip install ai-edge-litert safetensors
    python examples/classifier/compare_litert.py

The float weights are quantised here anew, so this checks `fixgen quantize` too. LiteRT's scores are
saved as litert_scores.bin, which the Rust tests read.

Each layer is a 1x1 CONV_2D under the reference kernels, which requantises with integers and rounds
twice. LiteRT's FULLY_CONNECTED rounds once.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import interpreter
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file

HERE: Path = Path(__file__).parent
Bytes = NDArray[np.int8]
Floats = NDArray[np.floating[Any]]
Affine = tuple[float, int]


def from_range(low: float, high: float) -> Affine:
    scale = float(np.float32((high - low) / 255))
    return scale, round(-128 - low / scale)


def nearest(x: Floats) -> Floats:
    rounded: Floats = np.copysign(np.floor(np.abs(x) + 0.5), x)
    return rounded


def tensor(kind: int, shape: list[int], scales: ArrayLike, zero_point: int, buffer: int) -> Any:
    scales = np.array(scales, np.float32, ndmin=1)
    parameters = schema.QuantizationParametersT(scale=scales, zeroPoint=[zero_point] * len(scales))
    return schema.TensorT(shape=shape, type=kind, buffer=buffer, quantization=parameters)


def dense(
    x: Bytes, weight: Floats, bias: Floats, source: Affine, target: Affine, relu: bool
) -> Bytes:
    """Quantises one layer, and runs it in LiteRT on a batch."""
    weight = weight.astype(np.float64)
    peaks = np.abs(weight).max(axis=1)
    scales = np.maximum(peaks / 127, np.abs(bias) / 2**18).astype(np.float32).astype(np.float64)
    weight_bytes = nearest(weight / scales[:, None]).astype(np.int8)
    bias_steps = nearest(bias / (scales * source[0])).astype("<i4")

    (batch, inputs), outputs = x.shape, len(bias)
    int8, int32 = schema.TensorType.INT8, schema.TensorType.INT32
    activation = schema.ActivationFunctionType.RELU if relu else schema.ActivationFunctionType.NONE
    convolution = schema.OperatorT(
        inputs=[0, 1, 2],
        outputs=[3],
        builtinOptionsType=schema.BuiltinOptions.Conv2DOptions,
        builtinOptions=schema.Conv2DOptionsT(
            strideW=1, strideH=1, fusedActivationFunction=activation
        ),
    )
    tensors = [
        tensor(int8, [batch, 1, 1, inputs], *source, 0),
        tensor(int8, [outputs, 1, 1, inputs], scales, 0, 1),
        tensor(int32, [outputs], scales * source[0], 0, 2),
        tensor(int8, [batch, 1, 1, outputs], *target, 0),
    ]
    graph = schema.SubGraphT(tensors=tensors, inputs=[0], outputs=[3], operators=[convolution])
    code = schema.BuiltinOperator.CONV_2D
    constants = [schema.BufferT(data=c.ravel().view(np.uint8)) for c in (weight_bytes, bias_steps)]
    model = schema.ModelT(
        version=3,
        operatorCodes=[schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code)],
        subgraphs=[graph],
        buffers=[schema.BufferT(), *constants],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")

    runtime = interpreter.Interpreter(
        model_content=bytes(builder.Output()),
        experimental_op_resolver_type=interpreter.OpResolverType.BUILTIN_REF,
    )
    runtime.allocate_tensors()
    runtime.set_tensor(0, x.reshape(batch, 1, 1, inputs))
    runtime.invoke()
    result: Bytes = runtime.get_tensor(3).reshape(batch, outputs)
    return result


def main() -> None:
    floats = load_file(HERE / "model.safetensors")
    constants = re.findall(r"(\w+): f32 = (.+);", (HERE / "calibration.rs").read_text())
    limits = {name: float(np.float32(value)) for name, value in constants}
    image = (float(np.float32(1 / 240)), -128)
    middle = from_range(0, limits["HIDDEN_MAX"])
    last = from_range(limits["SCORES_MIN"], limits["SCORES_MAX"])

    pixels = np.fromfile(HERE / "digits.bin", np.uint8).reshape(-1, 65)[:, :64]
    x = (pixels.astype(int) * 15 - 128).astype(np.int8)
    hidden = dense(x, floats["hidden.weight"], floats["hidden.bias"], image, middle, relu=True)
    scores = dense(hidden, floats["scores.weight"], floats["scores.bias"], middle, last, relu=False)
    scores.tofile(HERE / "litert_scores.bin")

    command = ["cargo", "run", "--quiet", "--example", "classifier", "--", "--layers"]
    ours = np.loadtxt(subprocess.check_output(command, cwd=HERE, text=True).splitlines(), np.int8)
    differing = np.count_nonzero(ours != np.hstack([hidden, scores]))
    print(f"{differing} of {ours.size} bytes differ from LiteRT's")
    sys.exit(1 if differing else 0)


if __name__ == "__main__":
    main()
