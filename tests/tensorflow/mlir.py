"""Writes functions in MLIR, and runs them on TensorFlow's kernels one op at a time."""

import ast
import os
import re

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

ELEMENTS = {
    "f16": tf.float16,
    "bf16": tf.bfloat16,
    "f32": tf.float32,
    "f64": tf.float64,
    "complex<f32>": tf.complex64,
    "complex<f64>": tf.complex128,
    "i1": tf.bool,
    **{f"i{width}": tf.as_dtype(f"int{width}") for width in (8, 16, 32, 64)},
    **{f"ui{width}": tf.as_dtype(f"uint{width}") for width in (8, 16, 32, 64)},
    "!tf_type.string": tf.string,
    "!tf_type.variant": tf.variant,
}
SPELLINGS = {dtype: text for text, dtype in ELEMENTS.items()}

# The operands that tf.raw_ops does not call by the name in the op's definition.
PYTHON_NAMES = {"dim": "axis", "reduction_indices": "axis"}

# The functions that datasets map. A module that names one declares it.
FUNCTIONS = {
    "@scale": tf.function(lambda x, factor: x * factor).get_concrete_function(
        tf.TensorSpec([], tf.int64), tf.TensorSpec([], tf.int64)
    )
}
DECLARATIONS = "func.func private @scale(tensor<i64>, tensor<i64>) -> tensor<i64>\n"


class Function:
    """A function under construction. Each op runs as it is added, which gives the expected results.

    `shapes` says how much the types tell: "static", "dynamic" (the rank only) or "unranked".
    """

    def __init__(self, name, shapes="static"):
        self.name, self.shapes = name, shapes
        self.arguments, self.variables, self.lines = {}, {}, []
        self.values, self.types = {}, {}
        self.results = []

    def argument(self, array):
        tensor = tf.constant(array)
        name = self.define(tensor, self.type_of(tensor))
        self.arguments[name] = lambda: tensor
        return name

    def variable(self, array):
        self.variables[name := f"%v{len(self.values)}"] = variable = tf.Variable(array)
        subtype = "" if self.shapes == "unranked" else f"<{self.type_of(variable)}>"
        self.define(variable.handle, f"tensor<!tf_type.resource{subtype}>")
        self.arguments[name] = lambda: tf.Variable(array)
        return name

    def constant(self, array):
        array = np.asarray(array)
        type_ = self.type_of(tf.constant(array), "static")
        if array.dtype == bool:
            elements = str(array.tolist()).lower()
        else:
            elements = f'"0x{array.tobytes().hex()}"'
        value = f"dense<{elements if array.size else ''}> : {type_}"
        name = self.define(tf.constant(array), type_)
        self.lines.append(f'{name} = "tf.Const"() {{value = {value}}} : () -> {type_}')
        return name

    def op(self, name, *operands, result_element=None, **attributes):
        """Adds an op, whose attributes are given as MLIR text or as Python's bools and ints."""
        texts = {
            key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in attributes.items()
        }
        outputs = execute(name, [self.values[operand] for operand in operands], texts, result_element)
        results = [self.define(output, self.type_of(output)) for output in outputs]
        dictionary = ", ".join(f"{key} = {text}" for key, text in texts.items())
        self.lines.append(
            f'{", ".join(results)}{" = " if results else ""}"{name}"({", ".join(operands)}) {{{dictionary}}}'
            f" : ({self.types_of(operands)}) -> ({self.types_of(results)})"
        )
        return results[0] if len(results) == 1 else results

    def returning(self, *results):
        self.results = results
        return self

    def expected(self):
        return observe([self.values[result] for result in self.results], self.variables.values())

    def text(self):
        arguments = ", ".join(f"{name}: {self.types[name]}" for name in self.arguments)
        types = self.types_of(self.results)
        ending = f"return {', '.join(self.results)} : {types}" if self.results else "return"
        return "\n".join([f"func.func @{self.name}({arguments}) -> ({types}) {{", *self.lines, ending, "}\n"])

    def run(self, text):
        """What `text`, a rewritten form of this function, does with the same arguments."""
        header, *lines = [line.strip() for line in text.strip().splitlines()]
        inputs = [make() for make in self.arguments.values()]
        variables = [value for value in inputs if isinstance(value, tf.Variable)]
        tensors = [value.handle if isinstance(value, tf.Variable) else value for value in inputs]
        values = dict(zip(re.findall(r"(%\w+):", header), tensors, strict=True))
        for line in lines:
            if line.startswith("return"):
                return observe([values[name] for name in re.findall(r"%[\w#]+", line)], variables)
            run_line(line, values)
        raise ValueError(f"no return in {text}")

    def define(self, tensor, type_):
        name = f"%v{len(self.values)}"
        self.values[name], self.types[name] = tensor, type_
        return name

    def type_of(self, tensor, shapes=None):
        sizes = {"static": tensor.shape, "dynamic": "?" * tensor.shape.rank, "unranked": "*"}[shapes or self.shapes]
        return f"tensor<{''.join(f'{size}x' for size in sizes)}{SPELLINGS[tensor.dtype]}>"

    def types_of(self, names):
        return ", ".join(self.types[name] for name in names)


