"""tdgen-opt against mlir-opt: read, verify and print 25,000 ROCDL ops.

Run as `python benchmarks/opt.py`. It needs mlir-opt 22; see LLVM_ROOT in measure.py.
"""

import random
import tempfile
from pathlib import Path

from measure import LLVM_ROOT, SCRIPTS, measure, print_table, typical

OPS = 25_000
RUNS = 7
TARGET = 15
# Ops to a function, and whether every line is different.
CASES = ((2, False), (10, False), (50, False), (10, True))

PARAMETERS = (
    "%src: !llvm.ptr<1>, %lds: !llvm.ptr<3>, %buffer: !llvm.ptr<8>, %i: i32, %x: f32, "
    "%a: vector<16xi32>, %h: vector<4xf16>, %acc: vector<8xf32>, %sum: vector<4xf32>"
)
# `{n}` and `{k}` vary, so that the text is not one function over and over.
STATEMENTS = (
    "%{r} = rocdl.workitem.id.x range <i32, 0, {n}> : i32",
    "%{r} = rocdl.readfirstlane %i : i32",
    "%{r} = rocdl.cos %x f32 -> f32",
    "%{r} = rocdl.cvt.f32.bf8 %i[{k}] : f32",
    "%{r} = rocdl.permlane16.swap %i, %i, false, true : (i32, i32) -> !llvm.struct<(i32, i32)>",
    "%{r} = rocdl.raw.ptr.buffer.load %buffer, %i, %i, %i : vector<4xi32>",
    "%{r} = rocdl.ds.load.tr8.b64 %lds : !llvm.ptr<3> -> vector<2xi32>",
    "%{r} = rocdl.wmma.scale.f32.16x16x128.f8f6f4 %a, %a, %acc, %i, %i {{fmtA = {k} : i32, reuseB = true}}"
    " : (vector<16xi32>, vector<16xi32>, vector<8xf32>, i32, i32) -> vector<8xf32>",
    "rocdl.global.load.async.to.lds.b128 %src, %lds, {n}, 0 : !llvm.ptr<1>, !llvm.ptr<3>",
    "rocdl.s.wait.asynccnt {k}",
    "rocdl.barrier",
)


def program(ops_per_function: int, unique: bool = False) -> str:
    rng = random.Random(0)
    lines = []
    for function in range(OPS // ops_per_function):
        lines.append(f"llvm.func @f{function}({PARAMETERS}) {{")
        for result in range(ops_per_function):
            values = {"r": result, "n": rng.randrange(1, 1024), "k": rng.randrange(4)}
            line = "  " + rng.choice(STATEMENTS).format_map(values)
            # tdgen-opt parses a repeated line once; a comment stops it from doing so.
            lines.append(f"{line} // {len(lines)}" if unique else line)
        lines += ["  llvm.return", "}"]
    return "\n".join(lines) + "\n"


def row(ops_per_function: int, unique: bool, path: Path) -> list[str]:
    path.write_text(program(ops_per_function, unique))
    tools = (LLVM_ROOT / "bin/mlir-opt", SCRIPTS / "tdgen-opt")
    # An installed package has its bytecode; the first run, not counted, writes it.
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(path.parent)}
    runs = [[measure([t, path], compiled) for t in tools] for _ in range(RUNS + 1)]
    theirs, ours = map(typical, zip(*runs[1:], strict=True))
    return [
        f"{OPS:,} ops, {ops_per_function} to a function"
        + ", no line repeated" * unique,
        f"{theirs.cpu:.2f} s",
        f"{ours.cpu:.2f} s",
        f"{ours.cpu / theirs.cpu:.1f}×",
        f"{ours.wall / theirs.wall:.1f}×",
        f"{TARGET}×",
        f"{ours.megabytes:.0f} MB",
    ]


def main() -> None:
    heading = ["Input", "mlir-opt, CPU", "tdgen-opt, CPU", "Ratio", "By the clock"]
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(*case, Path(folder, "input.mlir")) for case in CASES]
    print_table([*heading, "Target", "Peak memory"], rows)


if __name__ == "__main__":
    main()
