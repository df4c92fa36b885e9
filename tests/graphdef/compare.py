"""Let TensorFlow run GraphDefs before and after `drr opt`, and compare the results.

usage: compare.py DRR < SIGNATURES

Each computation is tried in the main graph, in a function, and in a loop and both branches of a
condition of TensorFlow 1. SIGNATURES has a line `Op signature` for each op that drr knows, which
is checked against TensorFlow's registry. The checks of hazards.py and random_graphs.py run too.
"""

import dataclasses
import faulthandler
import functools
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

import hazards
import numpy as np
import random_graphs
from harness import count, raw, rewrite, session_of, tf, v1
from tensorflow.core.framework import types_pb2
from tensorflow.python.framework import op_def_registry

SIGNATURES = sys.stdin.read().splitlines()
ALL_SETS = "decompose-resource-ops,canonicalize,lower-tf,prepare-matmul,prepare-lifting,reassociate"
SHAPE = (4, 3)
RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0.5, 1.5, SHAPE).astype(np.float32)

# From a matrix and the handles of four variables to a matrix, all of SHAPE.
Body = Callable[[Any, list[Any]], Any]


@dataclasses.dataclass(frozen=True)
class Case:
    name: str
    rules: str
    body: Body
    # An op that the rules add or, after `-`, remove.
    evidence: str


def read(handle: Any) -> Any:
    return raw.ReadVariableOp(resource=handle, dtype=tf.float32)


def update(name: str, op: str, write: Callable[[Any, list[Any]], Any]) -> Case:
    """The write depends on a read before it, and a read after it depends on the write."""

    def body(x: Any, handles: list[Any]) -> Any:
        with tf.control_dependencies([write(tf.tanh(x * read(handles[0])), handles)]):
            return read(handles[0]) + read(handles[1])

    return Case(name, "decompose-resource-ops", body, f"-{op}")


def optimizer(name: str, slots: str, gradient: str = "grad", **arguments: float) -> Case:
    op = f"ResourceApply{name}"

    def write(grad: Any, handles: list[Any]) -> Any:
        variables = dict(zip(["var", *slots.split()], handles, strict=False))
        return getattr(raw, op)(**variables, **{gradient: grad}, **arguments)

    return update(name, op, write)


def dataset(parallel: bool) -> Body:
    def body(x: Any, _: list[Any]) -> Any:
        scale = tf.function(lambda row, by: row * by).get_concrete_function(tf.TensorSpec([3]), tf.TensorSpec([]))
        scale.add_to_graph()
        rows = raw.TensorSliceDataset(components=[x], output_shapes=[[3]])
        common = {"input_dataset": rows, "other_arguments": [x[0, 0]], "f": scale}
        common |= {"output_types": [tf.float32], "output_shapes": [[3]]}
        mapped = raw.ParallelMapDataset(**common, num_parallel_calls=2) if parallel else raw.MapDataset(**common)
        batch = {"output_types": [tf.float32], "output_shapes": [SHAPE]}
        batches = raw.BatchDatasetV2(input_dataset=mapped, batch_size=4, drop_remainder=True, **batch)
        return raw.DatasetToSingleElement(dataset=batches, **batch)[0]

    return body


def entropy(results: Any) -> Any:
    return results.backprop + results.loss[:, None]


def inner_control_input(x: Any, handles: list[Any]) -> Any:
    """Nothing but the inner addition, which the rule goes round, makes the write run."""
    with tf.control_dependencies([raw.AssignVariableOp(resource=handles[0], value=x)]):
        inner = x + 1.0
    return inner + 2.0


