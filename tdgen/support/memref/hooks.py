"""The hooks of the `memref` dialect."""

from tdgen.hooks import Hooks
from tdgen.support.memref import access, allocation, folds, syntax, views

hooks = Hooks(access.hooks, allocation.hooks, folds.hooks, syntax.hooks, views.hooks)
