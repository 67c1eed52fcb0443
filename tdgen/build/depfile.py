"""Dependency files, in the syntax that Make and Ninja share."""

import os
import re
from collections.abc import Iterable


def depfile(targets: Iterable[str], dependencies: Iterable[str]) -> bytes:
    rule = " ".join(map(_escape, targets)) + ":"
    lines = [rule, *dict.fromkeys(map(_escape, dependencies))]
    return os.fsencode(" \\\n  ".join(lines) + "\n")


def _escape(path: str) -> str:
    path = path.replace(os.sep, "/").removeprefix("./").replace("$", "$$")
    return re.sub(r"(\\*)([ #]|:(?!/))", r"\1\1\\\2", path)
