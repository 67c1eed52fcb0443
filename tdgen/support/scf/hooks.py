"""The hooks of the scf dialect."""

from tdgen.hooks import Hooks
from tdgen.support.scf import parallel, rewrites, syntax, verifiers

hooks = Hooks(parallel.hooks, rewrites.hooks, syntax.hooks, verifiers.hooks)
