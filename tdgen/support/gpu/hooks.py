"""The hooks of the `gpu` dialect: what MLIR writes in C++ for it."""

from tdgen.hooks import Hooks
from tdgen.support.gpu import (
    attributes,
    builders,
    collectives,
    functions,
    host,
    matrices,
)

hooks = Hooks(
    builders.hooks,
    attributes.hooks,
    collectives.hooks,
    functions.hooks,
    host.hooks,
    matrices.hooks,
)
