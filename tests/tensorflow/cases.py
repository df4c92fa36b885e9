"""The programs on which the rule sets are compared with TensorFlow's kernels."""

import dataclasses
import itertools

from mlir import ELEMENTS, Function, np, tf

FLOATS = ["f16", "bf16", "f32", "f64"]
COMPLEXES = ["complex<f32>", "complex<f64>"]
INTEGERS = [f"{sign}i{width}" for sign in ("", "u") for width in (8, 16, 32, 64)]
SHAPES = ["static", "dynamic", "unranked"]
EDGES = [0.0, -0.0, 1.0, -2.5, np.inf, -np.inf, np.nan]

random = np.random.default_rng(0)
numbering = itertools.count()


@dataclasses.dataclass
class Case:
    function: Function
    gone: str | None = None  # text that the rewritten function must not have
    stays: str | None = None  # text that it must still have
    roundings: int = 0  # the error allowed, in units of the last place at the scale of the result


def function(*description, shapes="static"):
    words = [*description, shapes, next(numbering)]
    return Function("_".join("".join(c for c in str(word) if c.isalnum()) for word in words), shapes)


def array(values, element):
    return np.asarray(values).astype(ELEMENTS[element].as_numpy_dtype)


def noise(shape, element, low=-2.0, high=2.0):
    if element == "i1":
        return random.random(shape) < 0.5
    if element == "!tf_type.string":
        return random.integers(0, 99, shape).astype("S2").astype(object)
    if element in INTEGERS:
        return array(random.integers(0, 2**64, shape, np.uint64), element)
    imaginary = 1j * random.uniform(-0.1, 0.1, shape) if element in COMPLEXES else 0
    return array(random.uniform(low, high, shape) + imaginary, element)


def edge_grid(count, element):
    """`count` vectors that hold every combination of the edge values."""
    return [array(axis.ravel(), element) for axis in np.meshgrid(*[EDGES] * count)]


FLAG = [False, True]
FTRL = {"lr": [0.1], "l1": [0.0, 0.5], "l2": [0.0, 0.25]}
POWERS = {"lr_power": [-0.5, -0.3, 0.0]}
RMS_PROP = {"lr": [0.1], "rho": [0.9], "momentum": [0.0, 0.8], "epsilon": [0.0, 0.01], "grad": None}
MOMENTUM = {"lr": [0.0, 0.1], "grad": None, "momentum": [0.9]}
ADAM = {"beta1_power": [0.81], "beta2_power": [0.98], "lr": [0.1], "beta1": [0.9], "beta2": [0.99]}

# For each optimizer: how many variables it has, the values to try for each other operand, and its flag.
OPTIMIZERS = {
    "GradientDescent": (1, {"alpha": [0.0, 0.1], "grad": None}, "use_locking"),
    "Momentum": (2, MOMENTUM, "use_nesterov"),
    "KerasMomentum": (2, MOMENTUM, "use_nesterov"),
    "RMSProp": (3, RMS_PROP, "use_locking"),
    "CenteredRMSProp": (4, RMS_PROP, "use_locking"),
    "Adadelta": (3, {"lr": [0.1], "rho": [0.9], "epsilon": [0.0, 0.01], "grad": None}, "use_locking"),
    "Adagrad": (2, {"lr": [0.0, 0.1], "grad": None}, "update_slots"),
    "AdagradV2": (2, {"lr": [0.1], "epsilon": [0.0, 0.01], "grad": None}, "update_slots"),
    "ProximalAdagrad": (2, {**FTRL, "grad": None}, "use_locking"),
    "Adam": (3, {**ADAM, "epsilon": [0.0, 0.01], "grad": None}, "use_nesterov"),
    "Ftrl": (3, {"grad": None, **FTRL, **POWERS}, "multiply_linear_by_lr"),
    "FtrlV2": (3, {"grad": None, **FTRL, "l2_shrinkage": [0.1], **POWERS}, "multiply_linear_by_lr"),
}


