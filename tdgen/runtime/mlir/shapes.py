"""Questions about shaped types."""

import math
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import TypeAttribute

from tdgen.runtime.errors import Undecided, Undefined
from tdgen.runtime.mlir.classes import is_a, is_shaped
from tdgen.runtime.mlir.values import parameter
from tdgen.runtime.strides import strided

DYNAMIC = builtin.DYNAMIC_INDEX

_UNRANKED = (builtin.UnrankedTensorType, builtin.UnrankedMemRefType)


def element_type(subject: Any) -> Any:
    if isinstance(subject, builtin.ContainerType):
        return subject.get_element_type()
    return parameter(subject, "elementType")


def element_type_or_self(subject: Any) -> Any:
    """Of a type, or of the type of a value or typed attribute."""
    if subject is None:
        raise Undecided("an optional field that is absent")
    type_ = subject if isinstance(subject, TypeAttribute) else None
    type_ = getattr(subject, "type", None) if type_ is None else type_
    if type_ is None:
        raise Undefined(f"'{subject}' has no type")
    return element_type(type_) if is_shaped(type_) else type_


def has_rank(type_: object) -> bool:
    return not isinstance(type_, _UNRANKED)


def shape(subject: Any) -> tuple[int, ...]:
    if isinstance(subject, builtin.ShapedType | builtin.DenseIntOrFPElementsAttr):
        return subject.get_shape()
    return tuple(parameter(subject, "shape"))


def rank(subject: object) -> int:
    return len(shape(subject))


def has_static_shape(type_: object) -> bool:
    return has_rank(type_) and DYNAMIC not in shape(type_)


def element_count(subject: object) -> int:
    if is_a(subject, "!llvm.array"):
        return int(parameter(subject, "numElements"))
    if not has_static_shape(subject):
        raise Undefined(f"'{subject}' has no static shape")
    return math.prod(shape(subject))


def scalable_dims(type_: object) -> tuple[bool, ...]:
    if not isinstance(type_, builtin.VectorType):
        raise Undefined(f"'{type_}' is no vector")
    return type_.get_scalable_dims()


def bit_width(type_: object) -> int:
    if not isinstance(type_, builtin.IntegerType | builtin.AnyFloat):
        raise Undefined(f"'{type_}' is no integer or float")
    return type_.bitwidth


def compatible_shapes(left: Any, right: Any) -> bool:
    """Of two types or two shapes. A dynamic size or rank matches any."""
    if not isinstance(left, tuple):
        if not (is_shaped(left) and is_shaped(right)):
            return is_shaped(left) == is_shaped(right)
        if not (has_rank(left) and has_rank(right)):
            return True
        left, right = shape(left), shape(right)
    return len(left) == len(right) and all(
        a == b or DYNAMIC in (a, b) for a, b in zip(left, right, strict=True)
    )


def is_strided(type_: object) -> bool:
    return isinstance(type_, builtin.MemRefType) and strided(type_) is not None


def is_identity_layout(layout: object) -> bool:
    if isinstance(layout, builtin.AffineMapAttr):
        return layout.data == layout.data.identity(layout.data.num_dims)
    if isinstance(layout, builtin.StridedLayoutAttr):
        return layout == builtin.StridedLayoutAttr([1], 0)
    return layout is None or isinstance(layout, builtin.NoneAttr)


def memory_space_number(type_: object) -> int:
    space = parameter(type_, "memorySpace")
    if space is None:
        return 0
    if not isinstance(space, builtin.IntegerAttr):
        raise Undefined(f"'{space}' is no integer")
    return space.value.data
