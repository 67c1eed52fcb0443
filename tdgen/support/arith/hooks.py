"""The hooks of the arith dialect."""

from importlib import import_module
from typing import Any

from tdgen.hooks import Hooks
from tdgen.support.arith import builders, cast_folds, folds, rewrites, syntax, verifiers

hooks = Hooks(
    builders.hooks,
    cast_folds.hooks,
    folds.hooks,
    rewrites.hooks,
    syntax.hooks,
    verifiers.hooks,
)


@hooks.patterns("arith")
def canonicalization_patterns() -> Any:
    """The bundled set, which also serves a package from MLIR's own files."""
    return import_module("tdgen.dialects.arith_patterns").PATTERNS