def optimizer_step(name, element, tensors, scalars, flag, shapes="static", constants=False, steps=1):
    """`tensors` are the variables and then the gradient, `scalars` the other operands in order."""
    _, operands, flag_name = OPTIMIZERS[name]
    f = function(name, element, flag, shapes=shapes)
    variables = [f.variable(tensor) for tensor in tensors[:-1]]
    scalar = f.constant if constants else f.argument
    others = [f.argument(tensors[-1]) if value is None else scalar(array(value, element)) for value in scalars]
    assert len(others) == len(operands)
    for _ in range(steps):
        f.op(f"tf.ResourceApply{name}", *variables, *others, **{flag_name: flag})
    return Case(f, gone="ResourceApply", roundings=4 if element in COMPLEXES else 0)


def optimizer_elements(name):
    if name == "ProximalAdagrad":
        return ["f32", "f64"]
    return FLOATS if name.startswith("Ftrl") else FLOATS + COMPLEXES


def optimizers():
    for (name, (count, operands, _)), flag in itertools.product(OPTIMIZERS.items(), FLAG):
        settings = list(itertools.product(*[values or [None] for values in operands.values()]))
        for scalars in settings:
            yield optimizer_step(name, "f32", edge_grid(count + 1, "f32"), scalars, flag)
        for element, shapes in zip(optimizer_elements(name) * 2, itertools.cycle(SHAPES + ["static"] * 2)):
            # Each variable is larger than the one before, which keeps a centered variance positive.
            tensors = [noise((3, 11), element, 0.3 * 2**i, 0.5 * 2**i) for i in range(count)]
            scalars = settings[random.integers(len(settings))]
            constants = bool(random.integers(2))
            yield optimizer_step(name, element, [*tensors, noise((3, 11), element)], scalars, flag, shapes, constants)
        for shape in [(), (0, 3)]:
            yield optimizer_step(name, "f32", [noise(shape, "f32", 0.1, 0.9)] * (count + 1), settings[-1], flag)

    # FTRL that does not divide by lr may be given 0 for it.
    yield optimizer_step("Ftrl", "f32", edge_grid(4, "f32"), [None, 0.0, 0.0, 0.0, -0.5], True)
    # The variance of a constant gradient goes to 0, where another order of operations makes it negative.
    zeros, gradient = np.zeros(1000, np.float32), noise(1000, "f32", 0.1, 10)
    yield optimizer_step(
        "CenteredRMSProp", "f32", [zeros] * 4 + [gradient], [0.01, 0.9, 0, 1e-7, None], False, steps=300
    )


def variable_updates():
    for op, element in itertools.product(
        ["tf.AssignAddVariableOp", "tf.AssignSubVariableOp"], FLOATS + COMPLEXES + INTEGERS
    ):
        f = function(op, element, shapes=random.choice(SHAPES))
        old, change = edge_grid(2, element) if element in FLOATS else (noise(5, element), noise(5, element))
        f.op(op, f.variable(old), f.argument(change))
        yield Case(f, gone=op)

    for shapes, (indices, batch_dims) in itertools.product(
        SHAPES, [(2, 0), ([], 0), ([[3, 0], [0, 1]], 0), ([[2, 0]] * 4, 1), ([1, 0, 2, 2], 1)]
    ):
        f = function("gather", shapes=shapes)
        operands = f.variable(noise((4, 3, 2), "f32")), f.argument(array(indices, "i64"))
        slices = f.op("tf.ResourceGather", *operands, batch_dims=batch_dims, result_element=tf.float32)
        yield Case(f.returning(slices), gone="ResourceGather")

    scatters = {"tf.ResourceScatterAdd": [], "tf.ResourceScatterUpdate": ["i1", "!tf_type.string"]}
    for op, more_elements in scatters.items():
        layouts = itertools.product(["f32"], SHAPES, [(4,), (4, 3)], [2, [], [1, 3, 1], [[0, 2], [3, 0]]], FLAG)
        elements = itertools.product(
            FLOATS + COMPLEXES + INTEGERS + more_elements, ["static"], [(4, 3)], [[1, 3]], FLAG
        )
        for element, shapes, shape, indices, scalar in itertools.chain(layouts, elements):
            f = function(op, element, shapes=shapes)
            updates = noise(() if scalar else np.shape(indices) + shape[1:], element)
            f.op(op, f.variable(noise(shape, element)), f.argument(array(indices, "i32")), f.argument(updates))
            # Otherwise no type shows that the slices have elements.
            fires = shapes == "static" or (shapes == "dynamic" and len(shape) == 1)
            yield Case(f, gone=op) if fires else Case(f, stays=op)


