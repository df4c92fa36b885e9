"""Checks that rewritten programs pass TensorFlow's verifier and compute what its kernels do.

usage: compare.py DRR_BINARY
"""

import re
import subprocess
import sys

from cases import CASES
from mlir import DECLARATIONS, np, tf


def main(drr):
    failures = []
    for rules, generators in CASES.items():
        cases = [case for generate in generators for case in generate()]
        rewritten = rewrite(drr, rules, "".join(case.function.text() for case in cases))
        for case in cases:
            text = rewritten[case.function.name]
            try:
                check(case, text)
            except (AssertionError, tf.errors.OpError) as error:
                failures.append(f"{case.function.name}: {error}\n{text[:2000]}")
        exact = sum(case.roundings == 0 for case in cases)
        print(f"{rules}: {len(cases)} programs, {exact} of them compared bit for bit")
    print(*failures, f"{len(failures)} failures", sep="\n")
    return 1 if failures else 0


def rewrite(drr, rules, functions):
    """The text of each rewritten function, by its name."""
    command = [drr, "opt", "--rules", rules, "-"]
    module = subprocess.run(
        command, input=DECLARATIONS + functions, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    tf.mlir.experimental.run_pass_pipeline(module, "")
    return {match[1]: match[0] for match in re.finditer(r"func\.func @(\w+).*?\n *return[^\n]*", module, re.DOTALL)}


def check(case, text):
    body = text.partition("\n")[2]
    assert case.gone is None or case.gone not in body, f"{case.gone} is still there"
    assert case.stays is None or case.stays in body, f"{case.stays} is missing"
    actual, expected = case.function.run(text), case.function.expected()
    assert [(a.dtype, a.shape) for a in actual] == [(e.dtype, e.shape) for e in expected]
    for got, wanted in zip(actual, expected, strict=True):
        compare(got, wanted, case.roundings)


def compare(got, wanted, roundings):
    """Infinities and NaNs must be in the same places, however many roundings are allowed."""
    if wanted.dtype.kind in "biuOS":
        np.testing.assert_array_equal(got, wanted)
        return
    precision = 2.0**-7 if wanted.dtype == tf.bfloat16.as_numpy_dtype else np.finfo(wanted.dtype).eps
    wide = np.complex128 if wanted.dtype.kind == "c" else np.float64
    got, wanted = got.astype(wide), wanted.astype(wide)
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    np.testing.assert_allclose(got, wanted, rtol=0, atol=roundings * float(precision) * scale)
    if roundings == 0:
        zeros = wanted == 0
        np.testing.assert_array_equal(np.signbit(got[zeros].real), np.signbit(wanted[zeros].real))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
