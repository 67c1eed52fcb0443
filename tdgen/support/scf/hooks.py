"""The hooks of the scf dialect."""

from tdgen.hooks import Hooks
from tdgen.support.scf import builders, parallel, rewrites, syntax, verifiers

hooks = Hooks(
    builders.hooks, parallel.hooks, rewrites.hooks, syntax.hooks, verifiers.hooks
)
