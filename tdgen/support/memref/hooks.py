"""The hooks of the `memref` dialect."""

from tdgen.hooks import Hooks
from tdgen.support.memref import access, allocation, syntax, views

hooks = Hooks(access.hooks, allocation.hooks, syntax.hooks, views.hooks)
