"""Seeded random graphs: updates in no order, and arithmetic of which random nodes are fed.

All numbers are small integers, and the updates commute, so the results must be equal exactly. Scatters are
left to `hazards.py`: their kernels share the variable's lock, so TensorFlow itself loses updates among them.
"""

import functools
import random
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import raw, rewrite, session_of, tf, v1
from hazards import Trial

SHAPE = [4, 2000]


def random_update(choices: random.Random, handle: Any, has_rule: bool) -> Any:
    amount = float(choices.randint(1, 5))
    whole = tf.fill(SHAPE, amount)
    if not has_rule:
        return raw.ResourceApplyProximalGradientDescent(var=handle, alpha=1.0, l1=0.0, l2=0.0, delta=whole)
    return choices.choice(
        [
            lambda: raw.AssignAddVariableOp(resource=handle, value=whole),
            lambda: raw.AssignSubVariableOp(resource=handle, value=whole),
            lambda: raw.ResourceApplyGradientDescent(var=handle, alpha=2.0, delta=whole),
        ]
    )()


def somewhere(choices: random.Random, action: Callable[[], Any], depth: int = 2) -> Any:
    """Runs `action` directly or inside calls, branches and loops, and gives a tensor that follows it."""

    def inner() -> Any:
        if depth > 0:
            return somewhere(choices, action, depth - 1)
        with tf.control_dependencies([action()]):
            return tf.constant(0)

    def loop() -> Any:
        return v1.while_loop(lambda index, _: index < 3, lambda index, _: (index + 1, inner()), [0, 0])[1]

    def branch() -> Any:
        return v1.cond(tf.random.uniform([]) < choices.choice([-1.0, 2.0, 2.0]), inner, lambda: tf.constant(0))

    return choices.choice([inner, inner, inner, loop, branch, tf.function(inner, autograph=False)])()


def unordered_updates(seed: int) -> tuple[Any, list[Any]]:
    choices = random.Random(seed)
    variables = [tf.Variable(tf.zeros(SHAPE)) for _ in range(3)]

    def update() -> Any:
        handle = choices.choice(variables).handle
        handle = tf.identity(handle) if choices.random() < 0.3 else handle
        return random_update(choices, handle, has_rule=choices.random() < 0.9)

    done: list[Any] = []
    for _ in range(8):
        with tf.control_dependencies([other for other in done if choices.random() < 0.1]):
            done.append(somewhere(choices, update))
    return tf.reduce_min(variables, axis=2), done


def arithmetic(choices: random.Random) -> Any:
    with tf.Graph().as_default() as graph:
        values = [v1.placeholder(tf.float32, [2], "x")]

        def constant() -> Any:
            with tf.control_dependencies(choices.sample(values, choices.random() < 0.2)):
                value = tf.constant([float(choices.randint(-9, 9)) for _ in range(2)])
            return tf.identity(value) if choices.random() < 0.3 else value

        for _ in range(25):
            op = choices.choice([raw.AddV2, raw.AddV2, raw.Sub, raw.Sub, raw.Maximum, raw.Minimum])
            operands = [choices.choice(values[-3:]), constant() if choices.random() < 0.8 else choices.choice(values)]
            if choices.random() < 0.3:
                operands.reverse()
            values.append(op(x=operands[0], y=operands[1]))
    return graph.as_graph_def()


def check_feeds(seed: int) -> None:
    choices = random.Random(seed)
    before = arithmetic(choices)
    outputs = [f"{node.name}:0" for node in before.node]
    fed = choices.sample(outputs[1:], seed % 8)
    feed = {name: [choices.randint(-99, 99), choices.randint(-99, 99)] for name in ["x:0", *fed]}
    results = []
    for graph_def in before, *(rewrite(before, "reassociate,canonicalize", feeds) for feeds in (None, fed)):
        with session_of(graph_def) as session:
            results.append(session.run(outputs, feed))
    assert graph_def != before or fed, "no rewrite"
    np.testing.assert_array_equal(results[1:], [results[0]] * 2)


CHECKS: dict[str, Callable[[], None]] = {
    **{
        f"updates {seed}": functools.partial(
            Trial(steps=10, threads=3).check, functools.partial(unordered_updates, seed)
        )
        for seed in range(15)
    },
    **{f"feeds {seed}": functools.partial(check_feeds, seed) for seed in range(40)},
}
