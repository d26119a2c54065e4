"""A seeded model for each operator, with random shapes, options and scales."""

from math import prod
from typing import Any, Callable, Sequence, TypeVar

import numpy as np

from writer import Tensor, Writer

T = TypeVar("T")


class Case(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random = np.random.default_rng(seed)

    def pick(self, *choices: T) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def between(self, low: int, high: int) -> int:
        return int(self.random.integers(low, high + 1))

    def near(self, scale: float, factor: float = 2) -> float:
        return float(np.float32(scale * factor ** self.random.uniform(-1, 1)))

    def shape(self, most_axes: int = 4) -> list[int]:
        return [self.between(1, 4) for _ in range(self.between(0, most_axes - 1))] + [self.channels()]

    def channels(self) -> int:
        return self.pick(self.between(1, 9), self.between(10, 40), self.pick(8, 16, 32, 67))

    def bytes_of(self, shape: Sequence[int], scale: float = 0.05) -> Tensor:
        return self.tensor(shape, [self.near(scale)], self.pick(-128, 0, self.between(-128, 127), self.between(-30, 30)))

    def alike(self, shape: Sequence[int], other: Tensor) -> Tensor:
        return self.tensor(shape, [other.scale], other.zero_point)

    def weights(self, shape: Sequence[int], axis: int = 0, by_channel: bool = True) -> Tensor:
        scales = [self.near(0.01) for _ in range(shape[axis] if by_channel else 1)]
        return self.constant(self.random.integers(-127, 128, shape, np.int8), scales, axis=axis)

    def bias(self, input: Tensor, weights: Tensor, count: int) -> Tensor:
        scales = [input.scale * scale for scale in self.graph.tensors[weights.index].quantization.scale]
        return self.constant(self.random.integers(-20000, 20000, [count], np.int32), scales)

    def sums(self, shape: Sequence[int], input: Tensor, depth: int) -> Tensor:
        """Now and then the factor is near 1, as for a layer whose output is tiny."""
        return self.bytes_of(shape, input.scale * (self.pick(1, 1, 1, 1, 0.01) * depth**0.5 + 0.01) * 1.5)

    def part(self, input: Tensor, shape: Sequence[int]) -> Tensor:
        """Some of a flat input, with a scale of its own."""
        start = self.between(0, input.shape[0] - prod(shape))
        bounds = [self.integers([value]) for value in (start, start + prod(shape), 1)]
        flat = self.add("STRIDED_SLICE", [input, *bounds], self.alike([prod(shape)], input), "StridedSlice")
        shaped = self.add("RESHAPE", [flat, self.integers(shape)], self.alike(shape, input))
        return self.add("QUANTIZE", [shaped], self.tensor(shape, [self.near(input.scale, 1.5)], input.zero_point // 2))

    def operand(self, input: Tensor, shape: Sequence[int]) -> Tensor:
        if self.between(0, 2):
            return self.part(input, shape)
        data = self.random.integers(-128, 128, shape, np.int8)
        return self.constant(data, [self.near(0.05, 8)], self.between(-128, 127))

    def window(self, can_dilate: bool) -> tuple[list[int], list[int], list[int], dict[str, Any]]:
        """The input's and the output's first three axes, the kernel, and the options."""
        kernel, stride = [self.pick(1, 1, 2, 3, 3, 5) for _ in "hw"], [self.pick(1, 1, 2, 3) for _ in "hw"]
        dilation, is_valid = [self.pick(1, 1, 2, 3) if can_dilate else 1 for _ in "hw"], self.between(0, 1)
        reach = [(size - 1) * step * is_valid for size, step in zip(kernel, dilation)]
        image, batch = [self.between(1, 8) + more for more in reach], self.pick(1, 1, 2)
        output = [-((more - size) // step) for size, more, step in zip(image, reach, stride)]
        options = dict(padding=is_valid, strideH=stride[0], strideW=stride[1], fusedActivationFunction=self.activation())
        options.update(dict(dilationHFactor=dilation[0], dilationWFactor=dilation[1]) if can_dilate else {})
        return [batch, *image], [batch, *output], kernel, options

    def activation(self) -> int:
        return self.pick(0, 0, 0, 1, 2, 3)

    def broadcast(self, shape: Sequence[int]) -> list[list[int]]:
        """Two shapes that are broadcast to this one."""
        shares = [self.pick((1, 1), (1, 1), (1, 0), (0, 1)) for _ in shape]
        shapes = [[length if share[side] else 1 for length, share in zip(shape, shares)] for side in (0, 1)]
        shorter = shapes[self.between(0, 1)]
        while len(shorter) > 1 and shorter[0] == 1:
            shorter.pop(0)
        return shapes


def conv(case: Case, name: str) -> Tensor:
    (image, result, kernel, options), groups = case.window(True), case.pick(1, 1, 1, 1, 2, 3)
    depth, channels = case.pick(1, 3, case.between(1, 20)), case.channels() * groups
    input, weights = case.bytes_of([*image, depth * groups]), case.weights([channels, *kernel, depth], 0, case.between(0, 4) > 0)
    inputs = [input, weights, case.bias(input, weights, channels)][: case.pick(2, 3, 3, 3)]
    return case.add(name, inputs, case.sums([*result, channels], input, prod(kernel) * depth), "Conv2D", **options)


def depthwise(case: Case, name: str) -> Tensor:
    (image, result, kernel, options), times, depth = case.window(True), case.pick(1, 1, 2, 3), case.channels()
    input, weights = case.bytes_of([*image, depth]), case.weights([1, *kernel, depth * times], 3)
    inputs, output = [input, weights, case.bias(input, weights, depth * times)], case.sums([*result, depth * times], input, prod(kernel))
    return case.add(name, inputs, output, "DepthwiseConv2D", depthMultiplier=times, **options)


def fully_connected(case: Case, name: str) -> Tensor:
    rows, depth, channels = case.pick([1], [1], [2], [1, 11], [2, 3]), case.between(1, 70), case.channels()
    if case.between(0, 4):
        input, weights = case.bytes_of([*rows, depth]), case.weights([channels, depth], 0, case.between(0, 1) > 0)
        inputs = [input, weights, case.pick(None, *[case.bias(input, weights, channels)] * 3)]
    else:
        flat = case.bytes_of([max(prod(rows), channels) * depth + 9], 0.02)
        inputs = [input := case.part(flat, [*rows, depth]), case.part(flat, [channels, depth]), None]
    output = case.sums([*rows, channels], input, depth)
    return case.add(name, inputs, output, "FullyConnected", keepNumDims=True, fusedActivationFunction=case.activation())


def batch_matmul(case: Case, name: str) -> Tensor:
    batch, (rows, depth, columns) = [case.between(1, 3) for _ in range(case.between(0, 2))], [case.between(1, 19) for _ in "rdc"]
    turned, (a, b) = [case.pick(False, True) for _ in "ab"], case.broadcast(batch)
    a, b = a + [rows, depth][:: -1 if turned[0] else 1], b + [depth, columns][:: -1 if turned[1] else 1]
    input = case.bytes_of([max(prod(a), prod(b)) + 9])
    output = case.bytes_of([*batch, rows, columns], 0.3 * depth**0.5)
    return case.add(name, [case.part(input, a), case.operand(input, b)], output, "BatchMatMul", adjX=turned[0], adjY=turned[1])


def lstm(case: Case, name: str) -> Tensor:
    batch, time, depth, units = case.pick(1, 1, 2), case.between(1, 6), case.between(1, 20), case.between(1, 21)
    is_time_major = case.pick(False, True)
    outer = [time, batch] if is_time_major else [batch, time]
    input, output = case.bytes_of([*outer, depth], case.pick(0.003, 0.02)), case.tensor([*outer, units], [case.near(1 / 140, 1.3)], case.between(-20, 20))
    weights = [case.weights([units, size], 0, False) for size in (depth, units) for _ in range(4)]
    biases = [case.bias(input, gate, units) for gate in weights[:4]]
    hidden = case.variable([batch, units], output.scale, output.zero_point, "int8")
    cell = case.variable([batch, units], 2.0 ** -case.between(5, 18) * case.pick(1, 32768 / 32767), 0, "int16")
    inputs = [input, *weights, None, None, None, *biases, None, None, hidden, cell, None, None, None, None]
    options = dict(fusedActivationFunction=4, cellClip=case.pick(0.0, 10.0, 0.7), timeMajor=is_time_major)
    return case.add(name, inputs, output, "UnidirectionalSequenceLSTM", **options)


def pool(case: Case, name: str) -> Tensor:
    (image, result, kernel, options), channels = case.window(False), case.channels()
    input = case.bytes_of([*image, channels])
    return case.add(name, [input], case.alike([*result, channels], input), "Pool2D", filterHeight=kernel[0], filterWidth=kernel[1], **options)


def mean(case: Case, name: str) -> Tensor:
    input, keeps = case.bytes_of(case.shape()), case.pick(False, True)
    axes = sorted({case.between(0, len(input.shape) - 1) for _ in range(case.between(1, 2))})
    shape = [1 if axis in axes else length for axis, length in enumerate(input.shape) if keeps or axis not in axes]
    output = case.pick(case.alike(shape, input), case.bytes_of(shape), case.bytes_of(shape, 0.02), case.bytes_of(shape, 5e-9))
    written = [axis - case.pick(0, len(input.shape)) for axis in axes]
    return case.add(name, [input, case.integers(written)], output, "Reducer", keepDims=keeps)


def softmax(case: Case, name: str) -> Tensor:
    input = case.bytes_of(case.pick(case.shape(), [2, 300]), case.pick(0.004, 0.03, 0.1, 0.5, 40))
    return case.add(name, [input], case.tensor(input.shape, [1 / 256], -128), "Softmax", beta=case.pick(1.0, 1.0, 0.3))


def binary(case: Case, name: str) -> Tensor:
    shape = case.shape()
    a, b = case.pick([shape, shape], [shape, [1]], case.broadcast(shape), case.broadcast(shape))
    input = case.bytes_of([prod(shape) + 9])
    if name == "PRELU":
        slopes = case.constant(case.random.integers(-128, 128, shape[-1:], np.int8), [case.near(0.004)], case.between(-128, 50))
        return case.add(name, [case.part(input, shape), slopes], case.bytes_of(shape))
    inputs = [first := case.part(input, a), first if a == b and not case.between(0, 3) else case.operand(input, b)][:: case.pick(1, -1)]
    output = case.bytes_of(shape, dict(MUL=0.3, SQUARED_DIFFERENCE=0.8).get(name, 0.1))
    options = {} if name == "SQUARED_DIFFERENCE" else dict(fusedActivationFunction=case.activation())
    return case.add(name, inputs, output, name.title().replace("_", ""), **options)


def unary(case: Case, name: str) -> Tensor:
    shape, scale = [256], case.near(0.05, 30)
    input = case.tensor(shape, [scale], -128) if name == "RSQRT" else case.bytes_of(shape, scale)
    outputs = dict(LOGISTIC=(1 / 256, -128), TANH=(1 / 128, 0), RSQRT=(case.near(0.003 / scale**0.5), -128))
    output = case.tensor(shape, [outputs[name][0]], outputs[name][1]) if name in outputs else case.bytes_of(shape, scale)
    if name == "LEAKY_RELU":
        return case.add(name, [input], output, "LeakyRelu", alpha=case.near(0.1, 4))
    return case.add(name, [input], output)


def island(case: Case, name: str) -> Tensor:
    input = case.bytes_of([256], 0.02)
    floats = case.add(name, [input], case.tensor([256], kind="float32"))
    for step in ["SQUARE", *(case.pick("NEG", "ABS", "SIN", "COS", "TANH", "LOGISTIC", "ADD", "MUL") for _ in range(case.between(0, 2)))]:
        constants = [case.constant(np.array([case.near(1)], np.float32))] if step in ("ADD", "MUL") else []
        floats = case.add(step, [floats, *constants], case.tensor([256], kind="float32"), step.title() if constants else "")
    return case.add("QUANTIZE", [floats], case.bytes_of([256]))


def transpose(case: Case, name: str) -> Tensor:
    input = case.bytes_of(case.shape(5))
    order = case.random.permutation(len(input.shape))
    return case.add(name, [input, case.integers(order)], case.alike([input.shape[axis] for axis in order], input))


def concatenation(case: Case, name: str) -> Tensor:
    input = case.bytes_of(case.shape())
    axis, shape = case.between(-len(input.shape), len(input.shape) - 1), list(input.shape)
    shape[axis] = case.between(1, 3)
    constant = case.constant(case.random.integers(-128, 128, shape, np.int8), [input.scale], input.zero_point)
    inputs = [input, constant, case.add("RELU", [input], case.alike(input.shape, input))]
    shape[axis] = sum(tensor.shape[axis] for tensor in inputs)
    return case.add(name, inputs, case.alike(shape, input), "Concatenation", axis=axis)


def pad(case: Case, name: str) -> Tensor:
    input = case.bytes_of(case.shape())
    margins = case.random.integers(0, 3, [len(input.shape), 2])
    filling = [case.constant(np.array([case.between(-128, 127)], np.int8), [input.scale], input.zero_point)]
    output = case.alike(list(margins.sum(1) + input.shape), input)
    return case.add(name, [input, case.integers(margins), *filling[: name == "PADV2"]], output)


def strided_slice(case: Case, name: str) -> Tensor:
    input, rows, shape, masks = case.bytes_of(case.shape()), [], [], [0, 0, 0]
    for axis, length in enumerate(input.shape):
        count = 0
        while count == 0:
            row = [case.between(-length - 1, length), case.between(-length - 1, length + 1), case.pick(1, 1, 2, 3, -1, -2)]
            flags = [not case.between(0, 3) for _ in masks]
            count = len(range(length)[None if flags[0] else row[0] : None if flags[1] else row[1] : row[2]])
        if flags[2]:
            row, flags = [index := case.between(-length, length - 1), index + 1, 1], [False, False, True]
        masks = [mask | flag << axis for mask, flag in zip(masks, flags)]
        rows.append(row)
        shape += [] if flags[2] else [count]
    options = dict(zip(["beginMask", "endMask", "shrinkAxisMask"], masks))
    return case.add(name, [input, *map(case.integers, zip(*rows))], case.alike(shape, input), "StridedSlice", **options)


CASES: dict[str, Callable[[Case, str], Tensor]] = {
    "CONV_2D": conv,
    "DEPTHWISE_CONV_2D": depthwise,
    "FULLY_CONNECTED": fully_connected,
    "BATCH_MATMUL": batch_matmul,
    "UNIDIRECTIONAL_SEQUENCE_LSTM": lstm,
    **dict.fromkeys(["AVERAGE_POOL_2D", "MAX_POOL_2D"], pool),
    "MEAN": mean,
    "SOFTMAX": softmax,
    **dict.fromkeys(["ADD", "SUB", "MUL", "SQUARED_DIFFERENCE", "PRELU"], binary),
    **dict.fromkeys(["RSQRT", "LOGISTIC", "TANH", "RELU", "RELU6", "LEAKY_RELU", "QUANTIZE"], unary),
    "DEQUANTIZE": island,
    "TRANSPOSE": transpose,
    "CONCATENATION": concatenation,
    **dict.fromkeys(["PAD", "PADV2"], pad),
    "STRIDED_SLICE": strided_slice,
}


def model(operator: str, seed: int) -> bytes:
    case = Case(seed)
    return case.finish(CASES[operator](case, operator))
