"""The LLVM types that stand for MLIR's."""

import math
from functools import cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.strides import strided
from tdgen.support.amdgpu import memrefs

INDEX = builtin.i64


@cache
def vector_type(length: int, element: Attribute) -> Any:
    return mlir.vector_type(length, element)


def pointer_type(address_space: int = 0) -> Any:
    return rt.make("!llvm.ptr", address_space)


def struct_type(members: Any) -> Any:
    return rt.make("!llvm.struct", tuple(members))


def array_type(shape: tuple[int, ...], element: Attribute) -> Any:
    """Nested arrays; for no dimensions, the element itself."""
    for size in reversed(shape):
        element = rt.make("!llvm.array", element, size)
    return element


def with_element(type_: Attribute, element: Attribute) -> Any:
    """A scalar or one-dimensional vector like `type_`, of another element."""
    if mlir.is_scalable_vector(type_):
        return mlir.clone(type_, element)
    if isinstance(type_, builtin.VectorType):
        return vector_type(length(type_), element)
    return element


def length(type_: Any) -> int:
    """The elements in each row of a vector. A vector of rank 0 has one, as a scalar has."""
    shape = type_.get_shape() if isinstance(type_, builtin.VectorType) else ()
    return shape[-1] if shape else 1


def leading_shape(type_: Any) -> tuple[int, ...]:
    """The dimensions that number a vector's rows."""
    return type_.get_shape()[:-1] if isinstance(type_, builtin.VectorType) else ()


def row_count(type_: Attribute) -> int:
    return math.prod(leading_shape(type_))


DESCRIPTOR_GROUPS = tuple(vector_type(words, builtin.i32) for words in (4, 8, 4, 4))

AMDGPU_TYPES: dict[str, Attribute] = {
    "!amdgpu.tdm_base": DESCRIPTOR_GROUPS[0],
    "!amdgpu.tdm_gather_base": DESCRIPTOR_GROUPS[0],
    # One value, so that it passes through calls, loops and branches as it is.
    "!amdgpu.tdm_descriptor": struct_type(DESCRIPTOR_GROUPS),
    "!amdgpu.ds_barrier_state": builtin.i64,
}


def llvm_type(type_: Any) -> Attribute | None:
    """The type of the one value that MLIR's conversion to LLVM makes, if it makes any."""
    if isinstance(type_, builtin.IndexType):
        return INDEX
    if mlir.is_integer(type_) or mlir.is_float(type_) and mlir.bit_width(type_) <= 8:
        return mlir.integer_type(mlir.bit_width(type_))
    if isinstance(type_, builtin.VectorType):
        if not mlir.is_fixed_vector(type_):
            return type_ if rt.llvm_types.is_compatible(type_) else None
        row = row_type(type_)
        return row and array_type(leading_shape(type_), row)
    if isinstance(type_, builtin.MemRefType):
        space = memrefs.address_space(type_)
        if None in (space, strided(type_), llvm_type(type_.element_type)):
            return None
        return memref_struct(mlir.rank(type_), pointer_type(space or 0))
    if isinstance(type_, builtin.ComplexType):
        part = llvm_type(type_.element_type)
        return part and struct_type((part, part))
    if isinstance(type_, builtin.FunctionType):
        return pointer_type()  # type: ignore[no-any-return]
    if rt.llvm_types.is_compatible_outer(type_):
        return type_  # type: ignore[no-any-return]
    return AMDGPU_TYPES.get(symbol_of(type_))


def row_type(type_: Any) -> Attribute | None:
    """The LLVM type of each row of a vector; any other type is its own one row."""
    if not mlir.is_fixed_vector(type_):
        return llvm_type(type_)
    element = llvm_type(type_.element_type)
    return element and vector_type(length(type_), element)


@cache
def memref_struct(rank: int, pointer: Attribute) -> Attribute:
    """Two pointers, the offset, and then the sizes and the strides."""
    arrays = [array_type((rank,), INDEX)] * 2 if rank else []
    struct: Attribute = struct_type([pointer, pointer, INDEX, *arrays])
    return struct
