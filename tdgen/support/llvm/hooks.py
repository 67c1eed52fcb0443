"""The hooks of the `llvm` dialect: what MLIR writes in C++ for it."""

from tdgen.hooks import Hooks
from tdgen.support.llvm import attributes, branches, calls, functions, memory, values

hooks = Hooks(
    attributes.hooks,
    branches.hooks,
    calls.hooks,
    functions.hooks,
    memory.hooks,
    values.hooks,
)
