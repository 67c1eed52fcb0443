"""Questions about LLVM's types, whether xDSL has a class for them or they are text."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime import mlir


def is_pointer(type_: object) -> bool:
    return mlir.is_a(type_, "!llvm.ptr")


def is_void(type_: object) -> bool:
    return mlir.is_a(type_, "!llvm.void")


def address_space(pointer: Attribute) -> int:
    return int(mlir.parameter(pointer, "addressSpace"))


def members(type_: Any) -> tuple[Attribute, ...] | None:
    """A struct's members; None for any other type, and for a struct without a body."""
    if not mlir.is_a(type_, "!llvm.struct"):
        return None
    if mlir.is_opaque(type_):
        return getattr(type_, "members", None)
    return tuple(mlir.parameter(type_, "body"))


def scalar(type_: Any) -> Any:
    """A vector's element type, or else the type itself."""
    return type_.element_type if isinstance(type_, builtin.VectorType) else type_


def lanes(type_: object) -> tuple[int, bool] | None:
    """A vector's length, and whether it is scalable."""
    if not isinstance(type_, builtin.VectorType):
        return None
    return mlir.element_count(type_), mlir.is_scalable_vector(type_)


def member_at(container: Any, position: Sequence[int]) -> Attribute:
    """Raises ValueError for a position that the aggregate does not have."""
    found: Attribute = container
    for index in position:
        if mlir.is_a(found, "!llvm.array"):
            count, inner = mlir.element_count(found), None
        elif (inner := members(found)) is not None:
            count = len(inner)
        else:
            raise ValueError(f"expected LLVM IR structure/array type, got: '{found}'")
        if not 0 <= index < count:
            raise ValueError(f"position out of bounds: {index}")
        found = mlir.element_type(found) if inner is None else inner[index]
    return found


def result_types(function_type: Attribute) -> tuple[Attribute, ...]:
    result = mlir.parameter(function_type, "returnType")
    return () if is_void(result) else (result,)
