"""What to generate."""

import os
from collections.abc import Iterable
from typing import NamedTuple

EMIT_KINDS = ("python", "docs", "passes", "patterns")
# Lists what tdgen wrote: a mark alone cannot tell an obsolete file from someone's copy.
MANIFEST = ".tdgen-files"


class Job(NamedTuple):
    """Every setting that can change a result. Without `output`, nothing is written."""

    inputs: tuple[str, ...]
    output: str | None = None
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    dialect: tuple[str, ...] = ()
    hooks: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    depfile: str | None = None
    strict: bool = False
    check_intrinsics: bool = False
    emit: tuple[str, ...] = ("python",)
    cpp: tuple[str, ...] = ()
    no_cpp: bool = False
    stamp: str | None = None

    @property
    def folders(self) -> tuple[str, ...]:
        """The inputs that are whole projects."""
        return tuple(filter(os.path.isdir, self.inputs))

    @property
    def reads_cpp(self) -> bool:
        return not self.no_cpp and bool(self.cpp or self.folders)


def emit_kinds(given: Iterable[str]) -> tuple[str, ...]:
    """The kinds of output named in `given`, where commas may join several."""
    named = [kind.strip() for text in given for kind in text.split(",")]
    for kind in named:
        if kind not in EMIT_KINDS:
            raise ValueError(f"'{kind}' is none of {', '.join(EMIT_KINDS)}")
    return tuple(kind for kind in EMIT_KINDS if kind in (named or ["python"]))
