"""The check that all casts share."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute, Operation

from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import OpError


def verify_cast(op: Operation, is_compatible: Callable[..., Any]) -> None:
    """`CastOpInterface`. `is_compatible` gets the operand types, then the result types."""
    inputs, outputs = op.operand_types, op.result_types
    if not outputs:
        raise OpError(op, "expected at least one result for cast operation")
    if not is_compatible(*inputs, *outputs):
        raise OpError(
            op,
            f"operand {_listed(inputs)} and result {_listed(outputs)} "
            "are cast incompatible",
        )


def _listed(types: Sequence[Attribute]) -> str:
    text = ", ".join(f"'{spelled(type_)}'" for type_ in types) or "[]"
    return f"type {text}" if len(types) == 1 else f"types {text}"