def cross_entropies():
    for element, shapes in itertools.product(FLOATS, SHAPES):
        edges = np.stack(edge_grid(2, element), axis=1)
        for logits in [noise((5, 4), element, -9, 9), noise((0, 4), element), noise((3, 1), element), edges]:
            f = function("sparse", element, shapes=shapes)
            labels = array(random.integers(0, logits.shape[1], len(logits)), random.choice(["i32", "i64"]))
            results = f.op("tf.SparseSoftmaxCrossEntropyWithLogits", f.argument(logits), f.argument(labels))
            yield Case(f.returning(*results), gone="CrossEntropy", roundings=4)

        sizes = [((5, 4), (5, 4)), ((0, 4), (0, 4)), ((1, 4), (5, 4)), ((5, 1), (5, 4)), ((5, 4), (4,))]
        pairs = [(noise(a, element, -9, 9), noise(b, element, 0, 1)) for a, b in sizes]
        for logits, labels in [*pairs, (edges, array([[1, 0]], element))]:
            f = function("dense", element, shapes=shapes)
            results = f.op("tf.SoftmaxCrossEntropyWithLogits", f.argument(logits), f.argument(labels))
            yield Case(f.returning(*results), gone="CrossEntropy", roundings=4)

    # The CPU kernel stops at a label out of range. The others, and the op's contract, give NaN.
    for shapes in SHAPES:
        f = function("sparse_out_of_range", shapes=shapes)
        labels = f.argument(array([0, 1, 2, 0], "i64"))
        results = f.op("tf.SparseSoftmaxCrossEntropyWithLogits", f.argument(noise((4, 3), "f32")), labels)
        f.arguments[labels] = lambda: tf.constant([-1, 1, 3, 2**32], tf.int64)
        for result in results:
            values = f.values[result].numpy().copy()
            values[[0, 2, 3]] = np.nan
            f.values[result] = tf.constant(values)
        yield Case(f.returning(*results), gone="CrossEntropy", roundings=4)


def canonical_forms():
    for element, shapes in itertools.product([*FLOATS, *COMPLEXES, "i1", "i32", "ui8"], SHAPES):
        for shape in [(2, 3), (0,)]:
            f = function("diagonal", element, shapes=shapes)
            yield Case(f.returning(f.op("tf.MatrixDiag", f.argument(noise(shape, element)))), gone='MatrixDiag"')
        f = function("identity", element, shapes=shapes)
        yield Case(f.returning(f.op("tf.Identity", f.constant(noise(3, element)))), gone="Identity")

    for op, element in itertools.product(["tf.Maximum", "tf.Minimum"], FLOATS):
        f = function(op, element)
        constant, x = edge_grid(2, element)
        yield Case(f.returning(f.op(op, f.constant(constant), f.argument(x))), stays=f'"{op}"(%arg0', roundings=1)


