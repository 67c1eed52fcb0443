"""Time `tdgen PROJECT_DIR` beside one `mlir-tblgen -gen-op-defs` for each root. Linux only.

Prints the table of docs/performance.md, and exits 1 if a target is missed. The project
is copied first, since a file of it is edited.
"""

import argparse
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import (
    LLVM_INCLUDE,
    LLVM_ROOT,
    SCRIPTS,
    Command,
    Cost,
    compile_tdgen,
    measure,
    meets,
    print_table,
    typical,
)

from tdgen.build.project.outline import Outline
from tdgen.build.project.tree import walk

REFERENCE = "`mlir-tblgen -gen-op-defs` for each root"
COLD, EDITED, UNCHANGED = (
    "Cold, empty cache",
    "One `.cpp` file edited",
    "Nothing changed",
)
TARGETS = {COLD: 8, EDITED: 2, UNCHANGED: 0.2}
COLD_MEGABYTES = 1000


def references(project: Path) -> Iterator[Command]:
    """For the roots that define ops, types or attributes, and that mlir-tblgen takes."""
    tree = walk(str(project))
    outline = Outline(tree.definitions, tree.cpp, lambda path: Path(path).read_bytes())
    for root in outline.roots():
        if any(outline.files[p].has_members for p in (root, *outline.beside(root))):
            includes = (Path(root).parent, *outline.include_dirs(root), LLVM_INCLUDE)
            command = [LLVM_ROOT / "bin/mlir-tblgen", "-gen-op-defs", root]
            command += (f"-I{folder}" for folder in includes)
            if not subprocess.run(command, capture_output=True).returncode:
                yield command


def edit_a_message(path: Path) -> None:
    """So that the translation changes, and not only the file."""
    text = path.read_text()
    if 'emitOpError("' not in text:
        sys.exit(f'{path} has no `emitOpError("` to edit')
    path.write_text(text.replace('emitOpError("', 'emitOpError("again, '))


def one_round(
    project: Path, edited: Path, roots: list[Command]
) -> Iterator[tuple[str, Cost]]:
    wall, cpu, megabytes = zip(*map(measure, roots), strict=True)
    yield REFERENCE, Cost(sum(wall), sum(cpu), max(megabytes))
    with TemporaryDirectory() as folder:
        command = [
            SCRIPTS / "tdgen",
            project,
            "-qI",
            LLVM_INCLUDE,
            "-o",
            f"{folder}/out",
        ]
        cache = {"TDGEN_CACHE_DIR": f"{folder}/cache"}
        yield COLD, measure(command, cache)
        yield UNCHANGED, measure(command, cache)
        edit_a_message(edited)
        yield EDITED, measure(command, cache)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a checkout, such as IREE's")
    parser.add_argument("--edit", default="StreamOps.cpp", help="a file's name")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    compile_tdgen()
    samples: dict[str, list[Cost]] = defaultdict(list)
    with TemporaryDirectory() as folder:
        project = Path(folder, "project")
        shutil.copytree(options.project, project, ignore=shutil.ignore_patterns(".*"))
        edited, roots = min(project.rglob(options.edit)), list(references(project))
        for _ in range(options.rounds):
            for case, cost in one_round(project, edited, roots):
                samples[case].append(cost)
    costs = {case: typical(found) for case, found in samples.items()}
    base, rows = costs[REFERENCE], []
    met = meets(COLD, costs[COLD].megabytes, COLD_MEGABYTES, " MB")
    for case, cost in costs.items():
        ratios = cost.cpu / base.cpu, cost.wall / base.wall
        figures = f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{cost.megabytes:.0f}"
        name = f"{case}, {len(roots)} in all" if case == REFERENCE else case
        rows.append([name, *figures, *(f"{ratio:.2f}×" for ratio in ratios)])
        met &= meets(case, ratios[1], TARGETS.get(case, 1))
    print_table(["Case", "CPU s", "Wall s", "Peak MB", "CPU ratio", "Wall ratio"], rows)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
