#!/usr/bin/env python3
"""usage: tensors_workload.py KIND OPS SEED [OPS_PER_FUNCTION] > program.mlir

Writes about OPS ops of generic-form MLIR over the hx dialect. KIND is one of
  expand    half the ops are optimizers
  peephole  a random DAG in which about 30% of the ops match a rule
  miss      the same ops, but nothing matches
  mixed     every rule, near misses and dead code
There is one function, or for `mixed` one per 100 ops, unless told otherwise.
"""

import random
import sys
from collections.abc import Callable
from typing import NamedTuple, TextIO

F16, F32, F64 = (f"tensor<8x8x{t}>" for t in ("f16", "f32", "f64"))
VEC, WIDE, TALL = "tensor<8xf32>", "tensor<8x16xf32>", "tensor<16x8xf32>"
TYPES = (F32, F16, F64, VEC, WIDE, TALL)
HANDLES = 4  # memref arguments per type; there are as many tensor arguments
WINDOW = 32  # operands come from the last WINDOW values of their type


class Value(NamedTuple):
    """Values of one `origin` may be rewritten to each other, or to copies. They are
    never paired as operands, so `$x, $x` rules cannot depend on the rewrite order."""

    name: str
    type: str
    op: str | None
    origin: str


# (outer, inner) op pairs that some rule matches; filler ops avoid them.
NESTED = {
    ("neg", "neg"),
    ("square", "sqrt"),
    ("square", "neg"),
    ("log", "exp"),
    ("exp", "log"),
    ("relu", "relu"),
    ("add", "neg"),
    ("sub", "neg"),
    ("div", "sqrt"),
    ("transpose", "transpose"),
    ("matmul", "transpose"),
    ("minmax", "rsqrt"),
}


class Function:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.lines: list[str] = []
        self.args: list[Value] = []
        self.handles = {t: self.add_args(t.replace("tensor", "memref")) for t in TYPES}
        self.inputs = {t: self.add_args(t) for t in TYPES}
        self.recent = {t: list(self.inputs[t]) for t in TYPES}
        self.unused: dict[str, list[Value]] = {t: [] for t in TYPES}

    def add_args(self, type: str) -> list[Value]:
        for _ in range(HANDLES):
            name = f"%arg{len(self.args)}"
            self.args.append(Value(name, type, None, name))
        return self.args[-HANDLES:]

    def op(self, op: str, *operands: Value, type: str = "", props: str = "", fresh: bool = False) -> Value:
        """Appends an op with one result."""
        return self.multi(op, 1, *operands, type=type, props=props, fresh=fresh)[0]

    def multi(
        self,
        op: str,
        results: int,
        *operands: Value,
        type: str = "",
        props: str = "",
        attrs: str = "",
        fresh: bool = False,
    ) -> list[Value]:
        """Appends an op with any number of results."""
        type = type or operands[0].type
        name = f"%{len(self.lines)}"
        names = [name] if results == 1 else [f"{name}#{i}" for i in range(results)]
        left = ("", f"{name} = ", f"{name}:2 = ")[results]
        right = ("()", type, f"({type}, {type})")[results]
        self.lines.append(
            f'    {left}"hx.{op}"({", ".join(v.name for v in operands)})'
            f"{props and f' <{{{props}}}>'}{attrs and f' {{{attrs}}}'}"
            f" : ({', '.join(v.type for v in operands)}) -> {right}\n"
        )
        origin = name if fresh or not operands else operands[0].origin
        return [Value(n, type, op, origin) for n in names]

    def const(self, number: float, type: str) -> Value:
        return self.op("const", type=type, props=f"value = dense<{number:e}> : {type}")

    def read(self, type: str = F32) -> Value:
        return self.op("read", self.rng.choice(self.handles[type]), type=type, fresh=True)

    def assign(self, value: Value) -> None:
        self.multi("assign", 0, self.rng.choice(self.handles[value.type]), value)

    def offer(self, result: Value | list[Value]) -> None:
        """Makes results available to later ops, and sees that each gets a use."""
        for value in result if isinstance(result, list) else [result]:
            recent, unused = self.recent[value.type], self.unused[value.type]
            recent.append(value)
            del recent[:-WINDOW]
            unused.append(value)
            if len(unused) > WINDOW // 4:
                self.assign(unused.pop(0))

    def pick(self, count: int, type: str = F32, user: str | None = None) -> list[Value]:
        """Picks operands of distinct origins that no rule matches under `user`."""
        picked: list[Value] = []
        unused = self.unused[type]
        recent = self.rng.choices(self.recent[type], k=count + 2)
        for value in unused[:1] + recent + self.inputs[type]:
            if (user, value.op) in NESTED or any(value.origin == v.origin for v in picked):
                continue
            if value in unused:
                unused.remove(value)
            picked.append(value)
            if len(picked) == count:
                break
        picked += [self.read(type) for _ in range(count - len(picked))]
        self.rng.shuffle(picked)
        return picked

    def one(self, type: str = F32, user: str | None = None) -> Value:
        return self.pick(1, type, user)[0]

    def write(self, name: str, out: TextIO) -> None:
        live = [v for t in TYPES for v in self.unused[t]]
        ins, outs = (", ".join(v.type for v in vs) for vs in (self.args, live))
        out.write(f'  "func.func"() <{{function_type = ({ins}) -> ({outs}), sym_name = "{name}"}}> ({{\n')
        out.write(f"  ^bb0({', '.join(f'{v.name}: {v.type}' for v in self.args)}):\n")
        out.writelines(self.lines)
        out.write(f'    "func.return"({", ".join(v.name for v in live)}) : ({outs}) -> ()\n')
        out.write("  }) : () -> ()\n")


