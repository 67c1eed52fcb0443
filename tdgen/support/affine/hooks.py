"""The hooks of the affine dialect."""

from tdgen.hooks import Hooks
from tdgen.support.affine import indices, loops, memory, rewrites

hooks = Hooks(indices.hooks, loops.hooks, memory.hooks, rewrites.hooks)
