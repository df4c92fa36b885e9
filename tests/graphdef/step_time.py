"""Times a training step on TensorFlow before and after `decompose-resource-ops`.

usage: step_time.py DRR

The step is written as Keras 3 writes Adam: a function with three in-place updates for each weight.
Both graphs run in turn with TensorFlow's own optimizer on, and the median of each is printed.
"""

import time
from typing import Any

import numpy as np
import tensorflow as tf
from harness import count, rewrite, session_of, v1

LAYERS = 8
BATCH = 64
ROUNDS = 100


def build(width: int) -> Any:
    random = np.random.default_rng(0)
    with tf.Graph().as_default() as graph:
        shapes = [(width, width), (width,)] * LAYERS
        weights = [tf.Variable(random.normal(0, width**-0.5, shape), dtype=tf.float32) for shape in shapes]
        slots = [[tf.Variable(tf.zeros(shape)) for _ in range(2)] for shape in shapes]

        def step(x: Any) -> Any:
            with tf.GradientTape() as tape:
                for kernel, bias in zip(weights[::2], weights[1::2], strict=True):
                    x = tf.tanh(x @ kernel + bias)
                loss = tf.reduce_mean(tf.square(x - 0.5))
            for weight, gradient, (m, v) in zip(weights, tape.gradient(loss, weights), slots, strict=True):
                m.assign_add((gradient - m) * 0.1)
                v.assign_add((tf.square(gradient) - v) * 0.001)
                weight.assign_sub(m * 1e-4 / (tf.sqrt(v) + 1e-7))
            return loss

        inputs = tf.constant(random.normal(size=(BATCH, width)), tf.float32)
        tf.identity(tf.function(step, autograph=False)(inputs), name="loss")
        v1.variables_initializer(v1.global_variables(), name="init")
    return graph.as_graph_def()


def clocks() -> Any:
    return np.array([time.perf_counter(), time.process_time()])


def main() -> None:
    for width in 32, 512:
        before = build(width)
        after = rewrite(before, "decompose-resource-ops")
        with session_of(before, optimize=True) as first, session_of(after, optimize=True) as second:
            times: dict[Any, list[Any]] = {first: [], second: []}
            for session in times:
                session.run("init")
            for _ in range(ROUNDS):
                for session, samples in times.items():
                    start = clocks()
                    session.run("loss:0")
                    samples.append(clocks() - start)
        print(f"width {width}, {count(after, 'MutexLock')} updates")
        medians = [1000 * np.median(samples, axis=0) for samples in times.values()]
        for clock, old, new in zip(["wall", "CPU"], *medians, strict=True):
            print(f"  {clock}: {old:.2f} ms before, {new:.2f} ms after, {new / old:.2f} times")


if __name__ == "__main__":
    main()
