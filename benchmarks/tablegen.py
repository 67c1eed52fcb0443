"""Time the TableGen front end, alone and beside llvm-tblgen.

Prints the tables of docs/performance.md, and exits 1 if Intrinsics.td misses a target.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import multiplied
from measure import (
    LLVM_INCLUDE,
    LLVM_ROOT,
    SCRIPTS,
    UPSTREAM_ROCDL,
    Command,
    compile_tdgen,
    measure,
    print_table,
    typical,
)

MOST_TIME = 10

# One load with an empty cache, which imports pyparsing, then one with a full cache.
LOAD_TWICE = """
import sys, time
from tdgen.tablegen import load

class Cache(dict):
    put = dict.__setitem__

cache, kept = Cache(), []
for _ in range(2):
    started = time.process_time()
    kept.append(load(sys.argv[1], [sys.argv[2]], cache=cache))
    print(time.process_time() - started)
"""


def dump_costs(path: Path, rounds: int) -> tuple[list[str], bool]:
    flags: Command = [path, "-I", LLVM_INCLUDE, "--dump-json"]
    pairs = [
        (
            measure([SCRIPTS / "tdgen", *flags, "--no-cache"]),
            measure([LLVM_ROOT / "bin/llvm-tblgen", *flags]),
        )
        for _ in range(rounds)
    ]
    ours, theirs = map(typical, zip(*pairs, strict=True))
    row = [f"{cost.cpu:.2f} s, {cost.megabytes:.0f} MB" for cost in (ours, theirs)]
    ratio = ours.cpu / theirs.cpu
    met = ratio <= MOST_TIME and ours.megabytes <= theirs.megabytes
    return [*row, f"{ratio:.1f}×"], met


def load_seconds(path: Path, rounds: int) -> list[str]:
    command: Command = [sys.executable, "-Pc", LOAD_TWICE, path, LLVM_INCLUDE]
    runs = [subprocess.check_output(command).split() for _ in range(rounds)]
    return [f"{min(map(float, times)):.2f} s" for times in zip(*runs, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    compile_tdgen()
    with TemporaryDirectory() as folder:
        tenfold = Path(folder, "Tenfold.td")
        tenfold.write_text(multiplied(UPSTREAM_ROCDL.read_text(), 10))
        dialects = {"`ROCDLOps.td`": UPSTREAM_ROCDL, "Ten times its ops": tenfold}
        loads = [[name, *load_seconds(p, 3 * rounds)] for name, p in dialects.items()]
        dumps = [[name, *dump_costs(p, rounds)[0]] for name, p in dialects.items()]
    row, met = dump_costs(LLVM_INCLUDE / "llvm/IR/Intrinsics.td", rounds)
    heading = ["`--dump-json`", "tdgen, no cache", "llvm-tblgen", "Time ratio"]
    print_table(heading, [*dumps, ["`Intrinsics.td`", *row]])
    print()
    print_table(["`load`", "Cold", "Syntax cached"], loads)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
