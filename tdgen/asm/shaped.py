"""The checks and normal forms that MLIR gives builtin types on creation."""

from collections.abc import Iterable

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AffineMapAttr, NoneAttr, StridedLayoutAttr
from xdsl.ir import Attribute, BuiltinAttribute, TypeAttribute
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.affine import is_identity

_SCALARS = builtin.IntegerType | builtin.IndexType | builtin.AnyFloat
_MEMREFS = builtin.MemRefType | builtin.UnrankedMemRefType
_TENSORS = builtin.TensorType | builtin.UnrankedTensorType
_VALUES = _SCALARS | builtin.ComplexType | builtin.VectorType
_WIDEST_INTEGER = (1 << 24) - 1


def normalised(type: TypeAttribute) -> TypeAttribute:
    """`type` without memory space 0 or an identity layout. Raises if it is invalid."""
    if isinstance(type, builtin.IntegerType) and type.bitwidth > _WIDEST_INTEGER:
        raise VerifyException(f"integer bitwidth is limited to {_WIDEST_INTEGER} bits")
    if isinstance(type, builtin.ShapedType) and not _fit_64_bits(type.get_shape()):
        raise VerifyException("invalid dimension")
    if isinstance(type, builtin.VectorType):
        _check_element(type.element_type, "vector", _SCALARS)
        if 0 in type.get_shape():
            raise VerifyException("vector types must have positive constant sizes")
    if isinstance(type, _TENSORS):
        _check_element(type.element_type, "tensor", _VALUES)
    if not isinstance(type, _MEMREFS):
        return type
    _check_element(type.element_type, "memref", _VALUES | _MEMREFS)
    space = type.memory_space
    if isinstance(space, builtin.IntegerAttr) and space.value.data == 0:
        space = NoneAttr()
    if isinstance(type, builtin.UnrankedMemRefType):
        return builtin.UnrankedMemRefType(type.element_type, space)
    return builtin.MemRefType(type.element_type, type.shape, _layout(type), space)


def _fit_64_bits(sizes: Iterable[int | None]) -> bool:
    return all(-(2**63) <= (size or 0) < 2**63 for size in sizes)


def _check_element(element: Attribute, container: str, allowed: object) -> None:
    """Whether a dialect's type may be an element is decided in C++, so all are."""
    is_builtin = isinstance(element, BuiltinAttribute) and not isinstance(
        element, builtin.UnregisteredAttr
    )
    if is_builtin and not isinstance(element, allowed):  # type: ignore[arg-type]
        raise VerifyException(f"invalid {container} element type")


def _layout(type: builtin.MemRefType) -> builtin.MemRefLayoutAttr | NoneAttr:
    layout, rank = type.layout, type.get_num_dims()
    if isinstance(layout, StridedLayoutAttr):
        if len(layout.strides) != rank:
            raise VerifyException("expected the number of strides to match the rank")
        if not _fit_64_bits([*layout.get_strides(), layout.get_offset()]):
            raise VerifyException("expected a 64-bit signed integer or '?'")
    if isinstance(layout, AffineMapAttr):
        if layout.data.num_dims != rank:
            raise VerifyException(
                f"memref layout mismatch between rank and affine map: {rank} != {layout.data.num_dims}"
            )
        if is_identity(layout.data):
            return NoneAttr()
    return layout
