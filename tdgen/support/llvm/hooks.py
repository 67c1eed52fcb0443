"""The hooks of the `llvm` dialect: what MLIR writes in C++ for it."""

from tdgen.hooks import Hooks
from tdgen.support.llvm import (
    attributes,
    branches,
    builders,
    calls,
    debug_info,
    exceptions,
    folds,
    functions,
    globals,
    lowering,
    memory,
    references,
    values,
)

hooks = Hooks(
    builders.hooks,
    attributes.hooks,
    branches.hooks,
    calls.hooks,
    debug_info.hooks,
    exceptions.hooks,
    folds.hooks,
    functions.hooks,
    globals.hooks,
    lowering.hooks,
    memory.hooks,
    references.hooks,
    values.hooks,
)
