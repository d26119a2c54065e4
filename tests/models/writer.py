"""Writes small .tflite files."""

from dataclasses import dataclass
from typing import Any, Sequence

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray


@dataclass
class Tensor:
    index: int
    shape: list[int]
    scale: float
    zero_point: int


class Writer:
    def __init__(self) -> None:
        self.graph, self.model = schema.SubGraphT(), schema.ModelT()
        self.graph.tensors, self.graph.operators = [], []
        self.model.version, self.model.subgraphs = 3, [self.graph]
        self.model.operatorCodes, self.model.buffers = [], [schema.BufferT()]

    def tensor(
        self, shape: Sequence[int], scales: Sequence[float] = (), zero_point: int = 0, kind: str = "int8", axis: int = 0
    ) -> Tensor:
        tensor = schema.TensorT()
        tensor.name, tensor.shape = f"t{len(self.graph.tensors)}", [int(length) for length in shape]
        tensor.type = getattr(schema.TensorType, kind.upper())
        if len(scales):
            tensor.quantization = schema.QuantizationParametersT()
            tensor.quantization.scale, tensor.quantization.zeroPoint = list(scales), [zero_point] * len(scales)
            tensor.quantization.quantizedDimension = axis
        self.graph.tensors.append(tensor)
        return Tensor(len(self.graph.tensors) - 1, tensor.shape, scales[0] if len(scales) else 0, zero_point)

    def constant(self, data: NDArray[Any], scales: Sequence[float] = (), zero_point: int = 0, axis: int = 0) -> Tensor:
        tensor, buffer = self.tensor(data.shape, scales, zero_point, data.dtype.name, axis), schema.BufferT()
        buffer.data = np.frombuffer(data.tobytes(), np.uint8)
        self.graph.tensors[-1].buffer = len(self.model.buffers)
        self.model.buffers.append(buffer)
        return tensor

    def integers(self, values: Any) -> Tensor:
        return self.constant(np.array(values, np.int32))

    def variable(self, shape: Sequence[int], scale: float, zero_point: int, kind: str) -> Tensor:
        tensor = self.tensor(shape, [scale], zero_point, kind)
        self.graph.tensors[-1].isVariable = True
        return tensor

    def add(self, name: str, inputs: Sequence[Tensor | None], output: Tensor, options: str = "", **values: Any) -> Tensor:
        code, operator = schema.OperatorCodeT(), schema.OperatorT()
        code.builtinCode = getattr(schema.BuiltinOperator, name)
        code.deprecatedBuiltinCode = min(code.builtinCode, 127)
        operator.opcodeIndex = len(self.model.operatorCodes)
        operator.inputs, operator.outputs = [tensor.index if tensor else -1 for tensor in inputs], [output.index]
        if options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, f"{options}Options")
            operator.builtinOptions = getattr(schema, f"{options}OptionsT")()
            vars(operator.builtinOptions).update(values)
        self.model.operatorCodes.append(code)
        self.graph.operators.append(operator)
        return output

    def finish(self, output: Tensor) -> bytes:
        """The first tensor is the input."""
        self.graph.inputs, self.graph.outputs = [0], [output.index]
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return bytes(builder.Output())