def matrix_products():
    for element, shapes, (a, b) in itertools.product(
        ["f16", "f32", "f64", "complex<f32>", "i32"], SHAPES, itertools.product(FLAG, FLAG)
    ):
        f = function("matmul", element, a, b, shapes=shapes)
        inner = random.choice([0, 3, 3, 3])
        left, right = noise((2, inner), element), noise((inner, 4), element)
        weights = f.constant if shapes == "static" else f.argument
        operands = f.argument(left.T if a else left), weights(right.T if b else right)
        product = f.op("tf.MatMul", *operands, transpose_a=a, transpose_b=b)
        yield Case(f.returning(product), stays="transpose_a = false, transpose_b = true", roundings=2)


def nots():
    for op, element, shape in itertools.product(["mhlo.not", "stablehlo.not"], ["i1", *INTEGERS], [(), (0,), (2, 5)]):
        f = function(op, element, shapes=random.choice(SHAPES))
        yield Case(f.returning(f.op(op, f.argument(noise(shape, element)))), gone=op)


def shifts_and_scales():
    window = {"strides": "[1, 1, 1, 1]", "padding": '"SAME"'}
    affine_ops = [
        ("tf.MatMul", (4, 3), (3, 2), {}),
        ("tf.Conv2D", (1, 4, 4, 3), (2, 2, 3, 2), window),
        ("tf.DepthwiseConv2dNative", (1, 4, 4, 2), (2, 2, 2, 1), window),
        ("tf.Conv3D", (1, 3, 3, 3, 1), (2, 2, 2, 1, 2), {**window, "strides": "[1, 1, 1, 1, 1]"}),
    ]
    for (op, x, weights, attributes), element, shapes, shape in itertools.product(
        affine_ops, ["f16", "f32", "f64"], SHAPES, [(), (2,), (1, 1, 1, 1, 1, 2)]
    ):
        f = function(op, element, shapes=shapes)
        y = f.op(op, f.argument(noise(x, element)), f.argument(noise(weights, element)), **attributes)
        centered = f.op("tf.Sub", y, f.constant(noise(shape, element)))
        yield Case(f.returning(f.op("tf.Mul", centered, f.constant(noise(2, element)))), gone="tf.Sub", roundings=4)


def consecutive_constants():
    for inner, outer in itertools.product(["tf.AddV2", "tf.Sub"], repeat=2):
        for element, shapes in itertools.product([*FLOATS, *COMPLEXES, "i8", "ui32", "i64"], SHAPES):
            f = function(inner, outer, element, shapes=shapes)
            x = array(EDGES, element) if element in FLOATS else noise(7, element)
            first, second = f.constant(array([[1], [2]], element)), f.constant(array(np.arange(3, 10), element))
            result = f.op(outer, f.op(inner, f.argument(x), first), second)
            yield Case(f.returning(result), gone="dense<[[1", roundings=2)
        for element, large in [("f16", 4e4), ("f32", 3e38), ("f64", np.inf)]:
            f = function(inner, outer, element)
            sign = -1 if inner == "tf.AddV2" else 1
            first = f.op(inner, f.argument(array([sign * large], element)), f.constant(array(large, element)))
            result = f.op(outer, first, f.constant(array(large if inner == outer else -large, element)))
            yield Case(f.returning(result))


def datasets():
    for parallel, drop, parallel_copy in itertools.product(FLAG, FLAG, FLAG):
        f = function("map_and_batch", parallel, drop)
        source = f.argument(tf.data.experimental.to_variant(tf.data.Dataset.range(7)))
        calls = [f.argument(np.int32(2 if drop else -1))] if parallel else []
        mapped = f.op(
            "tf.ParallelMapDataset" if parallel else "tf.MapDataset",
            *[source, f.argument(np.int64(3)), *calls],
            f="@scale",
            output_types="[i64]",
            output_shapes="[#tf_type.shape<>]",
        )
        batches = f.op(
            "tf.BatchDatasetV2",
            *[mapped, f.argument(np.int64(3)), f.argument(drop)],
            parallel_copy=parallel_copy,
            output_types="[i64]",
            output_shapes="[#tf_type.shape<?>]",
        )
        yield Case(f.returning(batches), gone="BatchDatasetV2")


