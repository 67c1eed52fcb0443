"""Dependency files, in the syntax that Make and Ninja share."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence

from tdgen.diagnostics import Diagnostic, error, warning

# Make and Ninja escape these in different ways, or one of them has no way.
_MISREAD = re.compile(r"""[;=|*?<>^`"'&\t]|[\\)]\Z|\A~""")


def depfile(
    targets: Iterable[str], dependencies: Iterable[str], may_vanish: bool = False
) -> bytes:
    """With `may_vanish`, an empty rule for each dependency lets Make go on without it."""
    needed = list(dict.fromkeys(map(_escape, dependencies)))
    rule = " \\\n  ".join([" ".join(map(_escape, targets)) + ":", *needed])
    empty = (f"{path}:" for path in needed if may_vanish and not _MISREAD.search(path))
    return os.fsencode("\n".join([rule, *empty]) + "\n")


def misread_paths(
    targets: Sequence[str], dependencies: Iterable[str]
) -> Iterator[Diagnostic]:
    for path in dict.fromkeys((*targets, *dependencies)):
        found = _MISREAD.search(path) or (path in targets and re.search("%", path))
        found = found or (_expands(path) and re.search(r"\[", path))
        if found:
            yield warning(
                f"a depfile cannot escape the {found[0]!r} in '{path}', "
                "so Make or Ninja may misread it"
            )


def _escape(path: str) -> str:
    if "\n" in path or "\r" in path:
        raise error(f"a depfile cannot name {path!r}, which has a line break")
    # Ninja keeps the backslash before a bracket, and then runs tdgen on every build.
    special = r"[ #:\[]" if _expands(path) else "[ #:]"
    drive, path = os.path.splitdrive(path.replace(os.sep, "/").removeprefix("./"))
    return drive + re.sub(rf"(\\*)({special})", r"\1\1\\\2", path.replace("$", "$$"))


def _expands(path: str) -> bool:
    """Whether Make would take its brackets for a pattern that matches other files."""
    return "[" in path and glob.glob(path) not in ([], [path])
