"""The numbers in constants: one for a scalar or a splat, else one for each element."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen.runtime import mlir
from tdgen.runtime.folding import constant_of


def width_of(type_: Any) -> int:
    """The bits of a number, or of each element. An index has 64."""
    if isinstance(type_, builtin.ContainerType):
        type_ = type_.get_element_type()
    return 64 if isinstance(type_, builtin.IndexType) else int(type_.bitwidth)


def signed(number: int, width: int) -> int:
    """The signed number that has the same low bits."""
    half = 1 << width >> 1
    return (number + half) % (1 << width) - half


def unsigned(number: int, width: int) -> int:
    return number % (1 << width)


def numbers_of(value: Attribute | None) -> Sequence[Any] | None:
    """Floats, or signed integers (`true` is -1). None if `value` holds no numbers."""
    found: Any
    if isinstance(value, builtin.IntegerAttr | builtin.FloatAttr):
        found, type_ = (value.value.data,), value.type
    elif isinstance(value, builtin.DenseIntOrFPElementsAttr) and len(value):
        type_ = value.get_element_type()
        if isinstance(type_, builtin.ComplexType):
            return None
        found = (next(iter(value.iter_values())),)
        # xDSL takes zeros of both signs for a splat.
        if not value.is_splat() or (found[0] == 0 and len(set(value.data.data)) > 1):
            found = value.get_values()
            found = found[:1] if len(set(map(repr, found))) == 1 else found
    else:
        return None
    if mlir.is_float(type_):
        return tuple(found)
    width = width_of(type_)
    return [signed(number, width) for number in found]


def uniform_number(value: Attribute | None) -> Any:
    """The number of a scalar or a splat; otherwise None."""
    found = numbers_of(value)
    return found[0] if found is not None and len(found) == 1 else None


def constant_integer(value: SSAValue) -> int | None:
    """The signed number that a scalar always is, if a constant gives it."""
    stored = constant_of(value)
    if not isinstance(stored, builtin.IntegerAttr):
        return None
    return signed(stored.value.data, width_of(stored.type))


def integers_attr(type_: Any, numbers: Sequence[int]) -> Attribute:
    """A constant of `type_`, from numbers that are cut to its width."""
    element = mlir.element_type_or_self(type_)
    cut = unsigned if mlir.is_unsigned_integer(element) else signed
    numbers = [cut(number, width_of(element)) for number in numbers]
    if mlir.is_shaped(type_):
        return mlir.dense_elements(type_, tuple(numbers))
    return mlir.integer_attr(type_, numbers[0])


def floats_attr(type_: Any, numbers: Sequence[float]) -> Attribute:
    """A constant of `type_`, from numbers that it can hold."""
    if mlir.is_shaped(type_):
        return mlir.dense_elements(type_, tuple(numbers))
    return mlir.float_attr(type_, numbers[0])
