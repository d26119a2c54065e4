"""Writes the files here. Needs `pip install ai-edge-litert`."""

import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[3] / "tests/models"))
from writer import Tensor, Writer


def floats(writer: Writer) -> Tensor:
    return writer.tensor([1, 4], kind="float32")


def one_operator(name: str, kind: str = "int8") -> tuple[Writer, Tensor]:
    writer = Writer()
    input, output = (writer.tensor([1, 4], [0.5] * (kind == "int8"), kind=kind) for _ in range(2))
    return writer, writer.add(name, [input], output)


models = dict(float=one_operator("RELU", "float32"), unknown=one_operator("GATHER"), custom=one_operator("CUSTOM"), dynamic=one_operator("RELU"))
models["custom"][0].model.operatorCodes[0].customCode = "My\nFft"
models["dynamic"][0].graph.tensors[0].shapeSignature = [1, -1]

writer = Writer()
inner = writer.add("DEQUANTIZE", [writer.tensor([1, 4], [0.5])], floats(writer))
inner = writer.add("ADD", [inner, writer.constant(np.arange(4, dtype=np.float32))], floats(writer))
models["island"] = writer, writer.add("QUANTIZE", [inner], writer.tensor([1, 4], [0.5]))

writer = Writer()
inner = writer.add("QUANTIZE", [floats(writer)], writer.tensor([1, 4], [0.5], 3))
inner = writer.add("RELU", [inner], writer.tensor([1, 4], [0.25], -128))
models["float_ends"] = writer, writer.add("DEQUANTIZE", [inner], floats(writer))

for name, (writer, output) in models.items():
    (HERE / f"{name}.tflite").write_bytes(writer.finish(output))
