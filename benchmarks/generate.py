"""Time `tdgen` beside `mlir-tblgen -gen-op-defs`, on upstream ROCDLOps.td. Linux only.

Prints the table of docs/performance.md, and exits 1 if a CPU or memory target is missed.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import (
    LLVM_INCLUDE,
    LLVM_ROOT,
    SCRIPTS,
    UPSTREAM_ROCDL,
    Command,
    Cost,
    compile_tdgen,
    measure,
    print_table,
    typical,
)

REFERENCE = "`mlir-tblgen -gen-op-defs`"
COLD = "Cold, empty cache"
EDITED = "One op edited"
WATCHED = "One op edited, under `--watch`"
UNCHANGED = "Nothing changed"
TENFOLD = "Ten times the ops, cold"
# Each case, what it is compared with, and the most that it may cost.
TARGETS = {
    COLD: (REFERENCE, 12),
    EDITED: (REFERENCE, 5),
    WATCHED: (REFERENCE, 2),
    UNCHANGED: (REFERENCE, 0.5),
    TENFOLD: (COLD, 11),
}
COLD_MEGABYTES = 150


def edited(text: str, number: int) -> str:
    """Give one op a new attribute, whose long name makes new work for black."""
    anchor = re.search(r"def ROCDL_BarrierOp\b[^{]*\{", text)
    assert anchor
    name = "edited" + "Again" * (number + 8)
    addition = f"\n  let arguments = (ins OptionalAttr<I32Attr>:${name});"
    return text[: anchor.end()] + addition + text[anchor.end() :]


def multiplied(text: str, times: int) -> str:
    """Repeat every class and op under new names."""
    start, end = text.index("class ROCDL_Op<"), text.index("def ROCDL_TargetAttr")
    body = text[start:end]
    defined = r"(?m)^\s*(?:def|defm|class|multiclass) +(?!ROCDL_)(\w+)"
    own_name = "|".join([r"ROCDL_(?!Dialect)\w*", *re.findall(defined, body)])
    copies = []
    for copy in range(1, times):
        renamed = re.sub(rf"\b({own_name})\b", rf"\1V{copy}", body)
        suffix = rf'\1 # ".v{copy}"'
        copies.append(re.sub(r"(ROCDL_Dialect,\s+mnemonic)", suffix, renamed))
    return text[:end] + "".join(copies) + text[end:]


def tdgen(source: Path, *flags: str) -> Command:
    output = source.with_suffix("")
    return [SCRIPTS / "tdgen", source, "-I", LLVM_INCLUDE, "-o", output, *flags]


def watched_edit(source: Path, text: str, environment: dict[str, str]) -> Cost:
    """From saving the file to the watcher's summary line."""
    with subprocess.Popen(
        tdgen(source, "--watch"),
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **environment},
    ) as process:

        def read_until(word: str) -> None:
            assert process.stderr
            while word not in (line := process.stderr.readline()):
                if not line or "error:" in line:
                    sys.exit(f"the watcher failed: {line}")

        def cpu_seconds() -> float:
            threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
            return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

        try:
            read_until("watching")
            time.sleep(0.3)
            started, cpu_before = time.perf_counter(), cpu_seconds()
            source.write_text(text)
            read_until("written")
            wall, cpu = time.perf_counter() - started, cpu_seconds() - cpu_before
            status = Path(f"/proc/{process.pid}/status").read_text()
            return Cost(wall, cpu, int(status.split("VmHWM:")[1].split()[0]) / 1024)
        finally:
            process.terminate()


def one_round(folder: Path, tenfold: bool) -> dict[str, Cost]:
    """Every case once, so that all of them meet the same load on the machine."""
    text, source = UPSTREAM_ROCDL.read_text(), folder / "ROCDLOps.td"
    source.write_text(text)
    cache = {"TDGEN_CACHE_DIR": str(folder / "cache")}
    reference: Command = [LLVM_ROOT / "bin/mlir-tblgen", "-gen-op-defs", source]
    costs = {REFERENCE: measure([*reference, "-I", LLVM_INCLUDE])}
    costs[COLD] = measure(tdgen(source, "-q"), cache)
    costs[UNCHANGED] = measure(tdgen(source, "-q"), cache)
    source.write_text(edited(text, 1))
    costs[EDITED] = measure(tdgen(source, "-q"), cache)
    costs[WATCHED] = watched_edit(source, edited(text, 2), cache)
    if tenfold:
        large = folder / "Tenfold.td"
        large.write_text(multiplied(text, 10))
        empty = {"TDGEN_CACHE_DIR": str(folder / "another cache")}
        costs[TENFOLD] = measure(tdgen(large, "-q"), empty)
    return costs


def report(costs: dict[str, Cost]) -> bool:
    """Print the table, and say whether every target is met."""
    rows, all_met = [], True
    for case, cost in costs.items():
        row = [case, f"{cost.cpu:.3f}", f"{cost.wall:.3f}", f"{cost.megabytes:.0f}"]
        if case not in TARGETS:
            rows.append([*row, "", "", ""])
            continue
        baseline, limit = costs[TARGETS[case][0]], TARGETS[case][1]
        ratio, target = cost.cpu / baseline.cpu, f"{limit}×"
        met = ratio <= limit
        if case == COLD:
            target += f", {COLD_MEGABYTES} MB"
            met &= cost.megabytes <= COLD_MEGABYTES
        elif case == TENFOLD:
            target += " the cold run's time and memory"
            met &= cost.megabytes <= limit * baseline.megabytes
        all_met &= met
        ratios = [f"{ratio:.2f}×", f"{cost.wall / baseline.wall:.2f}×"]
        rows.append([*row, *ratios, f"{target}: {'met' if met else 'missed'}"])
    heading = [
        "Case",
        "CPU s",
        "Wall s",
        "Peak MB",
        "CPU ratio",
        "Wall ratio",
        "Target",
    ]
    print_table(heading, rows)
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--quick", action="store_true", help="skip the tenfold dialect")
    options = parser.parse_args()
    compile_tdgen()
    samples: dict[str, list[Cost]] = defaultdict(list)
    for _ in range(options.rounds):
        with TemporaryDirectory() as folder:
            for case, cost in one_round(Path(folder), not options.quick).items():
                samples[case].append(cost)
    return int(not report({case: typical(costs) for case, costs in samples.items()}))


if __name__ == "__main__":
    sys.exit(main())