def constants():
    for element, shape in itertools.product([*FLOATS, *COMPLEXES, "i1", *INTEGERS], [(), (0,), (2, 3)]):
        f = function("constant", element)
        yield Case(f.returning(f.constant(noise(shape, element))), gone=None if "ui" in element else "tf.Const")


def fold(op, *operands, folds=True, **attributes):
    f = function(op, operands[0].dtype)
    result = f.op(op, *map(f.constant, operands), **attributes)
    return Case(f.returning(result), gone=op if folds else None)


def folds():
    signed = INTEGERS[:4]
    binary = {
        **dict.fromkeys(["AddV2", "Sub", "Equal"], FLOATS + COMPLEXES + INTEGERS),
        **dict.fromkeys(["Mul", "Maximum", "Minimum", "Greater", "Less", "LessEqual"], FLOATS + INTEGERS),
        "Div": FLOATS,
        "BitwiseXor": INTEGERS,
        "LogicalAnd": ["i1"],
    }
    unary = {
        "Neg": FLOATS + COMPLEXES + signed,
        **dict.fromkeys(["Abs", "Sign", "Square"], FLOATS + signed),
        "Sqrt": FLOATS,
        "LogicalNot": ["i1"],
    }
    for operand_count, table in [(2, binary), (1, unary)]:
        for name, element in [(name, element) for name, elements in table.items() for element in elements]:
            op = f"tf.{name}"
            for shapes in [[(3, 1, 19), (2, 1)], [(101,), ()], [(0, 2), (1,)]]:
                yield fold(op, *[noise(shape, element, -99, 99) for shape in shapes[:operand_count]])
            if element in FLOATS:
                grid = edge_grid(operand_count, element)
                yield fold(op, *grid, folds=name not in ("Maximum", "Minimum", "Sign"))
                yield fold(op, *[vector[np.all(np.array(grid) != 0, axis=0)] for vector in grid])
                tiny = {"f16": 1e-6, "f64": 1e-310}.get(element, 1e-39)
                yield fold(op, *[array([tiny, tiny**0.5], element)] * operand_count, folds=element == "f16")

    for source, target in itertools.product(INTEGERS, repeat=2):
        yield fold("tf.Cast", noise(5, source), result_element=ELEMENTS[target])
    for element in ["f32", "i1", "complex<f64>"]:
        block = noise((2, 3, 4), element)
        yield fold("tf.Transpose", block, array([2, 0, 1], "i32"))
        yield fold("tf.ExpandDims", block, array(-2, "i32"))
        yield fold("tf.BroadcastTo", noise((3, 1), element), array([2, 3, 2], "i64"))
        yield fold("tf.GatherV2", block, array([[1, 0], [1, 1]], "i32"), array(0, "i32"))
        yield fold("tf.SelectV2", noise((3, 1), "i1"), block, noise(4, element))
        yield fold("tf.Shape", block, result_element=tf.int64)
    yield fold("tf.BroadcastArgs", array([3, 1], "i32"), array([2, 1, 0], "i32"))
    for axis, indices in itertools.product([-1, 0, 1], [[[2, -1], [0, 3]], [1, 1]]):
        yield fold("tf.OneHot", array(indices, "i64"), array(3, "i32"), array(5, "f32"), array(7, "f32"), axis=axis)


# Any set brings the folder along, and that of data-optimization has no rule for these ops.
CASES = {
    "decompose-resource-ops": [optimizers, variable_updates],
    "canonicalize": [canonical_forms],
    "lower-tf": [cross_entropies],
    "prepare-matmul": [matrix_products],
    "legalize-hlo": [nots],
    "prepare-lifting": [shifts_and_scales],
    "reassociate": [consecutive_constants],
    "data-optimization": [datasets, folds],
    "const-to-arith": [constants],
}