MOMENTUM = {"lr": 0.05, "momentum": 0.9}
RMS_PROP = {"lr": 0.01, "rho": 0.9, "momentum": 0.5, "epsilon": 1e-3}
FTRL = {"lr": 0.3, "l1": 0.002, "l2": 0.02, "lr_power": -0.5}
ADAM = {
    "beta1_power": 0.8,
    "beta2_power": 0.95,
    "lr": 0.01,
    "beta1": 0.9,
    "beta2": 0.99,
    "epsilon": 1e-3,
}
ROWS = [2, 0]
CASES = [
    optimizer("GradientDescent", "", "delta", alpha=0.1),
    optimizer("Momentum", "accum", "grad", **MOMENTUM, use_nesterov=True),
    optimizer("KerasMomentum", "accum", "grad", **MOMENTUM),
    optimizer("Adagrad", "accum", lr=0.05),
    optimizer("AdagradV2", "accum", lr=0.05, epsilon=0.01),
    optimizer("ProximalAdagrad", "accum", lr=0.05, l1=0.01, l2=0.02),
    optimizer("Adadelta", "accum accum_update", lr=0.7, rho=0.95, epsilon=1e-4),
    optimizer("Adam", "m v", "grad", **ADAM),
    optimizer("RMSProp", "ms mom", "grad", **RMS_PROP),
    optimizer("CenteredRMSProp", "mg ms mom", "grad", **RMS_PROP),
    optimizer("Ftrl", "accum linear", "grad", **FTRL),
    optimizer("FtrlV2", "accum linear", "grad", **FTRL, l2_shrinkage=0.01),
    update(
        "add",
        "AssignAddVariableOp",
        lambda x, h: raw.AssignAddVariableOp(resource=h[0], value=x),
    ),
    update(
        "sub",
        "AssignSubVariableOp",
        lambda x, h: raw.AssignSubVariableOp(resource=h[0], value=x),
    ),
    update(
        "scatter add",
        "ResourceScatterAdd",
        lambda x, h: raw.ResourceScatterAdd(resource=h[0], indices=ROWS, updates=x[:2]),
    ),
    update(
        "scatter a scalar",
        "ResourceScatterUpdate",
        lambda x, h: raw.ResourceScatterUpdate(resource=h[0], indices=ROWS, updates=x[0, 0]),
    ),
    Case(
        "gather",
        "decompose-resource-ops",
        lambda x, h: x * raw.ResourceGather(resource=h[0], indices=ROWS * 2, dtype=tf.float32),
        "-ResourceGather",
    ),
    Case(
        "identity",
        "canonicalize",
        lambda x, _: tf.maximum(tf.identity(tf.constant(1.0)), x),
        "Const",
    ),
    Case(
        "diagonal",
        "canonicalize",
        lambda x, _: tf.reduce_sum(raw.MatrixDiag(diagonal=x), 2),
        "-MatrixDiag",
    ),
    Case(
        "dense labels",
        "lower-tf",
        lambda x, _: entropy(raw.SoftmaxCrossEntropyWithLogits(features=x, labels=tf.nn.softmax(-x))),
        "-SoftmaxCrossEntropyWithLogits",
    ),
    Case(
        "sparse labels",
        "lower-tf",
        lambda x, _: entropy(raw.SparseSoftmaxCrossEntropyWithLogits(features=x, labels=ROWS * 2)),
        "-SparseSoftmaxCrossEntropyWithLogits",
    ),
    Case(
        "matmul",
        "prepare-matmul",
        lambda x, _: x @ tf.matmul(x, x / 9, transpose_a=True),
        "Transpose",
    ),
    Case("lifting", "prepare-lifting", lambda x, _: (x @ X[:3] - X[0]) * X[1], "AddV2"),
    Case(
        "reassociate",
        "reassociate",
        lambda x, _: (((1.0 + x) + 2.0) - X[0]) - 0.5,
        "Const",
    ),
    Case("inner control input", "reassociate", inner_control_input, "Const"),
    Case("map", "data-optimization", dataset(parallel=False), "MapAndBatchDataset"),
    Case(
        "parallel map",
        "data-optimization",
        dataset(parallel=True),
        "MapAndBatchDataset",
    ),
]


def in_main_graph(body: Body, x: Any, handles: list[Any]) -> Any:
    with tf.device("/CPU:0"), v1.colocate_with(handles[0]):
        return body(x, handles)


def in_function(body: Body, x: Any, handles: list[Any]) -> Any:
    return tf.function(lambda x: body(x, handles), autograph=False)(x)


