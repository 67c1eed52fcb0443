"""A vector's dimensions, each with its size and whether it is scalable."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime import mlir


class Dim(NamedTuple):
    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def is_vector(type_: object) -> bool:
    return isinstance(type_, builtin.VectorType)


def dims(type_: Any) -> list[Dim]:
    """A scalar has none."""
    if not is_vector(type_):
        return []
    return list(map(Dim, type_.get_shape(), type_.get_scalable_dims()))


def vector_of(dims: Iterable[Dim], element: Attribute) -> Any:
    listed = list(dims)
    return mlir.vector_type(
        [dim.size for dim in listed], element, [dim.is_scalable for dim in listed]
    )


def vector_or_scalar(dims: list[Dim], element: Attribute) -> Any:
    return vector_of(dims, element) if dims else element


def integers(attribute: Any) -> list[int]:
    """The numbers in an array of integer attributes."""
    return [item.value.data for item in attribute]


def bits(type_: Any) -> int | None:
    """The size of an element in the default data layout; None for a dialect's type."""
    if isinstance(type_, builtin.IndexType) or mlir.is_a(type_, "!llvm.ptr"):
        return 64
    if isinstance(type_, builtin.ComplexType):
        part = mlir.bit_width(type_.element_type)
        # The imaginary part starts at an aligned place.
        return part + max(8, 1 << (part - 1).bit_length())
    is_number = mlir.is_integer(type_) or mlir.is_float(type_)
    return mlir.bit_width(type_) if is_number else None
