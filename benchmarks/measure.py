"""Timing whole processes, for the benchmarks in this folder."""

import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from statistics import median
from typing import NamedTuple

LLVM_ROOT = Path(os.environ.get("LLVM_ROOT", "/usr/lib/llvm-22"))
LLVM_INCLUDE = LLVM_ROOT / "include"
UPSTREAM_ROCDL = LLVM_INCLUDE / "mlir/Dialect/LLVMIR/ROCDLOps.td"
SCRIPTS = Path(sysconfig.get_path("scripts"))

Command = Sequence[str | Path]


class Cost(NamedTuple):
    """Seconds, and the peak resident megabytes. CPU time includes child processes."""

    wall: float
    cpu: float
    megabytes: float


def compile_tdgen() -> None:
    """Give tdgen the bytecode that an install has, even where Python writes none."""
    # In another process, since a child's peak memory starts from its parent's.
    folders = [str(files(package)) for package in ("tdgen", "tdgen.dialects")]
    measure([sys.executable, "-m", "compileall", "-q", *folders])


def measure(command: Command, environment: Mapping[str, str] | None = None) -> Cost:
    """Run `command` once, discarding its stdout. A failure stops the benchmark."""
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env={**os.environ, **(environment or {})}
    )
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def typical(costs: Iterable[Cost]) -> Cost:
    """The median of each figure."""
    return Cost._make(map(median, zip(*costs, strict=True)))


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(row) + " |")


def meets(case: str, figure: float, target: float, unit: str = "×") -> bool:
    """A miss is told on stderr, so that stdout holds only the table."""
    if figure > target:
        print(f"{case}: {figure:.2f}{unit} is over {target}{unit}", file=sys.stderr)
    return figure <= target
