"""Friendlier functions for `func.build`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import FunctionType, LocationAttr, SymbolRefAttr
from xdsl.ir import Attribute, Operation, OpResult

from tdgen.hooks import Hooks
from tdgen.runtime import Value, functions, outcome
from tdgen.runtime.scopes import Scope, types_for, values_for

hooks = Hooks()


@hooks.builder("func.func")
def func(
    cls: Any,
    /,
    name: str,
    inputs: Sequence[Attribute] = (),
    outputs: Sequence[Attribute] = (),
    *,
    visibility: str | None = None,
    loc: LocationAttr | None = None,
    **options: Any,
) -> Scope:
    """A function, whose body is built under `with`; without that, a declaration.

    `options` go to the op's constructor.
    """
    inputs = types_for(cls, "inputs", inputs)
    type_ = FunctionType.from_lists(inputs, types_for(cls, "outputs", outputs))
    op = cls(name, type_, sym_visibility=visibility, loc=loc, **options)
    return Scope(op, op.regions[0], inputs, "func.return")


@hooks.builder("func.call")
def call(
    cls: Any,
    /,
    callee: Scope | Operation | SymbolRefAttr | str,
    operands: Sequence[Value] = (),
    result_types: Sequence[Attribute] | None = None,
    *,
    loc: LocationAttr | None = None,
    **options: Any,
) -> OpResult | tuple[OpResult, ...] | Operation:
    """A call. The result types follow from `callee` unless that is only a name."""
    symbol: Any = callee.op if isinstance(callee, Scope) else callee
    if isinstance(symbol, Operation):
        if result_types is None:
            result_types = functions.signature(symbol)[1]
        symbol = SymbolRefAttr(symbol.get_attr_or_prop("sym_name"))  # type: ignore[arg-type]
    values = values_for(cls, "operands", operands)
    types = types_for(cls, "result_types", result_types or ())
    op: Operation = cls(symbol, values, result_types_=types, loc=loc, **options)
    return outcome(op)
