"""Read, verify and print MLIR as `mlir-opt` does: the library behind `tdgen-opt`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdgen.opt.api import (
        make_context,
        parse,
        python_locations,
        run_passes,
        to_text,
        verify,
    )

__all__ = [
    "make_context",
    "parse",
    "python_locations",
    "run_passes",
    "to_text",
    "verify",
]


def __getattr__(name: str) -> object:
    # Importing xDSL is slow, and `tdgen-opt --help` does not need it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tdgen.opt import api

    return getattr(api, name)