def observe(results, variables):
    """The arrays that a caller can see: the results, a dataset's batches, and the variables."""
    arrays = []
    for result in results:
        if result.dtype == tf.variant:
            batches = tf.data.experimental.from_variant(result, tf.TensorSpec([None], tf.int64))
            arrays += batches.as_numpy_iterator()
        else:
            arrays.append(result.numpy())
    return [np.asarray(array) for array in arrays + [variable.numpy() for variable in variables]]


def run_line(line, values):
    """Runs an op that has at most one result, and checks its stated type."""
    if constant := re.fullmatch(r"(%\w+) = arith.constant (.*)", line):
        values[constant[1]] = tf.constant(dense(constant[2]))
        return
    pattern = r'(?:(%\w+) = )?"([\w.]+)"\((.*?)\) (?:<\{(.*)\}> )?(?:\{(.*)\} )?: \(.*\) -> (.*)'
    result, name, operands, properties, others, type_ = re.fullmatch(pattern, line).groups()
    entries = split(properties or "") + split(others or "")
    attributes = dict(entry.split(" = ", 1) for entry in entries)
    shape, element = tensor_type(type_) if result else (None, None)
    outputs = execute(name, [values[operand] for operand in split(operands)], attributes, element)
    if result:
        (values[result],) = outputs
        assert values[result].dtype == element and values[result].shape.is_compatible_with(shape), (line, outputs)


def execute(name, operands, attributes, result_element):
    if name == "tf.Const":
        return [tf.constant(dense(attributes["value"]))]
    if name in ("mhlo.not", "stablehlo.not"):
        return [tf.constant(~operands[0].numpy())]
    definition = op_def_registry.get(name.removeprefix("tf."))
    arguments = {key: attribute(text) for key, text in attributes.items()}
    list_length = len(operands) - len(definition.input_arg) + 1
    operands = iter(operands)
    for slot in definition.input_arg:
        arguments[slot.name] = [next(operands) for _ in range(list_length)] if slot.type_list_attr else next(operands)
    for slot in definition.output_arg:
        if slot.type_attr and all(slot.type_attr != other.type_attr for other in definition.input_arg):
            arguments[slot.type_attr] = result_element
    renamed = {PYTHON_NAMES.get(key, key): value for key, value in arguments.items()}
    outputs = getattr(tf.raw_ops, definition.name)(**renamed)
    return tf.nest.flatten(outputs) if definition.output_arg else []


def attribute(text):
    if text.startswith("["):
        return [attribute(item) for item in split(text[1:-1])]
    if shape := re.fullmatch(r"#tf_type.shape<(.*)>", text):
        return sizes_of(shape[1].split("x") if shape[1] else [])
    for named in ({"true": True, "false": False}, ELEMENTS, FUNCTIONS):
        if text in named:
            return named[text]
    return ast.literal_eval(text.split(" : ")[0])


def dense(text):
    body, type_ = re.fullmatch(r"dense<(.*)> : (tensor<.*>)", text).groups()
    shape, element = tensor_type(type_)
    dtype, part = np.dtype(element.as_numpy_dtype), np.dtype(element.real_dtype.as_numpy_dtype)

    def number(token):
        if token.startswith("0x"):
            return np.array(int(token, 16), f"u{part.itemsize}").view(part)
        return np.array(attribute(token), part)

    if body.startswith('"0x'):
        elements = np.frombuffer(bytes.fromhex(body[3:-1]), dtype)
    else:
        elements = np.array([number(token) for token in re.findall(r"[^\s,\[\]()]+", body)], part).view(dtype)
    return np.full(shape, elements[0]) if elements.size == 1 else elements.reshape(shape)


def tensor_type(text):
    sizes, element = re.fullmatch(r"tensor<((?:[\d?*]+x)*)(.*)>", text).groups()
    return None if "*" in sizes else sizes_of(sizes.split("x")[:-1]), ELEMENTS[element]


def sizes_of(texts):
    return [None if text == "?" else int(text) for text in texts]


def split(text):
    """Splits at the commas outside all brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([<") - (character in ")]>")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part]
