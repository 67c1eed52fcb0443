"""Where a memref lies, and how its elements are laid out."""

from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
)

from tdgen.runtime import mlir

# LLVM's numbers for the address spaces of AMD GPUs.
FLAT, GLOBAL, LDS, FAT_RAW_BUFFER, BUFFER_RESOURCE = 0, 1, 3, 7, 8

# By spelling, as the attribute may be of any package's class, or opaque text.
_NAMED_SPACES = {
    "#gpu.address_space<global>": GLOBAL,
    "#gpu.address_space<workgroup>": LDS,
    "#gpu.address_space<private>": 5,
    "#amdgpu.address_space<fat_raw_buffer>": FAT_RAW_BUFFER,
    "#amdgpu.address_space<buffer_rsrc>": BUFFER_RESOURCE,
    "#amdgpu.address_space<fat_structured_buffer>": 9,
}


def address_space(memref: Any) -> int | None:
    """None for a memory space that means nothing on an AMD GPU."""
    space = memref.memory_space
    if isinstance(space, builtin.NoneAttr):
        return FLAT
    if isinstance(space, builtin.IntegerAttr):
        return space.value.data
    return _NAMED_SPACES.get(str(space).replace(" ", ""))


def may_be_global(memref: Any) -> bool:
    return address_space(memref) in (FLAT, GLOBAL)


def is_in_lds(memref: Any) -> bool:
    return address_space(memref) == LDS


class Strided(NamedTuple):
    """In elements. None stands for a number that only the running program knows."""

    offset: int | None
    strides: tuple[int | None, ...]


def row_major_strides(shape: tuple[int, ...]) -> tuple[int | None, ...]:
    strides: list[int | None] = []
    stride: int | None = 1
    for size in reversed(shape):
        strides.append(stride)
        stride = _times(stride, None if size == mlir.DYNAMIC else size)
    return tuple(reversed(strides))


def strided(memref: Any) -> Strided | None:
    """None for a layout that is no offset plus a stride for each dimension."""
    layout, shape = memref.layout, mlir.shape(memref)
    if isinstance(layout, builtin.StridedLayoutAttr):
        return Strided(layout.get_offset(), tuple(layout.get_strides()))
    if isinstance(layout, builtin.NoneAttr) or mlir.is_identity_layout(layout):
        return Strided(0, row_major_strides(shape))
    if not isinstance(layout, builtin.AffineMapAttr) or len(layout.data.results) != 1:
        return None
    terms = _linear_terms(layout.data.results[0])
    if terms is None:
        return None
    strides = tuple(terms.get(dimension, 0) for dimension in range(len(shape)))
    return Strided(terms.get(None, 0), strides)


def _linear_terms(expression: AffineExpr) -> dict[int | None, int | None] | None:
    """The factor of each dimension, and the constant term under the key None."""
    if isinstance(expression, AffineDimExpr):
        return {expression.position: 1}
    if isinstance(expression, AffineConstantExpr):
        return {None: expression.value}
    if not isinstance(expression, AffineBinaryOpExpr):
        return {None: None}
    left, right = _linear_terms(expression.lhs), _linear_terms(expression.rhs)
    if left is None or right is None:
        return None
    if expression.kind is AffineBinaryOpKind.Add:
        return {k: _plus(left.get(k, 0), right.get(k, 0)) for k in left | right}
    if expression.kind is AffineBinaryOpKind.Mul:
        for terms, factor in ((left, right), (right, left)):
            if factor.keys() == {None}:
                return {key: _times(n, factor[None]) for key, n in terms.items()}
    return None


def _plus(left: int | None, right: int | None) -> int | None:
    return None if left is None or right is None else left + right


def _times(left: int | None, right: int | None) -> int | None:
    return None if left is None or right is None else left * right
