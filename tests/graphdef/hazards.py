"""Graphs on which a careless rewrite gives another result: races, feeds, rounding and failed elements."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from harness import count, raw, rewrite, session_of, tf, v1

DECOMPOSE = "decompose-resource-ops"
# Large enough for one update to overtake another.
SIZE = 20_000

CHECKS: dict[str, Callable[[], None]] = {}


@dataclasses.dataclass(frozen=True)
class Trial:
    """What to rewrite, which op must then be `gone` or `new`, and how to run the graph before and after."""

    gone: str | None = None
    new: str | None = None
    rules: str = DECOMPOSE
    feed: dict[str, Any] | None = None
    steps: int = 0
    threads: int = 1

    def result(self, graph_def: Any, optimize: bool = False) -> Any:
        def step(_: int) -> None:
            with contextlib.suppress(tf.errors.InvalidArgumentError):
                session.run("step")

        with session_of(graph_def, optimize) as session, ThreadPoolExecutor(self.threads) as pool:
            session.run("init")
            list(pool.map(step, range(self.steps * self.threads)))
            return session.run("out:0", self.feed).tolist()

    def check(self, build: Callable[[], tuple[Any, list[Any]]]) -> None:
        """`build` returns the value to fetch, and the updates of one step."""
        with tf.Graph().as_default() as graph:
            out, updates = build()
            tf.identity(out, name="out")
            tf.group(updates, name="step")
            v1.variables_initializer(v1.global_variables(), name="init")
        before = graph.as_graph_def()
        expected = self.result(before)
        cautious, told = (rewrite(before, self.rules, feeds) for feeds in (None, list(self.feed or {})))
        assert self.gone is None or count(told, self.gone) == 0 < count(before, self.gone), "no rewrite"
        assert self.new is None or count(cautious, self.new) > count(before, self.new), "no rewrite"
        # TensorFlow's own optimizer must keep the locks. It would also merge constants itself.
        for after, optimize in [(cautious, False), (told, self.rules == DECOMPOSE)]:
            actual = self.result(after, optimize)
            assert actual == expected, f"{actual} in place of {expected}"

    def __call__(self, build: Callable[[], tuple[Any, list[Any]]]) -> None:
        CHECKS[build.__name__] = functools.partial(self.check, build)


def counter() -> Any:
    return tf.Variable(tf.zeros([SIZE]))


def add_one(variable: Any) -> Any:
    return variable.assign_add(tf.ones([SIZE]), read_value=False)


def momentum(var: Any, accum: Any) -> Any:
    return raw.ResourceApplyMomentum(var=var, accum=accum, lr=0.5, grad=[1.0, 1.0], momentum=0.5)


def call(action: Callable[..., Any], *arguments: Any, **options: bool) -> Any:
    def body(*arguments: Any) -> Any:
        action(*arguments)
        return tf.ones([])

    return tf.function(body, autograph=False, **options)(*arguments)


def drain(dataset: Any) -> Any:
    return raw.DatasetToSingleElement(
        dataset=dataset.batch(1000)._variant_tensor, output_types=[tf.int64], output_shapes=[[None]]
    )[0]


@Trial("AssignAddVariableOp", steps=300)
def unordered_updates() -> tuple[Any, list[Any]]:
    v = counter()
    return tf.reduce_min(v), [add_one(v) for _ in range(3)]


@Trial("ResourceScatterAdd", steps=300)
def shared_embedding() -> tuple[Any, list[Any]]:
    v = tf.Variable(tf.zeros([4, 2]))
    losses = [-tf.reduce_mean(tf.nn.embedding_lookup(v, [row])) for row in (0, 1)]
    return tf.reduce_sum(v), [v1.train.GradientDescentOptimizer(1.0).minimize(loss) for loss in losses]


for locks in False, True:

    def concurrent_steps(use_locking: bool = locks) -> tuple[Any, list[Any]]:
        v = counter()
        optimizer = v1.train.GradientDescentOptimizer(1.0, use_locking)
        return tf.reduce_min(v), [optimizer.apply_gradients([(-tf.ones([SIZE]), v)])]

    concurrent_steps.__name__ += f" {locks}"
    Trial("ResourceApplyGradientDescent", steps=100, threads=4)(concurrent_steps)


def counting_loop(v: Any) -> Any:
    def body(index: Any, total: Any) -> tuple[Any, Any]:
        with tf.control_dependencies([add_one(v)]):
            total += 1
        return index + 1, total

    return tf.while_loop(lambda index, _: index < 50, body, [0, 0])


@Trial("AssignAddVariableOp", steps=5)
def parallel_iterations() -> tuple[Any, list[Any]]:
    v = counter()
    return tf.reduce_min(v), counting_loop(v)


@Trial("AssignAddVariableOp", steps=5, threads=2)
def loop_in_a_function_beside_an_update() -> tuple[Any, list[Any]]:
    v = counter()
    return tf.reduce_min(v), [tf.function(lambda: counting_loop(v), autograph=False)(), add_one(v)]


@Trial("AssignAddVariableOp", steps=5)
def argument_that_waits_for_another_update() -> tuple[Any, list[Any]]:
    """TensorFlow inlines the branch. If that took the lock before its argument came, the step would hang."""
    v, w = counter(), counter()
    slow = tf.ones([300, 300])
    with tf.control_dependencies([slow @ slow @ slow]):
        first = add_one(w)
    with tf.control_dependencies([first]):
        amount = w.read_value()

    def add(handle: Any, amount: Any) -> Any:
        raw.AssignAddVariableOp(resource=handle, value=amount)
        return tf.ones([])

    branch = tf.function(add, autograph=False).get_concrete_function(v.handle, amount)
    branch.add_to_graph()
    condition = v1.placeholder_with_default(True, [])
    (done,) = raw.If(
        cond=condition, input=[v.handle, amount], Tout=[tf.float32], then_branch=branch, else_branch=branch
    )
    done.op._set_attr("_lower_using_switch_merge", v1.AttrValue(b=True))
    return tf.reduce_min(v), [done]


def counting_map(updates: int) -> tuple[Any, Any]:
    v = counter()

    def visit(element: Any) -> Any:
        for _ in range(updates):
            add_one(v)
        return element

    return v, tf.function(visit, autograph=False)


@Trial("AssignAddVariableOp", steps=5)
def parallel_map() -> tuple[Any, list[Any]]:
    v, visit = counting_map(1)
    return tf.reduce_min(v), [drain(tf.data.Dataset.range(100).map(visit, num_parallel_calls=4)), add_one(v)]


@Trial(steps=5)
def map_on_one_thread() -> tuple[Any, list[Any]]:
    v, visit = counting_map(3)
    mapped = tf.data.Dataset.range(20).map(visit)
    mapped._variant_tensor.op._set_attr("use_inter_op_parallelism", v1.AttrValue(b=False))
    return tf.reduce_min(v), [drain(mapped), add_one(v)]


@Trial(steps=30)
def update_in_a_reduction() -> tuple[Any, list[Any]]:
    v, visit = counting_map(1)
    total = tf.data.Dataset.range(10).reduce(np.int64(0), lambda _, element: visit(element))
    return tf.reduce_min(v), [total, add_one(v)]


@Trial(steps=100)
def compiled_function() -> tuple[Any, list[Any]]:
    v = counter()
    return tf.reduce_min(v), [call(lambda: call(lambda: add_one(v)), jit_compile=True)]


@Trial(steps=300)
def beside_an_op_without_a_rule() -> tuple[Any, list[Any]]:
    v = counter()
    return tf.reduce_sum(v[:2]), [add_one(v), raw.ResourceScatterSub(resource=v.handle, indices=[0], updates=[3.0])]


@Trial(steps=300)
def beside_an_op_whose_rule_does_not_fire() -> tuple[Any, list[Any]]:
    v = tf.Variable(tf.zeros([SIZE]), shape=tf.TensorShape(None))
    return tf.reduce_sum(v[:2]), [add_one(v), raw.ResourceScatterAdd(resource=v.handle, indices=[0], updates=3.0)]


@Trial(steps=300)
def beside_an_assignment() -> tuple[Any, list[Any]]:
    """The addition comes before the assignment or after it, so the sum never exceeds 1."""
    v, most = counter(), tf.Variable(1.0)
    with tf.control_dependencies([add_one(v), v.assign(tf.zeros([SIZE]), read_value=False)]):
        return most, [most.assign(tf.maximum(most, tf.reduce_max(v.read_value())))]


@Trial("AssignAddVariableOp", steps=3)
def beside_a_saver() -> tuple[Any, list[Any]]:
    v = counter()
    v1.train.Saver()
    return tf.reduce_min(v), [add_one(v)]


@Trial("AssignAddVariableOp", steps=20, threads=2)
def failing_update_frees_the_lock() -> tuple[Any, list[Any]]:
    v, other = tf.Variable([0.0, 0.0], shape=tf.TensorShape(None)), tf.Variable(0.0)
    with tf.control_dependencies([other.assign_add(1.0, read_value=False)]):
        return other, [v.assign_add([1.0, 2.0, 3.0], read_value=False)]


@Trial(steps=1)
def copied_handle() -> tuple[Any, list[Any]]:
    v = tf.Variable([1.0, 2.0])
    return v, [momentum(v.handle, tf.identity(v.handle))]


@Trial(steps=1)
def handles_of_one_name() -> tuple[Any, list[Any]]:
    v = tf.Variable([1.0, 2.0], name="v")
    return v, [momentum(v.handle, raw.VarHandleOp(dtype=tf.float32, shape=[2], shared_name="v"))]


@Trial(steps=1)
def one_handle_for_two_arguments() -> tuple[Any, list[Any]]:
    v = tf.Variable([1.0, 2.0])
    return v, [call(momentum, v.handle, v.handle)]


@Trial("ResourceApplyMomentum", steps=2)
def two_handles_for_two_arguments() -> tuple[Any, list[Any]]:
    v, accum = tf.Variable([1.0, 2.0]), tf.Variable([0.0, 1.0])
    return v, [call(momentum, v.handle, accum.handle)]


@Trial(steps=1)
def handle_from_a_branch() -> tuple[Any, list[Any]]:
    v, other = tf.Variable([1.0, 2.0]), tf.Variable([3.0, 4.0])
    return v, [momentum(v.handle, v1.cond(other[0] > 0, lambda: v.handle, lambda: other.handle))]


@Trial()
def scatter_on_empty_rows() -> tuple[Any, list[Any]]:
    v = tf.Variable(tf.zeros([3, 0]), shape=tf.TensorShape([3, None]))
    return tf.shape(v.scatter_add(tf.IndexedSlices(tf.zeros([1, 0]), [0]))), []


def x(dtype: Any = tf.float32, shape: tuple[int, ...] = ()) -> Any:
    return v1.placeholder(dtype, shape, "x")


@Trial(rules="reassociate", feed={"x:0": 0, "mid:0": 100})
def fed_sum() -> tuple[Any, list[Any]]:
    return tf.add(x(), 1.0, name="mid") + 2.0, []


@Trial(rules="canonicalize", feed={"rate:0": 5})
def fed_constant() -> tuple[Any, list[Any]]:
    return tf.identity(tf.constant(0.1, name="rate")) * 2.0, []


@Trial(rules="canonicalize,reassociate", feed={"x:0": 0, "copy:0": 5})
def fed_node_that_is_replaced() -> tuple[Any, list[Any]]:
    return (x() + tf.identity(tf.constant(1.0), name="copy")) + 2.0, []


for small in 1e-8, 1e-7, 1e-5:

    def epsilon(epsilon: float = small) -> tuple[Any, list[Any]]:
        return tf.math.log((x() - 1.0) + epsilon), []

    epsilon.__name__ += f" {small}"
    Trial(rules="reassociate", feed={"x:0": 1})(epsilon)


@Trial(rules="reassociate", feed={"x:0": 2.7})
def rounding_by_a_huge_constant() -> tuple[Any, list[Any]]:
    return (x() + 1.5 * 2**23) - 1.5 * 2**23, []


@Trial(rules="prepare-lifting", feed={"x:0": [[260]]})
def half_overflow() -> tuple[Any, list[Any]]:
    product = tf.matmul(x(tf.float16, (1, 1)), tf.ones([1, 1], tf.float16))
    return (product - np.float16(250)) * np.float16(256), []


def batches(calls: int | None) -> Any:
    """The division fails at element 4."""
    return tf.data.Dataset.range(12).map(lambda n: n + 0 // (n - 4), num_parallel_calls=calls).batch(3)


@Trial(rules="data-optimization")
def ignored_errors() -> tuple[Any, list[Any]]:
    return drain(batches(None).prefetch(1).ignore_errors().unbatch()), []


@Trial(rules="data-optimization")
def errors_ignored_by_a_caller() -> tuple[Any, list[Any]]:
    return drain(tf.data.Dataset.range(1).flat_map(lambda _: batches(2)).ignore_errors().unbatch()), []


@Trial(new="MapAndBatchDataset", rules="data-optimization")
def fused_parallel_map() -> tuple[Any, list[Any]]:
    return drain(tf.data.Dataset.range(10).map(lambda n: n * n, num_parallel_calls=-1).batch(4).unbatch()), []
