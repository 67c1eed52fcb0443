"""The numbers in constants: one for a scalar or a splat, else one for each element."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen.runtime import mlir
from tdgen.runtime.attributes import dense, floats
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


def numbers_of(value: Any) -> Sequence[Any] | None:
    """Floats, or signed integers (`true` is -1). None if `value` holds no numbers."""
    # A subclass holds an f80 or f128 that a Python float only approximates.
    if type(value) is builtin.FloatAttr:
        return [value.value.data]
    if isinstance(value, builtin.IntegerAttr):
        return [signed(value.value.data, width_of(value.type))]
    if not isinstance(value, builtin.DenseIntOrFPElementsAttr) or not len(value):
        return None
    element = value.get_element_type()
    if not dense.is_storable(element):
        return None
    width, items = width_of(element), dense.items_of(value) or ()
    patterns = [int.from_bytes(item, "little") for item in items]
    if isinstance(element, builtin.AnyFloat):
        return [floats.from_bits(bits, element) for bits in patterns]
    return [signed(bits, width) for bits in patterns]


def has_constants(type_: Any) -> bool:
    """Whether `integers_attr` or `floats_attr` can make a constant of this type."""
    if not mlir.is_shaped(type_):
        return True
    return mlir.has_static_shape(type_) and dense.is_storable(mlir.element_type(type_))


def _shaped(type_: Any, items: Sequence[bytes]) -> Attribute:
    made = dense.constant_of_items(type_, items)
    if made is None:
        raise ValueError(f"no constant has the type '{type_}'")
    return made


def uniform_number(value: Attribute | None) -> Any:
    """The number of a scalar or a splat; otherwise None."""
    if isinstance(value, builtin.DenseIntOrFPElementsAttr):
        is_storable = dense.is_storable(value.get_element_type())
        if not is_storable or len(dense.items_of(value) or ()) != 1:
            return None
    found = numbers_of(value)
    return None if found is None else found[0]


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
        return _shaped(type_, [element.pack((number,)) for number in numbers])
    return mlir.integer_attr(type_, numbers[0])


def floats_attr(type_: Any, numbers: Sequence[float]) -> Attribute:
    """A constant of `type_`, from numbers that it can hold."""
    if not mlir.is_shaped(type_):
        return floats.attribute(floats.to_bits(numbers[0], type_), type_)
    element = mlir.element_type(type_)
    patterns = (floats.to_bits(number, element) for number in numbers)
    size = element.compile_time_size
    return _shaped(type_, [bits.to_bytes(size, "little") for bits in patterns])
