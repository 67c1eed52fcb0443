"""The hooks of the `vector` dialect."""

from tdgen.hooks import Hooks
from tdgen.support.vector import arithmetic, elements, masks, memory, syntax, transfers

hooks = Hooks(
    arithmetic.hooks,
    elements.hooks,
    masks.hooks,
    memory.hooks,
    syntax.hooks,
    transfers.hooks,
)
