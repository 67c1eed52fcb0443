"""The hooks of the cf dialect."""

from tdgen.hooks import Hooks
from tdgen.support.cf import rewrites, syntax

hooks = Hooks(rewrites.hooks, syntax.hooks)
