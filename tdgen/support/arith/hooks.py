"""The hooks of the arith dialect."""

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
def canonicalization_patterns() -> str:
    return "arith_patterns"
