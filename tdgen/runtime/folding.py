"""The values of constants, for folds and rewrites."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike

from tdgen.runtime.known_fields import unknown_field

# What a fold is given: for each operand its value, if that is a constant.
Constants = Sequence[Attribute | None]


def constant_of(value: SSAValue) -> Attribute | None:
    """What `value` always is, if a constant op gives it."""
    if isinstance(value, OpResult) and is_constant(value.op):
        return value_of(value.op)
    return None


def defined_by(value: SSAValue, *names: str) -> Any:
    """The op that gives `value`, if it has one of `names` and no unknown field set."""
    if isinstance(value, OpResult) and value.op.name in names:
        return None if unknown_field(value.op) else value.op
    return None


def is_constant(op: Operation) -> bool:
    cls = type(op)
    if cls not in _CONSTANT_LIKE:
        _CONSTANT_LIKE[cls] = cls.has_trait(ConstantLike, value_if_unregistered=False)
    return _CONSTANT_LIKE[cls]


def value_of(constant: Operation) -> Attribute | None:
    """What its fold gives. Without one, no attribute is known to be the value."""
    if not hasattr(constant, "layout"):
        return ConstantLike.get_constant_value(constant.results[0])
    fold = getattr(constant, "fold", None)
    found = fold(()) if fold else None
    if isinstance(found, list | tuple) and len(found) == 1:
        found = found[0]
    return found if isinstance(found, Attribute) else None


_CONSTANT_LIKE: dict[type[Operation], bool] = {}
