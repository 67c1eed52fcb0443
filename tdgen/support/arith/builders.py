"""Friendlier functions for `arith.build`."""

from typing import Any

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, OpResult

from tdgen.hooks import Hooks
from tdgen.runtime.scopes import constant_for

hooks = Hooks()


@hooks.builder("arith.constant")
def constant(
    cls: Any,
    value: Any,
    result_type: Attribute | None = None,
    *,
    loc: LocationAttr | None = None,
) -> OpResult:
    """A number, a list of them or an attribute. One number fills a whole vector.

    Without a type, an `int` is an `i64`, a `float` an `f64` and a `bool` an `i1`.
    """
    attribute = constant_for(cls, value, result_type)
    result: OpResult = cls(attribute, result_type=result_type, loc=loc).result
    return result
