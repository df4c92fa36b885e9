"""Prints the least time, of RUNS, that TensorFlow's pass takes from text to text: time_pass.py FILE RUNS."""

import pathlib
import sys
import timeit

import tensorflow as tf

PIPELINE = "func.func(tf-device-decompose-resource-ops)"

text = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
timer = timeit.Timer(lambda: tf.mlir.experimental.run_pass_pipeline(text, PIPELINE))
print(min(timer.repeat(repeat=int(sys.argv[2]), number=1)))
