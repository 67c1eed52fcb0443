"""Making builtin types and attributes as MLIR's `get` functions do."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime.errors import Undefined
from tdgen.runtime.mlir import shapes
from tdgen.runtime.mlir.classes import is_float, is_memref, is_shaped, is_tensor
from tdgen.runtime.mlir.values import elements

_SIGNS = {
    None: builtin.Signedness.SIGNLESS,
    True: builtin.Signedness.SIGNED,
    False: builtin.Signedness.UNSIGNED,
}
_SIGNLESS = {width: getattr(builtin, f"i{width}") for width in (1, 8, 16, 32, 64)}

# What is known of a type is remembered by its identity, so equal ones are best shared.
INDEX = builtin.IndexType()


@lru_cache(256)
def integer_type(width: int, signed: bool | None = None) -> builtin.IntegerType:
    usual = _SIGNLESS.get(width) if signed is None else None
    return usual or builtin.IntegerType(int(width), _SIGNS[signed])


def _sizes(shape: Any) -> list[int]:
    # C++ makes an array of one from a lone number.
    return [int(size) for size in ((shape,) if isinstance(shape, int) else shape)]


def vector_type(shape: Any, element: Any, scalable: Any = ()) -> Any:
    sizes = _sizes(shape)
    if any(size <= 0 for size in sizes):
        raise Undefined("vector types must have positive constant sizes")
    flags = map(bool, _sizes(scalable) or [0] * len(sizes))
    return _vector_type(tuple(sizes), element, tuple(flags))


@lru_cache(4096)
def _vector_type(sizes: tuple[int, ...], element: Any, flags: tuple[bool, ...]) -> Any:
    marks = builtin.ArrayAttr(map(builtin.IntegerAttr.from_bool, flags))
    return builtin.VectorType(element, sizes, marks)


def tensor_type(shape: Any, element: Any, encoding: Any = None) -> Any:
    encoding = builtin.NoneAttr() if encoding is None else encoding
    return builtin.TensorType(element, _sizes(shape), encoding)


def clone(type_: Any, *changes: Any) -> Any:
    """The shaped type with another shape, element type, or both."""
    if not is_shaped(type_):
        raise Undefined(f"'{type_}' is not shaped")
    element = next((c for c in changes if isinstance(c, Attribute)), None)
    element = shapes.element_type(type_) if element is None else element
    shape = next((c for c in changes if isinstance(c, tuple)), None)
    if shape is None and not shapes.has_rank(type_):
        if is_tensor(type_):
            return builtin.UnrankedTensorType(element)
        return builtin.UnrankedMemRefType(element, type_.memory_space)
    shape = shapes.shape(type_) if shape is None else shape
    if is_tensor(type_):
        return tensor_type(shape, element, getattr(type_, "encoding", None))
    if is_memref(type_):
        layout = getattr(type_, "layout", builtin.NoneAttr())
        return builtin.MemRefType(element, shape, layout, type_.memory_space)
    scalable = shapes.scalable_dims(type_)
    return vector_type(shape, element, scalable if len(scalable) == len(shape) else ())


def with_dimension(type_: Any, index: int, size: int) -> Any:
    shape = list(shapes.shape(type_))
    shape[index] = size
    return clone(type_, tuple(shape))


def without_dimension(type_: Any, index: int) -> Any:
    shape = list(shapes.shape(type_))
    del shape[index]
    if not isinstance(type_, builtin.VectorType):
        return clone(type_, tuple(shape))
    scalable = list(shapes.scalable_dims(type_))
    del scalable[index]
    return vector_type(shape, type_.element_type, scalable)


def scale_element_width(type_: Any, factor: int) -> Any:
    element = shapes.element_type_or_self(type_)
    width = shapes.bit_width(element) * factor
    scaled: Attribute
    if isinstance(element, builtin.IntegerType):
        scaled = builtin.IntegerType(width, element.signedness)
    elif width in (32, 64):
        scaled = builtin.f32 if width == 32 else builtin.f64
    else:
        raise Undefined(f"no float is {width} bits wide")
    return clone(type_, scaled) if is_shaped(type_) else scaled


def i1_same_shape(type_: Any) -> Any:
    return clone(type_, builtin.i1) if is_shaped(type_) else builtin.i1


def integer_attr(type_: Any, value: Any) -> builtin.IntegerAttr[Any]:
    if not isinstance(value, int):
        raise TypeError(f"expected an integer, but got {value!r}")
    return _integer_attr(int(value), type_)


@lru_cache(4096)
def _integer_attr(value: int, type_: Any) -> builtin.IntegerAttr[Any]:
    return builtin.IntegerAttr(value, type_)


def float_attr(type_: Any, value: Any) -> builtin.FloatAttr[Any]:
    if not isinstance(value, int | float):
        raise TypeError(f"expected a number, but got {value!r}")
    return builtin.FloatAttr(float(value), type_)


def string_attr(value: Any) -> builtin.StringAttr:
    if not isinstance(value, str):
        raise TypeError(f"expected a string, but got {value!r}")
    return builtin.StringAttr(value)


def number_array(type_: Attribute, values: Iterable[Any]) -> builtin.ArrayAttr[Any]:
    make = float_attr if is_float(type_) else integer_attr
    return builtin.ArrayAttr(make(type_, value) for value in values)


def dense_array(type_: Any, values: Any) -> builtin.DenseArrayBase[Any]:
    listed = tuple(elements(values))
    if isinstance(type_, builtin.IntegerType):
        return _integer_array(type_, listed)
    return builtin.DenseArrayBase.from_list(type_, listed)


@lru_cache(4096)
def _integer_array(type_: Any, values: tuple[int, ...]) -> builtin.DenseArrayBase[Any]:
    return builtin.DenseArrayBase.from_list(type_, values)


def dense_elements(type_: Any, values: Any) -> Attribute:
    listed = (values,) if isinstance(values, int | float) else elements(values)
    return builtin.DenseIntOrFPElementsAttr.from_list(type_, listed)
