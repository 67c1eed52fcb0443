"""tdgen-opt against MLIR's tools: on kernels, on many small functions, and on nothing.

Run as `python benchmarks/opt.py [FOLDER]`. FOLDER holds `*.mlir` kernels, and a
`kernels.tsv` whose columns `file` and `chip` say what each is for. Without it, GEMMs of
our own stand in. It needs LLVM 22; see LLVM_ROOT in measure.py.
"""

import csv
import random
import shlex
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import gemm_kernel
from measure import (
    LLVM_ROOT,
    SCRIPTS,
    Command,
    compile_tdgen,
    measure,
    meets,
    print_table,
    typical,
)

OPS = 25_000
RUNS = 7
MLIR_OPT, TDGEN_OPT = LLVM_ROOT / "bin/mlir-opt", SCRIPTS / "tdgen-opt"
LOWERING = (
    "builtin.module(gpu.module(convert-vector-to-scf,expand-strided-metadata,"
    "lower-affine,amdgpu-emulate-atomics{chipset=CHIP},convert-scf-to-cf,"
    "arith-expand{include-f8e8m0=true include-f4e2m1=true},"
    "convert-arith-to-amdgpu{chipset=CHIP},convert-vector-to-llvm,"
    "convert-gpu-to-rocdl{chipset=CHIP},reconcile-unrealized-casts,canonicalize,cse))"
)
# mlir-translate takes a plain module, so this takes the kernels out of their `gpu.module`.
UNWRAP = "/^  gpu.module/,/^  }/!d; s/^  gpu.module @[^ ]*.*/module {/"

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


def small_functions(ops_per_function: int) -> str:
    rng = random.Random(0)
    lines = []
    for function in range(OPS // ops_per_function):
        lines.append(f"llvm.func @f{function}({PARAMETERS}) {{")
        for result in range(ops_per_function):
            values = {"r": result, "n": rng.randrange(1, 1024), "k": rng.randrange(4)}
            lines.append("  " + rng.choice(STATEMENTS).format_map(values))
        lines += ["  llvm.return", "}"]
    return "\n".join(lines) + "\n"


def kernels(folder: Path | None) -> list[tuple[str, str]]:
    """The text and the chip of each."""
    if folder is None:
        shapes = product((1, 2, 4, 8), (2, 3, 4, 6), (1, 2, 4))
        return [(gemm_kernel.gemm(*shape), gemm_kernel.CHIP) for shape in shapes]
    with open(folder / "kernels.tsv") as table:
        rows = csv.DictReader(table, delimiter="\t")
        return [((folder / row["file"]).read_text(), row["chip"]) for row in rows]


def llvms_build(path: Path, chip: str) -> Command:
    """LLVM's four tools, one after the other."""
    tools, target = LLVM_ROOT / "bin", ["-mtriple=amdgcn-amd-amdhsa", f"-mcpu={chip}"]
    pipeline = "--pass-pipeline=" + LOWERING.replace("CHIP", chip)
    steps: list[Command] = [
        [MLIR_OPT, path, pipeline, "--mlir-print-local-scope", "-o", f"{path}.1"],
        ["sed", "-i", UNWRAP, f"{path}.1"],
        [tools / "mlir-translate", "--mlir-to-llvmir", f"{path}.1", "-o", f"{path}.2"],
        [tools / "opt", "-O2", *target, f"{path}.2", "-o", f"{path}.3"],
        [tools / "llc", "-filetype=obj", *target, f"{path}.3", "-o", f"{path}.o"],
    ]
    return ["sh", "-ec", "\n".join(shlex.join(map(str, step)) for step in steps)]


def row(label: str, target: int, theirs: Command, ours: Command) -> list[str]:
    runs = [(measure(theirs), measure(ours)) for _ in range(RUNS + 1)]
    reference, cost = map(typical, zip(*runs[1:], strict=True))
    meets(label, cost.wall / reference.wall, target)
    return [
        label,
        f"{reference.wall:.2f} s",
        f"{cost.wall:.2f} s",
        f"{cost.wall / reference.wall:.1f}×",
        f"{cost.cpu / reference.cpu:.1f}×",
        f"{cost.megabytes:.0f} MB",
    ]


def rows(folder: Path | None, path: Path) -> Iterator[list[str]]:
    def printing(label: str, target: int, text: str, *flags: str) -> list[str]:
        path.write_text(text)
        return row(label, target, [MLIR_OPT, path, *flags], [TDGEN_OPT, path, *flags])

    found = kernels(folder)
    joined = "// -----\n".join(text for text, _ in found)
    yield printing(f"{len(found)} kernels in one file", 5, joined, "--split-input-file")
    for size in (2, 10, 50):
        label = f"{OPS:,} ROCDL ops, {size} to a function"
        yield printing(label, 8, small_functions(size))
    text, chip = max(found, key=lambda kernel: len(kernel[0]))
    path.write_text(text)
    ours: Command = [TDGEN_OPT, path, "-t", "obj", "--mcpu", chip]
    yield row("The largest kernel to an object", 3, llvms_build(path, chip), ours)
    yield printing("An empty module", 6, "module {}")


def main() -> None:
    compile_tdgen()
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    heading = ["Input", "LLVM", "tdgen-opt", "Ratio", "By CPU time", "Peak memory"]
    with tempfile.TemporaryDirectory() as scratch:
        table = [*rows(folder, Path(scratch, "input.mlir"))]
    print_table(heading, table)


if __name__ == "__main__":
    main()
