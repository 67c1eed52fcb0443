"""Dependency files, in the syntax that Make and Ninja share."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from tdgen.diagnostics import Diagnostic, error, warning

# Make and Ninja escape these in different ways, or one of them has no way.
_MISREAD = re.compile(r"""[;=|*?<>^`"'&\t]|[\\)]\Z|\A~""")


def targets_of(folder: str, outputs: Iterable[str]) -> list[str]:
    """A package, whose name has no dot, is known by its `__init__.py`."""
    names = [name if "." in name else f"{name}/__init__.py" for name in outputs]
    return [os.path.normpath(f"{folder}/{name}") for name in names or ["__init__.py"]]


def depfile(targets: Iterable[str], dependencies: Iterable[str]) -> bytes:
    rule = " ".join(map(_escape, targets)) + ":"
    lines = [rule, *dict.fromkeys(map(_escape, dependencies))]
    return os.fsencode(" \\\n  ".join(lines) + "\n")


def misread_paths(
    targets: Sequence[str], dependencies: Iterable[str]
) -> Iterator[Diagnostic]:
    for path in dict.fromkeys((*targets, *dependencies)):
        found = _MISREAD.search(path) or (path in targets and re.search("%", path))
        if found:
            yield warning(
                f"a depfile cannot escape the {found[0]!r} in '{path}', "
                "so Make or Ninja may misread it"
            )


def _escape(path: str) -> str:
    if "\n" in path or "\r" in path:
        raise error(f"a depfile cannot name {path!r}, which has a line break")
    path = path.replace(os.sep, "/").removeprefix("./").replace("$", "$$")
    return re.sub(r"(\\*)([ #]|:(?!/))", r"\1\1\\\2", path)
