"""Time `tdgen` beside `mlir-tblgen -gen-op-defs`, on upstream ROCDLOps.td. Linux only.

Prints the table of docs/performance.md, and exits 1 if a target is missed.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import truediv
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
    meets,
    print_table,
    typical,
)

REFERENCE = "`mlir-tblgen -gen-op-defs`"
COLD = "Cold, empty cache"
EDITED = "One op edited"
WATCHED = "One op edited, under `--watch`"
OVERRIDDEN = "A macro overridden, cold"
UNCHANGED = "Nothing changed"
TENFOLD = "Ten times the ops, cold"
BUNDLED = "All that `make generate` writes, cold"
TARGETS = {
    COLD: 6,
    EDITED: 3,
    WATCHED: 2.5,
    UNCHANGED: 0.3,
    TENFOLD: 11,
    BUNDLED: 1.2,
    OVERRIDDEN: 1.5,
}
COLD_MEGABYTES = 100
ROOT = Path(__file__).parents[1]


def edited(text: str, number: int) -> str:
    """Give one op a new attribute, whose long name makes lines that must be broken."""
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


def bundled(folder: Path) -> tuple[Cost, Cost]:
    """The project's own jobs, and ROCDL's job scaled to as many ops."""
    folder.mkdir()
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "defs").symlink_to(ROOT / "defs")
    os.chdir(folder)
    alone = measure(
        [SCRIPTS / "tdgen", "-q", "defs/ROCDLOps.td", "-o", "alone"],
        {"TDGEN_CACHE_DIR": str(folder / "cache for one")},
    )
    cache = {"TDGEN_CACHE_DIR": str(folder / "cache for all")}
    cost = measure([SCRIPTS / "tdgen", "-q"], cache)
    command: Command = [SCRIPTS / "tdgen", "-q", "--report-format", "json"]
    report = subprocess.check_output(command, env={**os.environ, **cache})
    os.chdir(ROOT)
    ops = {
        dialect["name"]: dialect["ops"] for dialect in json.loads(report)["dialects"]
    }
    scale = sum(ops.values()) / ops["rocdl"]
    return cost, Cost(alone.wall * scale, alone.cpu * scale, alone.megabytes)


def one_round(folder: Path, slow_cases: bool) -> Iterator[tuple[str, Cost, Cost]]:
    """Each case's cost, and its baseline's at the same moment: a machine's speed drifts."""
    text, source = UPSTREAM_ROCDL.read_text(), folder / "ROCDLOps.td"
    source.write_text(text)
    cache = {"TDGEN_CACHE_DIR": str(folder / "cache")}
    mlir_tblgen = LLVM_ROOT / "bin/mlir-tblgen"
    reference: Command = [mlir_tblgen, "-gen-op-defs", source, "-I", LLVM_INCLUDE]

    def beside_reference(run: Callable[[], Cost]) -> tuple[Cost, Cost]:
        before, cost, after = measure(reference), run(), measure(reference)
        return cost, typical([before, after])

    def once() -> Cost:
        return measure(tdgen(source, "-q"), cache)

    cold, baseline = beside_reference(once)
    yield REFERENCE, baseline, baseline
    yield COLD, cold, baseline
    own = str(ROOT / "examples/templates/checked")
    command = tdgen(shutil.copy(source, folder / "Own.td"), "-q", "--templates", own)
    yield OVERRIDDEN, measure(command, {"TDGEN_CACHE_DIR": str(folder / "own")}), cold
    yield UNCHANGED, *beside_reference(once)
    source.write_text(edited(text, 1))
    yield EDITED, *beside_reference(once)
    yield WATCHED, *beside_reference(
        lambda: watched_edit(source, edited(text, 2), cache)
    )
    if slow_cases:
        yield BUNDLED, *bundled(folder / "project")
        large = folder / "Tenfold.td"
        large.write_text(multiplied(text, 10))
        empty = {"TDGEN_CACHE_DIR": str(folder / "another cache")}
        yield TENFOLD, measure(tdgen(large, "-q"), empty), cold


def row(case: str, pairs: list[tuple[Cost, Cost]]) -> tuple[list[str], bool]:
    """The case's line in the table, and whether it meets its target."""
    cost = typical(cost for cost, _ in pairs)
    ratio = typical(Cost._make(map(truediv, *pair)) for pair in pairs)
    cells = [case, f"{cost.cpu:.3f}", f"{cost.wall:.3f}", f"{cost.megabytes:.0f}"]
    if case == REFERENCE:
        return [*cells, "", ""], True
    met = meets(case, ratio.wall, TARGETS[case])
    if case == COLD:
        met &= meets(case, cost.megabytes, COLD_MEGABYTES, " MB")
    elif case == TENFOLD:
        met &= meets(f"{case}, in memory", ratio.megabytes, TARGETS[case])
    return [*cells, f"{ratio.cpu:.2f}×", f"{ratio.wall:.2f}×"], met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--quick", action="store_true", help="skip the two slow cases")
    options = parser.parse_args()
    compile_tdgen()
    samples: dict[str, list[tuple[Cost, Cost]]] = defaultdict(list)
    for _ in range(options.rounds):
        with TemporaryDirectory() as folder:
            for case, cost, baseline in one_round(Path(folder), not options.quick):
                samples[case].append((cost, baseline))
    rows = [row(case, pairs) for case, pairs in samples.items()]
    heading = ["Case", "CPU s", "Wall s", "Peak MB", "CPU ratio", "Wall ratio"]
    print_table(heading, (cells for cells, _ in rows))
    return int(not all(met for _, met in rows))


if __name__ == "__main__":
    sys.exit(main())
