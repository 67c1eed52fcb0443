"""Where a value comes from and where it goes: what rewrite rules ask of the IR."""

import math
from collections.abc import Callable
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, BlockArgument, Operation, OpResult, SSAValue

from tdgen.runtime import folding
from tdgen.runtime.errors import Undefined


def _is_zero_float(number: object, sign: float) -> bool:
    is_zero = isinstance(number, float) and number == 0
    return is_zero and math.copysign(1, number) == sign  # type: ignore[arg-type]


_MATCHERS: dict[str, Callable[[object], bool]] = {
    "m_Zero": lambda n: isinstance(n, int) and n == 0,
    "m_NonZero": lambda n: isinstance(n, int) and n != 0,
    "m_One": lambda n: isinstance(n, int) and n == 1,
    "m_AnyZeroFloat": lambda n: isinstance(n, float) and n == 0,
    "m_PosZeroFloat": lambda n: _is_zero_float(n, 1),
    "m_NegZeroFloat": lambda n: _is_zero_float(n, -1),
    "m_OneFloat": lambda n: isinstance(n, float) and n == 1,
}


def _values(subject: object) -> tuple[SSAValue, ...]:
    if isinstance(subject, SSAValue):
        return (subject,)
    if isinstance(subject, Operation):
        return tuple(subject.results)
    raise Undefined(f"'{subject}' has no uses")


def has_one_use(subject: object) -> bool:
    return sum(1 for value in _values(subject) for _ in value.uses) == 1


def is_unused(subject: object) -> bool:
    return all(value.first_use is None for value in _values(subject))


def is_block_argument(subject: object) -> bool:
    return isinstance(subject, BlockArgument)


def defining_op(value: object) -> Any:
    return value.op if isinstance(value, OpResult) else None


def location_of(subject: object) -> Any:
    owner = subject.op if isinstance(subject, OpResult) else subject
    return getattr(owner, "location", builtin.UNKNOWN_LOC)


def attribute_of(op: object, name: str) -> Any:
    if not isinstance(op, Operation):
        raise Undefined(f"'{op}' has no attributes")
    return op.get_attr_or_prop(name)


def constant_value(subject: object) -> Any:
    """The attribute that a `ConstantLike` op, or its result, stands for; else None."""
    op = subject if isinstance(subject, Operation) else defining_op(subject)
    return folding.value_of(op) if op and folding.is_constant(op) else None


def is_splat(attribute: object) -> bool:
    if not isinstance(attribute, builtin.DenseIntOrFPElementsAttr):
        return False
    data, size = attribute.data.data, attribute.type.element_type.compile_time_size
    return bool(data) and data == data[:size] * (len(data) // size)


def splat_value(attribute: Any) -> Any:
    if not is_splat(attribute):
        raise Undefined(f"'{attribute}' is no splat")
    return next(iter(attribute.iter_values()))


def matches(subject: object, matcher: str) -> bool:
    """`matchPattern` on a value, an op or an attribute."""
    found = subject if isinstance(subject, Attribute) else constant_value(subject)
    if matcher == "m_Constant":
        return found is not None
    if isinstance(found, builtin.IntegerAttr | builtin.FloatAttr):
        number, type_ = found.value.data, found.type
    elif isinstance(found, builtin.DenseIntOrFPElementsAttr) and is_splat(found):
        number, type_ = splat_value(found), found.get_element_type()
    else:
        return False
    return _MATCHERS[matcher](abs(number) if type_ == builtin.i1 else number)
