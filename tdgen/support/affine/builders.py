"""Friendlier functions for `affine.build`."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from xdsl.dialects import builtin
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap, AffineSet

from tdgen.hooks import Hooks
from tdgen.runtime import Value, mlir
from tdgen.runtime.scopes import (
    Conditional,
    Scope,
    types_for,
    value_for,
    values_for,
    wrong,
)

hooks = Hooks()

Bound = SupportsIndex | Value | tuple[AffineMap, Sequence[Value]]


def _bound(cls: Any, parameter: str, bound: Bound) -> tuple[AffineMap, list[SSAValue]]:
    if isinstance(bound, tuple):
        return bound[0], values_for(cls, parameter, bound[1])
    if isinstance(bound, SupportsIndex):
        return AffineMap.constant_map(bound.__index__()), []
    value = value_for(cls, parameter, bound)
    # The counter of a loop is a dimension, and never a symbol.
    owner = value.owner.parent_op() if not isinstance(value, OpResult) else None
    if owner and owner.name in ("affine.for", "affine.parallel"):
        return AffineMap.identity(1), [value]
    return AffineMap(0, 1, (AffineExpr.symbol(0),)), [value]


@hooks.builder("affine.for")
def for_(
    cls: Any,
    lower_bound: Bound,
    upper_bound: Bound,
    step: SupportsIndex = 1,
    inits: Sequence[Value] = (),
    *,
    loc: LocationAttr | None = None,
) -> Scope:
    """A loop. A bound is an integer, a value, or a pair of a map and its operands."""
    lower_map, lower = _bound(cls, "lower_bound", lower_bound)
    upper_map, upper = _bound(cls, "upper_bound", upper_bound)
    carried = [value.type for value in values_for(cls, "inits", inits)]
    op = cls(
        lower_map, upper_map, step, lower, upper, inits, results_types=carried, loc=loc
    )
    return Scope(op, op.regions[0], [mlir.INDEX, *carried], "affine.yield")


@hooks.builder("affine.if")
def if_(
    cls: Any,
    condition: AffineSet | builtin.AffineSetAttr,
    operands: Sequence[Value] = (),
    result_types: Sequence[Attribute] = (),
    *,
    loc: LocationAttr | None = None,
) -> Conditional:
    """A choice. The other branch is built under `with` of its `otherwise`."""
    values = values_for(cls, "operands", operands)
    types = types_for(cls, "result_types", result_types)
    op = cls(condition, values, results_types=types, loc=loc)
    return Conditional(op, "affine.yield")


@hooks.builder("affine.load")
def load(
    cls: Any,
    memref: Value,
    indices: Sequence[Value] = (),
    map: AffineMap | None = None,
    *,
    loc: LocationAttr | None = None,
) -> OpResult:
    """The element at `indices`, or at what `map` makes of them."""
    type_ = value_for(cls, "memref", memref).type
    if not isinstance(type_, builtin.MemRefType):
        raise wrong(cls, "memref", "a ranked memref", memref)
    map = map or AffineMap.identity(len(values_for(cls, "indices", indices)))
    result: OpResult = cls(memref, map, type_.element_type, indices, loc=loc).result
    return result


@hooks.builder("affine.store")
def store(
    cls: Any,
    value: Value,
    memref: Value,
    indices: Sequence[Value] = (),
    map: AffineMap | None = None,
    *,
    loc: LocationAttr | None = None,
) -> Operation:
    """Write the element at `indices`, or at what `map` makes of them."""
    map = map or AffineMap.identity(len(values_for(cls, "indices", indices)))
    op: Operation = cls(value, memref, map, indices, loc=loc)
    return op