# A generator appends a few ops and returns the results left unused.
Generator = Callable[[Function], Value | list[Value]]


def any_type(f: Function) -> str:
    return f.rng.choices((F32, F16, F64, VEC), (13, 1, 1, 1))[0]


def flags(f: Function, *names: str) -> str:
    """Each flag is true, false or left to its default."""
    values = [f.rng.choice(("true", "false", None)) for _ in names]
    return ", ".join(f"{n} = {v}" for n, v in zip(names, values) if v)


def matmul(f: Function, a: Value, b: Value) -> Value:
    return f.op("matmul", a, b, props=flags(f, "transpose_a", "transpose_b"), fresh=True)


def dot_n(f: Function, n: int) -> Value:
    return f.op("dot_n", *f.pick(2 * n), props=f"operandSegmentSizes = array<i32: {n}, {n}>", fresh=True)


def concat(f: Function, operands: list[Value], axis: int) -> Value:
    return f.op("concat", *operands, type=WIDE if axis else TALL, props=f"axis = {axis} : i64", fresh=True)


def powi(f: Function, n: int, type: str = F32) -> Value:
    return f.op("powi", f.one(type), props=f"n = {n} : i64")


def leaky(f: Function, alpha: float | None) -> Value:
    return f.op("leaky_relu", f.one(), props="" if alpha is None else f"alpha = {alpha:e} : f32")


def with_const(f: Function, op: str, number: float, side: int | None = None) -> Value:
    x = f.one(any_type(f), op)
    operands = [x]
    operands.insert(f.rng.randrange(2) if side is None else side, f.const(number, x.type))
    return f.op(op, *operands)._replace(origin=x.origin)


def filler(f: Function) -> Value | list[Value]:
    """An op that matches no rule."""
    rng, roll = f.rng, f.rng.random()
    if roll < 0.35:
        op = rng.choice(("neg", "exp", "log", "sqrt", "rsqrt", "square", "relu"))
        return f.op(op, f.one(any_type(f), op))
    if roll < 0.80:
        op = rng.choice(("add", "add", "sub", "mul", "mul", "div", "max"))
        return f.op(op, *f.pick(2, F32 if op == "max" else any_type(f), op), fresh=True)
    return rng.choice(RARE_FILLERS)(f)


RARE_FILLERS: tuple[Generator, ...] = (
    lambda f: matmul(f, *f.pick(2, F32, "matmul")),
    lambda f: f.op("transpose", f.one(F32, "transpose")),
    lambda f: f.op("cast", f.one(F64), type=F32),
    lambda f: f.op("add_n", *f.pick(f.rng.choice((2, 4))), fresh=True),
    lambda f: f.multi("minmax", 2, *f.pick(2, F32, "minmax"), fresh=True),
    lambda f: with_const(f, f.rng.choice(("add", "sub", "mul")), 2.5),
    lambda f: concat(f, f.pick(2, F32, "minmax"), f.rng.randrange(2)),
    lambda f: powi(f, f.rng.randrange(6, 10)),
    lambda f: leaky(f, 0.5),
    lambda f: dot_n(f, 2),
    lambda f: f.read(any_type(f)),
)


def nest(outer: str, inner: str, type: str | None = None) -> Generator:
    return lambda f: f.op(outer, f.op(inner, f.one(type or any_type(f))))


def nest_rhs(outer: str, inner: str) -> Generator:
    def build(f: Function) -> Value | list[Value]:
        x, y = f.pick(2, any_type(f))
        return f.op(outer, x, f.op(inner, y), fresh=True)

    return build


def twice(op: str, results: int = 1) -> Generator:
    return lambda f: f.multi(op, results, *[f.one(any_type(f))] * 2)


def rsqrts(f: Function) -> list[Value]:
    return [f.op("rsqrt", v) for v in f.pick(2)]


def transposed_matmul(f: Function) -> Value | list[Value]:
    operands, side = f.pick(2), f.rng.randrange(2)
    operands[side] = f.op("transpose", operands[side])
    return matmul(f, *operands)


def max_of(index: int) -> Generator:
    def build(f: Function) -> Value | list[Value]:
        x, y = f.pick(2, F64)
        return f.op("max", f.multi("minmax", 2, x, y)[index], x)

    return build


