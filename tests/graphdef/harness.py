"""Rewriting a GraphDef with the `drr` that the command line names, and running it as it is written."""

import contextlib
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

import tensorflow as tf
from google.protobuf import text_format

v1 = tf.compat.v1
raw = tf.raw_ops


def rewrite(
    graph_def: Any, rules: str, feeds: Sequence[str] | None = None, source: str = "in.pb", target: str = "out.pb"
) -> Any:
    """`feeds` go to `--feed`. The output must be accepted again, and then stay as it is."""
    command = [sys.argv[1], "opt", f"--rules={rules}", *([] if feeds is None else [f"--feed={','.join(feeds)}"])]
    with tempfile.TemporaryDirectory() as folder:
        before, after = pathlib.Path(folder, source), pathlib.Path(folder, target)
        if before.suffix == ".pb":
            before.write_bytes(graph_def.SerializeToString())
        else:
            before.write_text(text_format.MessageToString(graph_def), encoding="utf-8")
        for arguments in [before, "-o", after], [after]:
            run = subprocess.run([*command, *arguments], capture_output=True, check=False, timeout=60)
            assert run.returncode == 0, run.stderr.decode()
        assert run.stdout == after.read_bytes(), "a second run changes the graph"
        if after.suffix == ".pb":
            return v1.GraphDef.FromString(after.read_bytes())
        return text_format.Parse(after.read_text(encoding="utf-8"), v1.GraphDef())


@contextlib.contextmanager
def session_of(graph_def: Any, optimize: bool = False) -> Iterator[Any]:
    """It has more threads than cores, so that races show, and a step that hangs fails."""
    config = v1.ConfigProto(inter_op_parallelism_threads=4, operation_timeout_in_ms=60_000)
    if not optimize:
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
    with tf.Graph().as_default(), v1.Session(config=config) as session:
        tf.import_graph_def(graph_def, name="")
        yield session


def count(graph_def: Any, op: str) -> int:
    bodies = [graph_def.node, *(function.node_def for function in graph_def.library.function)]
    return sum(node.op == op for nodes in bodies for node in nodes)
