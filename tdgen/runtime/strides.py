"""How a memref's elements are laid out: an offset, and a stride for each dimension.

Numbers count elements. None stands for one that only the running program knows.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.ir.affine import AffineBinaryOpExpr, AffineDimExpr, AffineExpr

from tdgen.runtime.attributes import affine

Number = int | None


class Strided(NamedTuple):
    offset: Number
    strides: tuple[Number, ...]


def known(size: int) -> Number:
    """A size as a type or an attribute holds it, with None for `?`."""
    return None if size == builtin.DYNAMIC_INDEX else size


def plus(left: Number, right: Number) -> Number:
    return None if left is None or right is None else left + right


def times(left: Number, right: Number) -> Number:
    if left == 0 or right == 0:
        return 0
    return None if left is None or right is None else left * right


def row_major(shape: Sequence[int]) -> tuple[Number, ...]:
    """The strides of a memref without a layout."""
    strides: list[Number] = []
    stride: Number = 1
    for size in reversed(shape):
        strides.append(stride)
        # MLIR claims nothing about the strides outside a dimension of size 0.
        stride = times(stride, known(size) or None)
    return tuple(reversed(strides))


def has_identity_layout(memref: Any) -> bool:
    """Whether its map is the identity. Of the strided ones, only `strided<[1]>` is."""
    layout = memref.layout
    if isinstance(layout, builtin.StridedLayoutAttr):
        return strided(memref) == (0, (1,))
    if isinstance(layout, builtin.AffineMapAttr):
        return affine.is_identity(layout.data)
    return isinstance(layout, builtin.NoneAttr)


def strided(memref: Any) -> Strided | None:
    """The layout of a ranked memref type; None if strides cannot describe it."""
    layout = memref.layout
    if isinstance(layout, builtin.StridedLayoutAttr):
        return Strided(layout.get_offset(), tuple(layout.get_strides()))
    if has_identity_layout(memref):
        return Strided(0, row_major(memref.get_shape()))
    if not isinstance(layout, builtin.AffineMapAttr) or len(layout.data.results) != 1:
        return None
    if (terms := _linear_terms(layout.data.results[0])) is None:
        return None
    strides = tuple(terms.get(index, 0) for index in range(layout.data.num_dims))
    return Strided(terms.get(None, 0), strides)


def memref_type(
    shape: Sequence[int],
    element: Attribute,
    layout: Strided | None = None,
    space: Attribute | None = None,
) -> builtin.MemRefType:
    none = builtin.NoneAttr()
    written = (
        none
        if layout is None
        else builtin.StridedLayoutAttr(layout.strides, layout.offset)
    )
    return builtin.MemRefType(element, shape, written, none if space is None else space)


def _linear_terms(expr: AffineExpr) -> dict[int | None, Number] | None:
    """The factor of each dimension, and the constant term under the key None."""
    if isinstance(expr, AffineDimExpr):
        return {expr.position: 1}
    if not isinstance(expr, AffineBinaryOpExpr):
        return {None: affine.value_of(expr)}
    left, right = _linear_terms(expr.lhs), _linear_terms(expr.rhs)
    if left is None or right is None:
        return None
    if expr.kind is affine.ADD:
        return {k: plus(left.get(k, 0), right.get(k, 0)) for k in left | right}
    if expr.kind is affine.MUL:
        for terms, factor in ((left, right), (right, left)):
            if factor.keys() == {None}:
                return {key: times(n, factor[None]) for key, n in terms.items()}
    return None