def in_loop(body: Body, x: Any, handles: list[Any]) -> Any:
    def step(index: Any, x: Any) -> Any:
        with tf.control_dependencies([x]):
            result = tf.ensure_shape(body(x, handles), SHAPE)
        return index + 1, result

    return v1.while_loop(lambda index, _: index < 3, step, [0, x])[1]


def in_taken_branch(body: Body, x: Any, handles: list[Any]) -> Any:
    return v1.cond(x[0, 0] > 0, lambda: body(x, handles), lambda: -x)


def in_other_branch(body: Body, x: Any, handles: list[Any]) -> Any:
    return v1.cond(x[0, 0] < 0, lambda: body(x, handles), lambda: -x)


CONTEXTS = [in_main_graph, in_function, in_loop, in_taken_branch, in_other_branch]


def build(body: Body, context: Callable[[Body, Any, list[Any]], Any] = in_main_graph) -> Any:
    with tf.Graph().as_default() as graph:
        handles = [raw.VarHandleOp(dtype=tf.float32, shape=SHAPE, shared_name=f"v{i}") for i in range(4)]
        starts = [X, X / 9, X * 2, X / 3]
        tf.group(
            [raw.AssignVariableOp(resource=h, value=s) for h, s in zip(handles, starts, strict=True)],
            name="init",
        )
        tf.stack([read(handle) for handle in handles], name="variables")
        tf.identity(
            context(body, v1.placeholder(tf.float32, SHAPE, name="x"), handles),
            name="y",
        )
    return graph.as_graph_def()


def run(graph_def: Any, feeds: dict[str, Any], fetch: str = "y:0") -> Any:
    """What two steps give, and the variables after them."""
    with session_of(graph_def) as session:
        session.run("init")
        results = [
            session.run(fetch, feeds),
            session.run(fetch, feeds),
            session.run("variables:0"),
        ]
    return np.concatenate([np.ravel(result) for result in results if result is not None])


def check_case(case: Case, context: Callable[[Body, Any, list[Any]], Any]) -> None:
    before = build(case.body, context)
    after = rewrite(before, case.rules, feeds=[])
    op = case.evidence.removeprefix("-")
    assert count(after, op) > count(before, op) if op == case.evidence else count(after, op) == 0, "no rewrite"
    names = [node.name for node in before.node]
    assert [node.name for node in after.node if node.name in set(names)] == names, "names changed"
    np.testing.assert_allclose(run(after, {"x:0": X}), run(before, {"x:0": X}), rtol=1e-4, atol=1e-5)
    if context is in_function:
        assert rewrite(before, case.rules, [], "in.pbtxt", "out.pbtxt") == after, "text differs from binary"
        assert rewrite(before, "", [], "in.pb", "out.pbtxt") == before, "no rules, but a change"


def check_feeds() -> None:
    """A fed gradient needs no `x`, and a fed constant still counts."""

    def body(x: Any, handles: list[Any]) -> Any:
        arguments = ADAM | {
            "beta1": tf.constant(0.9, name="beta1"),
            "grad": tf.square(x, name="gradient"),
        }
        raw.ResourceApplyAdam(var=handles[0], m=handles[1], v=handles[2], name="step", **arguments)
        return x

    before = build(body)
    feeds = {"gradient:0": X, "beta1:0": 0.5}
    for names in None, list(feeds):
        after = rewrite(before, "decompose-resource-ops", names)
        np.testing.assert_allclose(run(after, feeds, "step"), run(before, feeds, "step"), rtol=1e-5)


