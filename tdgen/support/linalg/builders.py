"""Friendlier functions for `linalg.build`: outputs give results, and names give bodies."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Operation, OpResult
from xdsl.rewriter import Rewriter

from tdgen.hooks import Hooks
from tdgen.runtime import Value, mlir
from tdgen.runtime.ops.fields import ArgumentError
from tdgen.runtime.scopes import Scope, values_for, wrong
from tdgen.runtime.siblings import op_class
from tdgen.support.linalg import bodies, structure

hooks = Hooks()


def _without_body(cls: Any, inputs: object, outputs: object, **fields: Any) -> Any:
    given = {"inputs": inputs, "outputs": outputs}
    for member, name in zip(cls.layout.operands.members, given, strict=True):
        values = values_for(cls, name, given[name])
        if member.arity == "single" and len(values) != 1:
            raise wrong(cls, name, "a sequence of one SSA value", given[name])
        fields[member.python_name] = member.shaped(values)
    types = [value.type for value in values if mlir.is_tensor(value.type)]
    is_plural = "result_tensors" in cls.layout.members
    return cls(
        **fields, **{"result_tensors_types" if is_plural else "result_types_": types}
    )


@hooks.builder("linalg.generic", "linalg.map", "linalg.reduce")
def nest(
    cls: Any,
    /,
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    *,
    loc: LocationAttr | None = None,
    **attributes: Any,
) -> Scope:
    """A loop nest. Its arguments are an element of each input, then of each output."""
    if kinds := attributes.get("iterator_types"):
        kind = sys.modules[cls.__module__.rpartition(".")[0]].IteratorTypeAttr
        attributes["iterator_types"] = [
            kind(item) if isinstance(item, str) else item for item in kinds
        ]
    op = _without_body(cls, inputs, outputs, loc=loc, **attributes)
    return Scope(op, op.regions[0], [*map(structure.element_of, op.operand_types)])


@hooks.builder(structure.NESTS)
def named(
    cls: Any,
    /,
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    *,
    loc: LocationAttr | None = None,
    **attributes: Any,
) -> OpResult | Operation:
    """The op with the body that it implies. Gives the new tensor, or else the op."""
    op = _without_body(cls, inputs, outputs, loc=loc, **attributes)
    if "indexing_maps" in op.layout.inherent and "indexing_maps" not in op.properties:
        op.indexing_maps = structure.default_maps(op.name, op.operand_types)
    try:
        body = bodies.implied(op.name, op.properties, op.operand_types)
    except bodies.NoBody as problem:
        Rewriter.erase_op(op)
        raise ArgumentError(f"'{op.name}' op {problem}") from None
    body.make(partial(op_class, op)).move_blocks(op.regions[0])
    made: Operation = op
    return made.results[0] if made.results else made
