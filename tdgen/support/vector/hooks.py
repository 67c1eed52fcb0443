"""The hooks of the `vector` dialect."""

from tdgen.hooks import Hooks
from tdgen.support.vector import (
    arithmetic,
    elements,
    folds,
    masks,
    memory,
    move_folds,
    syntax,
    transfers,
)

hooks = Hooks(
    arithmetic.hooks,
    elements.hooks,
    folds.hooks,
    masks.hooks,
    memory.hooks,
    move_folds.hooks,
    syntax.hooks,
    transfers.hooks,
)
