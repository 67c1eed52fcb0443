"""Rewrite the table in docs/coverage.md from MLIR 22's installed headers."""

import re
from pathlib import Path
from typing import Any

from measure import LLVM_ROOT
from upstream_dialects import FILES, job

import tdgen

PAGE = Path(__file__).parent.parent / "docs/coverage.md"


def counts(report: Any) -> list[int]:
    return [report.ops, report.complete_ops, *report.gap_counts().values()]


def written() -> dict[str, list[int]]:
    """The rows that the page has now, by dialect."""
    rows = re.findall(r"(?m)^\| `(\w+)` \|((?: \d+ \|){7})$", PAGE.read_text())
    return {name: list(map(int, re.findall(r"\d+", cells))) for name, cells in rows}


def table() -> str:
    rows: dict[str, list[int]] = {}
    for name in FILES:
        inputs, folders = job(name, LLVM_ROOT / "include")
        (found,) = tdgen.generate(
            inputs, None, include_dirs=folders, dialect=name
        ).dialects
        rows[f"`{name}`"] = counts(found)
    rows["**all**"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    titles = [
        "Dialect",
        "Ops",
        "Complete",
        *(kind.title() for kind in found.gap_counts()),
    ]
    lines = [titles, ["---", *["--:"] * (len(titles) - 1)]]
    lines += [[name, *map(str, counts)] for name, counts in rows.items()]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


if __name__ == "__main__":
    PAGE.write_text(
        re.sub(r"(?m)^\| Dialect .*\n(\|.*\n)*", table(), PAGE.read_text(), count=1)
    )
