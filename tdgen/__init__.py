"""Generate Python MLIR dialects from TableGen definitions."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdgen.build.api import generate
    from tdgen.build.reporting.results import Result
    from tdgen.diagnostics import TdgenError

__all__ = ["Result", "TdgenError", "generate"]
__version__ = "0.2.0"

_HOMES = {
    "generate": "tdgen.build.api",
    "Result": "tdgen.build.reporting.results",
    "TdgenError": "tdgen.diagnostics",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        # Generated code imports tdgen.runtime, and must not pay for the generator.
        if name not in _HOMES:
            raise AttributeError(f"module 'tdgen' has no attribute '{name}'")
        from importlib import import_module

        return getattr(import_module(_HOMES[name]), name)
