"""The hooks of the scf dialect."""

from tdgen.hooks import Hooks
from tdgen.support.scf import parallel, syntax, verifiers

hooks = Hooks(parallel.hooks, syntax.hooks, verifiers.hooks)