def shared_sqrt(f: Function) -> Value | list[Value]:
    x, y = f.pick(2)
    root = f.op("sqrt", y)
    return [f.op("div", x, root, fresh=True), root]


def equal_once_rewritten(f: Function) -> Value | list[Value]:
    x = f.read()
    return f.op("max", x, f.op("neg", f.op("neg", x)))


def dead(f: Function) -> Value | list[Value]:
    f.op("exp", f.op("add", f.read(), f.one()))
    return []


PEEPHOLES: tuple[Generator, ...] = (
    nest("neg", "neg"),
    nest("square", "sqrt"),
    nest("square", "neg"),
    nest("log", "exp"),
    nest("exp", "log"),
    nest("relu", "relu"),
    nest("transpose", "transpose", F32),
    nest_rhs("add", "neg"),
    nest_rhs("sub", "neg"),
    nest_rhs("div", "sqrt"),
    twice("mul"),
    twice("max"),
    twice("minmax", 2),
    transposed_matmul,
    max_of(1),
    lambda f: with_const(f, "add", 0),
    lambda f: with_const(f, "mul", 1),
    lambda f: with_const(f, "sub", 0, side=0),
    lambda f: f.op("exp", f.op("square", f.const(1, F32))),
    lambda f: f.op("cast", f.one()),
    lambda f: f.op("cast", f.op("cast", f.one(F16), type=F32), type=f.rng.choice((F16, F64))),
    lambda f: f.op("transpose", f.one(VEC)),
    lambda f: leaky(f, f.rng.choice((None, 0))),
    lambda f: powi(f, f.rng.randrange(2, 6), f.rng.choice((F32, F16))),
    lambda f: powi(f, -f.rng.randrange(1, 4)),
    lambda f: f.op("add_n", *f.pick(f.rng.choice((1, 3)))),
    lambda f: concat(f, f.pick(2), -1),
    lambda f: concat(f, rsqrts(f), f.rng.randrange(-1, 2)),
    lambda f: dot_n(f, 3),
    lambda f: f.multi("minmax", 2, *rsqrts(f)),
    lambda f: f.multi("minmax", 2, *f.pick(2, F16))[1],
)

# Near misses, dead code and other corners, for `mixed` only.
CORNERS: tuple[Generator, ...] = (
    dead,
    shared_sqrt,
    equal_once_rewritten,
    max_of(0),
    lambda f: with_const(f, "sub", 0, side=1),
    lambda f: with_const(f, "add", -0.0),
    lambda f: f.op("cast", f.op("cast", f.one(F32), type=F16), type=F32),
    lambda f: f.multi("minmax", 2, *f.pick(2, F16)),
    lambda f: f.op("matmul", f.one(WIDE), f.op("transpose", f.one(WIDE), type=TALL), type=F32, fresh=True),
    lambda f: f.op("transpose", f.op("transpose", f.one(WIDE), type=TALL), type=WIDE),
)


def optimizer(f: Function) -> Value | list[Value]:
    op, handles, tensors = f.rng.choice((("adagrad", 2, 2), ("momentum", 2, 3), ("adam", 3, 5)))
    return f.multi(
        f"apply_{op}",
        0,
        *f.rng.sample(f.handles[F32], handles),
        *f.pick(tensors),
        props=flags(f, "use_nesterov") if op == "momentum" else "",
        attrs=f'device = "cpu:{f.rng.randrange(2)}"' if op == "adagrad" else "",
    )


def peephole(f: Function) -> Value | list[Value]:
    return f.rng.choice(PEEPHOLES)(f)


def corner(f: Function) -> Value | list[Value]:
    return f.rng.choice(CORNERS)(f)


KINDS: dict[str, dict[Generator, int]] = {
    "expand": {optimizer: 52, filler: 48},
    "peephole": {peephole: 42, filler: 58},
    "miss": {filler: 1},
    "mixed": {peephole: 45, corner: 10, optimizer: 5, filler: 40},
}


def main(kind: str, ops: int, seed: int, per_function: int | None = None) -> None:
    rng, out = random.Random(seed), sys.stdout
    generators, weights = zip(*KINDS[kind].items())
    per_function = per_function or (100 if kind == "mixed" else ops)
    out.write('"builtin.module"() ({\n')
    index = 0
    while ops > 0:
        f = Function(rng)
        while len(f.lines) < min(ops, per_function):
            f.offer(rng.choices(generators, weights)[0](f))
        f.write(f"f{index}", out)
        ops -= len(f.lines) + 2
        index += 1
    out.write("}) : () -> ()\n")


if __name__ == "__main__":
    kind, *numbers = sys.argv[1:] or [""]
    if kind not in KINDS or len(numbers) not in (2, 3) or not all(map(str.isdigit, numbers)):
        sys.exit(__doc__)
    main(kind, *map(int, numbers))
