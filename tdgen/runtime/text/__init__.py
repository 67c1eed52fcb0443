"""Steps over MLIR's text that ops, types and attributes share."""

from tdgen.runtime.xdsl_private import peek

__all__ = ["peek"]
