"""Trains a small LSTM to tell four gestures apart, and converts it to INT8.

    pip install tensorflow-cpu tf-keras tflite-micro pyyaml
    python examples/gestures/train.py

The data is synthetic: a three-axis accelerometer at 25 Hz, with gravity in any direction and noise. The script
writes gestures.tflite, and windows.bin: unseen windows, each with its gesture and TensorFlow Lite Micro's scores.
"""

import os

os.environ["TF_USE_LEGACY_KERAS"] = "1"

from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
import tf_keras as keras
from numpy.typing import NDArray
from tflite_micro.python.tflite_micro import runtime

HERE = Path(__file__).parent
GESTURES, SAMPLES, AXES = ["rest", "shake", "circle", "tap"], 32, 3
RANDOM = np.random.default_rng(0)


def window(gesture: str) -> NDArray[np.float32]:
    """In units of gravity."""
    time, size = np.arange(SAMPLES)[:, None] / 25, RANDOM.uniform(0.3, 1)
    (across, along, _), down = np.linalg.qr(RANDOM.normal(size=(AXES, AXES)))[0], RANDOM.normal(size=AXES)
    angle = 2 * np.pi * (RANDOM.uniform(1.5, 4) * time + RANDOM.uniform())
    motions = {
        "rest": 0 * time,
        "shake": np.sin(angle) * across,
        "circle": np.sin(angle) * across + np.cos(angle) * along,
        "tap": 2 * np.exp(-(((time - RANDOM.uniform(0.1, 1.1)) / 0.05) ** 2)) * across,
    }
    signal = size * motions[gesture] + down / np.linalg.norm(down) + RANDOM.normal(0, 0.08, (SAMPLES, AXES))
    return np.asarray(signal, np.float32)


def data(count: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    labels = np.arange(count) % len(GESTURES)
    return np.stack([window(GESTURES[label]) for label in labels]), labels


def network(batch_size: int | None) -> Any:
    layers = keras.layers
    return keras.Sequential([
        layers.Input((SAMPLES, AXES), batch_size=batch_size, name="acceleration"),
        layers.Conv1D(16, 4, strides=2, padding="same", activation="relu"),
        layers.LSTM(16, return_sequences=True),
        layers.GlobalAveragePooling1D(),
        layers.Dense(len(GESTURES), activation="softmax"),
    ])


def convert(model: Any, typical: NDArray[np.float32]) -> bytes:
    converter = tf.lite.TFLiteConverter.from_keras_model(model)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = lambda: ([signal[None]] for signal in typical)
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.inference_input_type = converter.inference_output_type = tf.int8
    return bytes(converter.convert())


def main() -> None:
    keras.utils.set_random_seed(0)
    (signals, labels), (unseen, answers), trained = data(8000), data(100), network(None)
    trained.compile(keras.optimizers.Adam(0.01), "sparse_categorical_crossentropy")
    trained.fit(signals, labels, batch_size=128, epochs=25, verbose=0)
    # The converter fuses the LSTM into one operator only if the batch has a fixed size.
    single = network(1)
    single.set_weights(trained.get_weights())
    (HERE / "gestures.tflite").write_bytes(convert(single, signals[:300]))

    interpreter, records, right = runtime.Interpreter.from_file(str(HERE / "gestures.tflite")), b"", 0
    affine = interpreter.get_input_details(0)["quantization_parameters"]
    for signal, answer in zip(unseen, answers):
        input = (np.round(signal / affine["scales"][0]) + affine["zero_points"][0]).clip(-128, 127).astype(np.int8)
        interpreter.reset()
        interpreter.set_input(input[None], 0)
        interpreter.invoke()
        records += input.tobytes() + bytes([answer]) + interpreter.get_output(0).tobytes()
        right += interpreter.get_output(0).argmax() == answer
    (HERE / "windows.bin").write_bytes(records)
    print(f"right, of {len(answers)}: {(trained(unseen).numpy().argmax(1) == answers).sum()} in floats, {right} in INT8")


if __name__ == "__main__":
    main()