def check_keras_step(optimizer: str, layer: Callable[[Any], Any]) -> None:
    """With TensorFlow's own shapes recorded, drr must accept the step and what it makes of it."""
    keras = tf.keras
    inputs = keras.Input([5], dtype="int32")
    hidden = layer(keras.layers)(keras.layers.Embedding(9, 4)(inputs))
    model = keras.Model(inputs, keras.layers.Dense(3)(keras.layers.Flatten()(hidden)))
    model.compile(optimizer, keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    batch = tf.TensorSpec([None, 5], tf.int32), tf.TensorSpec([None], tf.int32)
    step = tf.function(model.train_step, autograph=False)
    graph = tf.function(lambda batch: step(batch), autograph=False).get_concrete_function(batch).graph
    for rules, feeds in itertools.product(["lower-tf", ALL_SETS], [None, []]):
        after = rewrite(graph.as_graph_def(add_shapes=True), rules, feeds)
        assert count(after, "SparseSoftmaxCrossEntropyWithLogits") == 0, "no rewrite"


def check_element_types() -> None:
    """drr accepts each op that it knows with every type that TensorFlow allows for it."""
    graph_def = v1.GraphDef()
    fillers = {"int": {"i": 1}, "float": {"f": 1}, "bool": {"b": True}, "string": {"s": b"SAME"}}
    fillers |= {"func": {"func": {"name": "f"}}, "shape": {"shape": {}}, "tensor": {"tensor": {"dtype": 1}}}
    for op in (op_def_registry.get(line.split()[0]) for line in SIGNATURES):
        allowed = {a.name: a.allowed_values.list.type or [types_pb2.DT_FLOAT] for a in op.attr if a.type == "type"}
        for varied, data_type in [(name, number) for name, numbers in allowed.items() for number in numbers]:
            node = graph_def.node.add(name=f"{op.name}_{varied}_{data_type}", op=op.name)
            for attribute in op.attr:
                if attribute.type == "type":
                    node.attr[attribute.name].type = allowed[attribute.name][0]
                elif not attribute.HasField("default_value"):
                    node.attr[attribute.name].CopyFrom(v1.AttrValue(**fillers.get(attribute.type, {"list": {}})))
            node.attr[varied].type = data_type
            for index in range(len(op.input_arg)):
                node.input.append(graph_def.node.add(name=f"{node.name}/{index}", op="Unknown").name)
    assert rewrite(graph_def, "") == graph_def


def check_signatures() -> None:
    def type_name(number: int) -> str:
        return str(types_pb2.DataType.Name(number)).removeprefix("DT_").lower()

    def spell(op: Any, argument: Any) -> str:
        if argument.type_list_attr:
            return f"*{argument.type_list_attr}"
        defaults = [a.default_value.type for a in op.attr if a.name == argument.type_attr and a.default_value.type]
        element = "=".join([argument.type_attr or type_name(argument.type), *map(type_name, defaults)])
        return f"{argument.number_attr}*{element}" if argument.number_attr else element

    assert SIGNATURES, "no signatures"
    for name, *words in map(str.split, SIGNATURES):
        op = op_def_registry.get(name)
        inputs = [spell(op, argument) for argument in op.input_arg]
        outputs = [f"{argument.name}:{spell(op, argument)}" for argument in op.output_arg]
        assert words == [*inputs, "->", *outputs], name


def failures() -> Iterator[str]:
    checks: dict[str, Callable[[], None]] = {
        "signatures": check_signatures,
        "element types": check_element_types,
        "feeds": check_feeds,
        "keras adam": lambda: check_keras_step("adam", lambda layers: layers.LayerNormalization()),
        "keras rmsprop": lambda: check_keras_step("rmsprop", lambda layers: layers.BatchNormalization()),
        **hazards.CHECKS,
        **random_graphs.CHECKS,
    }
    for case in CASES:
        for context in CONTEXTS:
            checks[f"{case.name} {context.__name__}"] = functools.partial(check_case, case, context)
    for name, check in checks.items():
        # A session in a deadlock does not close, even after its step has timed out.
        faulthandler.dump_traceback_later(600, exit=True)
        try:
            check()
        except (
            AssertionError,
            ValueError,
            tf.errors.OpError,
        ) as error:
            yield f"{name}: {str(error)[:600]}"
    print(f"{len(checks)} checks")


if __name__ == "__main__":
    v1.disable_control_flow_v2()
    sys.exit("\n".join(failures()) or 0)
