"""The hooks of the ub dialect."""

from typing import Any

from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.folding import Constants
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op

hooks = Hooks()


@hooks.fold("ub.poison")
def fold_poison(op: Op, constants: Constants) -> Any:
    return op.field("value")


@hooks.constant("ub")
def make_poison(value: Attribute, type_: Attribute) -> Any:
    if not mlir.implements(value, "PoisonAttrInterface"):
        return None
    return make_op(None, "ub.poison", [], [type_], value=value)
