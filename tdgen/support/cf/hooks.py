"""The hooks of the cf dialect."""

from tdgen.hooks import Hooks
from tdgen.support.cf import syntax

hooks = Hooks(syntax.hooks)
