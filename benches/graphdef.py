"""Time `drr opt --rules decompose-resource-ops` on GraphDefs, as a whole process.

usage: cargo build --release && python3 benches/graphdef.py target/release/drr

It prints a Markdown table of the best wall time of five runs, and the peak memory, which GNU time
measures.
"""

import pathlib
import random
import subprocess
import sys
import tempfile
import time

RESNET = pathlib.Path(__file__).parent / "data" / "resnet50_step.pb"
RUNS = 5


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def field(number: int, content: bytes | str | int) -> bytes:
    if isinstance(content, int):
        return varint(number << 3) + varint(content)
    data = content.encode() if isinstance(content, str) else content
    return varint(number << 3 | 2) + varint(len(data)) + data


def node(name: str, op: str, *inputs: str, **attributes: bytes) -> bytes:
    entries = [field(5, field(1, key) + field(2, value)) for key, value in attributes.items()]
    return field(
        1,
        b"".join(
            [
                field(1, name),
                field(2, op),
                *(field(3, text) for text in inputs),
                *entries,
            ]
        ),
    )


def accumulations(count: int, size: int) -> bytes:
    """`count` variables, to each of which a constant of `size` floats is added."""
    float_type = field(6, 1)
    shape = field(2, field(1, size))
    content = random.Random(0).randbytes(4 * size)
    tensor = field(8, field(1, 1) + field(2, shape) + field(4, content))
    return b"".join(
        node(f"variable{index}", "VarHandleOp", dtype=float_type, shape=field(7, shape))
        + node(f"constant{index}", "Const", dtype=float_type, value=tensor)
        + node(
            f"add{index}",
            "AssignAddVariableOp",
            f"variable{index}",
            f"constant{index}",
            dtype=float_type,
        )
        for index in range(count)
    )


def measure(drr: str, title: str, source: pathlib.Path, folder: pathlib.Path) -> None:
    target = folder / f"out{source.suffix}"
    command = [
        "time",
        "-f%M",
        drr,
        "opt",
        "--rules=decompose-resource-ops",
        str(source),
        "-o",
        str(target),
    ]
    runs = []
    for _ in range(RUNS):
        start = time.perf_counter()
        kibibytes = int(subprocess.run(command, check=True, capture_output=True).stderr)
        runs.append((time.perf_counter() - start, kibibytes))
        target.unlink()
    seconds, kibibytes = min(runs)
    megabytes = source.stat().st_size / 1e6
    print(
        f"| {title} | `{source.suffix}` | {megabytes:.1f} MB | {seconds * 1e3:,.0f} ms | {kibibytes * 1024 / 1e6:.0f} MB |"
    )


def main(drr: str) -> None:
    print("| Graph | Format | Size | Time | Peak memory |\n| --- | --- | ---: | ---: | ---: |")
    graphs = [
        ("ResNet-50 training step", RESNET.read_bytes(), True),
        ("One constant of 100 MB", accumulations(1, 25_000_000), True),
        ("1,000 constants of 100 kB", accumulations(1000, 25_000), False),
        ("99,999 nodes, a third rewritten", accumulations(33_333, 1), False),
        ("999,999 nodes, a third rewritten", accumulations(333_333, 1), False),
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        binary, text = folder / "in.pb", folder / "in.pbtxt"
        for title, encoded, also_as_text in graphs:
            binary.write_bytes(encoded)
            measure(drr, title, binary, folder)
            if also_as_text:
                subprocess.run([drr, "opt", binary, "-o", text], check=True)
                measure(drr, title, text, folder)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
