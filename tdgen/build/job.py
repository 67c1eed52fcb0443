"""What to generate."""

from typing import NamedTuple


class Job(NamedTuple):
    """Every setting that can change a result. Without `output`, nothing is written."""

    inputs: tuple[str, ...]
    output: str | None = None
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    dialect: str | None = None
    hooks: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    depfile: str | None = None
    strict: bool = False
    check_intrinsics: bool = False
