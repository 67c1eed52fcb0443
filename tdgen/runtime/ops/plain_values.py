"""The attributes that plain Python values may stand for, where no builder says."""

import enum
import operator
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.ir.affine import AffineMap, AffineSet
from xdsl.utils.exceptions import VerifyException

_Built = TypeVar("_Built")

# What making an attribute raises for a value that it cannot hold.
REFUSALS = (TypeError, ValueError, OverflowError, struct.error, VerifyException)

_INTEGERS = (builtin.i64, builtin.i32, builtin.IndexType(), builtin.i16, builtin.i8)
_FLOATS = (builtin.f64, builtin.f32, builtin.f16, builtin.bf16)


def native(value: Any) -> Any:
    """Python's own number or list for what only acts like one, as NumPy's do."""
    if isinstance(value, int | float | str | Attribute) or value is None:
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__index__"):
        return operator.index(value)
    if isinstance(value, list | tuple | range | Iterator):
        return [native(item) for item in value]
    return value


def checked(built: _Built) -> _Built:
    """xDSL's containers take anything, and fail only when they are printed."""
    data: Any = getattr(built, "data", None)
    if isinstance(built, builtin.ArrayAttr | builtin.DictionaryAttr):
        for item in data.values() if isinstance(data, Mapping) else data:
            if not isinstance(checked(item), Attribute):
                raise TypeError(f"expected an attribute, but got {item!r}")
    elif isinstance(built, builtin.AffineMapAttr) and not isinstance(data, AffineMap):
        raise TypeError(f"expected an AffineMap, but got {data!r}")
    elif isinstance(built, builtin.AffineSetAttr) and not isinstance(data, AffineSet):
        raise TypeError(f"expected an AffineSet, but got {data!r}")
    return built


def meanings(value: Any) -> Iterator[Attribute]:
    """Each attribute that the value could be, the likeliest first."""
    if isinstance(value, Attribute):
        yield value
    elif isinstance(value, bool):
        yield builtin.IntegerAttr.from_bool(value)
    elif isinstance(value, int | float) and not isinstance(value, enum.Enum):
        for type_ in _number_types([value]):
            with suppress(*REFUSALS):
                yield number(value, type_)
    elif isinstance(value, str):
        yield builtin.StringAttr(value)
        yield builtin.SymbolRefAttr(value)
    elif isinstance(value, AffineMap):
        yield builtin.AffineMapAttr(value)
    elif isinstance(value, AffineSet):
        yield builtin.AffineSetAttr(value)
    elif isinstance(value, Mapping):
        entries = {key: likeliest(item) for key, item in value.items()}
        if all(isinstance(key, str) for key in entries):
            yield builtin.DictionaryAttr(dict(sorted(entries.items())))
    elif isinstance(value, list):
        yield from _list_meanings(value)


def likeliest(value: Any) -> Attribute:
    """What the value would be in MLIR's text: `5` is an `i64`, and `"a"` a string."""
    for attribute in meanings(native(value)):
        return attribute
    raise TypeError(f"expected an attribute, but got {value!r}")


def number(value: Any, type_: Any) -> Attribute:
    """A number of a scalar type; for a shaped type, a nested list or one for all."""
    if isinstance(type_, builtin.VectorType | builtin.TensorType):
        element: Any = type_.element_type
        shape, items = _flattened(value)
        if shape and shape not in (type_.get_shape(), (type_.element_count(),)):
            raise ValueError(f"a list of shape {list(shape)} is no '{type_}'")
        for item in set(items):
            number(item, element)
        if isinstance(element, builtin.AnyFloat):
            items = [float(item) for item in items]
        return builtin.DenseIntOrFPElementsAttr.from_list(type_, items)
    if isinstance(type_, builtin.IntegerType | builtin.IndexType):
        return builtin.IntegerAttr(operator.index(value), type_)
    if not isinstance(type_, builtin.AnyFloat) or not isinstance(value, int | float):
        raise TypeError(f"{value!r} is no '{type_}'")
    return builtin.FloatAttr(float(value), type_)


def _list_meanings(values: list[Any]) -> Iterator[Attribute]:
    yield builtin.ArrayAttr(map(likeliest, values))
    if values and all(isinstance(value, str) for value in values):
        yield builtin.SymbolRefAttr(values[0], values[1:])
    shape, items = _flattened(values)
    for type_ in _number_types(items):
        with suppress(*REFUSALS):
            yield number(values, builtin.TensorType(type_, shape))


def _number_types(values: list[Any]) -> tuple[Attribute, ...]:
    if values and all(isinstance(value, bool) for value in values):
        return (builtin.i1,)
    if all(isinstance(value, int) for value in values):
        return (*_INTEGERS, *_FLOATS)
    return _FLOATS if all(isinstance(v, int | float) for v in values) else ()


def _flattened(value: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape of nested lists, and their items."""
    if not isinstance(value, list):
        return (), [value]
    rows = [_flattened(row) for row in value]
    shapes = {shape for shape, _ in rows} or {()}
    if len(shapes) > 1:
        raise ValueError("the rows differ in length")
    return (len(value), *shapes.pop()), [item for _, items in rows for item in items]
