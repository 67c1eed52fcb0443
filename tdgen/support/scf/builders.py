"""Friendlier functions for `scf.build`. Bodies are built under `with`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Operation

from tdgen.hooks import Hooks
from tdgen.runtime import Value
from tdgen.runtime.scopes import Conditional, Scope, types_for, value_for, values_for

hooks = Hooks()


class WhileLoop(Scope):
    """The region that ends in `scf.condition`; `after` is the loop's body."""

    def __init__(self, op: Operation) -> None:
        super().__init__(op, op.regions[0], op.operand_types)
        self.after = Scope(op, op.regions[1], op.result_types, "scf.yield")


@hooks.builder("scf.for")
def for_(
    cls: Any,
    lower_bound: Value,
    upper_bound: Value,
    step: Value,
    init_args: Sequence[Value] = (),
    *,
    unsigned_cmp: bool = False,
    loc: LocationAttr | None = None,
) -> Scope:
    """A loop. Its arguments are the counter, then one for each of `init_args`."""
    counter = value_for(cls, "lower_bound", lower_bound).type
    carried = [value.type for value in values_for(cls, "init_args", init_args)]
    bounds = lower_bound, upper_bound, step
    op = cls(*bounds, init_args, unsigned_cmp, results_types=carried, loc=loc)
    return Scope(op, op.regions[0], [counter, *carried], "scf.yield")


@hooks.builder("scf.if")
def if_(
    cls: Any,
    condition: Value,
    result_types: Sequence[Attribute] = (),
    *,
    loc: LocationAttr | None = None,
) -> Conditional:
    """A choice. The other branch is built under `with` of its `otherwise`."""
    types = types_for(cls, "result_types", result_types)
    return Conditional(cls(condition, results_types=types, loc=loc), "scf.yield")


@hooks.builder("scf.while")
def while_(
    cls: Any,
    inits: Sequence[Value] = (),
    result_types: Sequence[Attribute] | None = None,
    *,
    loc: LocationAttr | None = None,
) -> WhileLoop:
    """A loop with a test. Its results have the types of `inits` unless others are given."""
    if result_types is None:
        result_types = [value.type for value in values_for(cls, "inits", inits)]
    types = types_for(cls, "result_types", result_types)
    return WhileLoop(cls(inits, results_types=types, loc=loc))


@hooks.builder("scf.parallel")
def parallel(
    cls: Any,
    lower_bound: Sequence[Value],
    upper_bound: Sequence[Value],
    step: Sequence[Value],
    init_vals: Sequence[Value] = (),
    *,
    loc: LocationAttr | None = None,
) -> Scope:
    """A nest of parallel loops. Its arguments are the counters."""
    counters = [value.type for value in values_for(cls, "lower_bound", lower_bound)]
    types = [value.type for value in values_for(cls, "init_vals", init_vals)]
    op = cls(lower_bound, upper_bound, step, init_vals, results_types=types, loc=loc)
    return Scope(op, op.regions[0], counters, "scf.reduce")
