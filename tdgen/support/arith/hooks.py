"""The hooks of the arith dialect."""

from tdgen.hooks import Hooks
from tdgen.support.arith import syntax, verifiers

hooks = Hooks(syntax.hooks, verifiers.hooks)
