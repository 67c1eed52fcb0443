"""The hooks of the affine dialect."""

from tdgen.hooks import Hooks
from tdgen.support.affine import builders, indices, loops, memory, rewrites

hooks = Hooks(builders.hooks, indices.hooks, loops.hooks, memory.hooks, rewrites.hooks)
