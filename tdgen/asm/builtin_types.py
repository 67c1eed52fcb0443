"""The syntax of the builtin types, and the checks and normal forms MLIR gives them."""

import re
from collections.abc import Callable
from typing import Any, get_args

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AffineMapAttr, NoneAttr, StridedLayoutAttr
from xdsl.ir import Attribute, BuiltinAttribute, TypeAttribute
from xdsl.utils.exceptions import VerifyException

from tdgen.asm.lexer import DIGITS, head
from tdgen.asm.token_parser import TokenParser, integer_value
from tdgen.runtime import mlir
from tdgen.runtime.attributes.affine import is_identity
from tdgen.runtime.attributes.definitions import Definition

_SCALARS = builtin.IntegerType | builtin.IndexType | builtin.AnyFloat
_MEMREFS = builtin.MemRefType | builtin.UnrankedMemRefType
_VALUES = _SCALARS | builtin.ComplexType | builtin.VectorType
_WIDEST_INTEGER = (1 << 24) - 1
_INTERFACES = {
    "memref": "MemRefElementTypeInterface",
    "vector": "VectorElementTypeInterface",
}
_INTEGER = re.compile(r"([su]?)i(\d+)")
_SIGNEDNESS = {
    "": builtin.Signedness.SIGNLESS,
    "s": builtin.Signedness.SIGNED,
    "u": builtin.Signedness.UNSIGNED,
}

# The types that are one word. Other integer types are made when they are read.
KEYWORD_TYPES: dict[str, TypeAttribute] = {
    **{kind.name: getattr(builtin, kind.name) for kind in get_args(builtin.AnyFloat)},
    **{f"i{width}": mlir.integer_type(width) for width in (1, 8, 16, 32, 64)},
    "index": mlir.INDEX,
    "none": builtin.NoneType(),
}


def parse_optional(parser: TokenParser) -> TypeAttribute | None:
    """A builtin type other than a keyword or a function. Raises `VerifyException` too."""
    if read := _BODIES.get(head(parser.ahead)):
        parser.parse_identifier()
        parser.parse_punctuation("<", " in builtin type")
        type = read(parser)
        parser.parse_punctuation(">", " in builtin type")
        return type
    if parser.ahead in ("token", "f8E5M3FNU"):
        from tdgen.runtime.newer_types import Float8E5M3FNUType, TokenType

        return TokenType() if parser.advance() == "token" else Float8E5M3FNUType()
    if match := _INTEGER.fullmatch(parser.ahead):
        if (width := integer_value(match[2])) > _WIDEST_INTEGER:
            parser.raise_error(f"integer bitwidth is limited to {_WIDEST_INTEGER} bits")
        parser.advance()
        return builtin.IntegerType(width, _SIGNEDNESS[match[1]])
    return None


def _vector(parser: TokenParser) -> TypeAttribute:
    shape, scalable = [], []
    while parser.ahead[:1] in DIGITS or parser.ahead == "[":
        is_scalable = parser.parse_optional_punctuation("[")
        shape.append(_size(parser))
        scalable.append(bool(is_scalable))
        if is_scalable:
            parser.parse_punctuation("]", " closing scalable dimension")
        _times(parser)
    element = _element(parser, "vector", _SCALARS)
    if 0 in shape:
        raise VerifyException("vector types must have positive constant sizes")
    type: TypeAttribute = mlir.vector_type(shape, element, scalable)
    return type


def _tensor(parser: TokenParser) -> TypeAttribute:
    shape, element = _shape(parser), _element(parser, "tensor", _VALUES)
    has_encoding = parser.parse_optional_punctuation(",")
    if shape is None:
        if has_encoding:
            parser.raise_error("cannot apply encoding to unranked tensor")
        return builtin.UnrankedTensorType(element)
    encoding = parser.parse_attribute() if has_encoding else NoneAttr()
    return _checked(builtin.TensorType(element, shape, encoding), encoding)


def _memref(parser: TokenParser) -> TypeAttribute:
    shape, element = _shape(parser), _element(parser, "memref", _VALUES | _MEMREFS)
    layout: Any = None
    space: Attribute | None = None
    while parser.parse_optional_punctuation(","):
        start, found = parser.pos, parser.parse_attribute()
        if not _is_layout(found):
            if space is not None:
                message = "multiple memory spaces specified in memref type"
                parser.raise_error(message, start)
            space = found
        elif shape is None:
            parser.raise_error("cannot have affine map for unranked memref type", start)
        elif space is not None:
            parser.raise_error("expected memory space to be last in memref type", start)
        else:
            layout = found
    if shape is None:
        return builtin.UnrankedMemRefType(element, _space(space))
    # xDSL's constructor takes longer to find out what `shape` is than all the rest.
    sizes = builtin.ArrayAttr(map(builtin.IntAttr, shape))
    parts = sizes, element, _layout(layout, len(shape)), _space(space)
    return _checked(builtin.MemRefType.new(parts), layout)


def _checked(type: TypeAttribute, part: Attribute | None) -> TypeAttribute:
    """A dialect's encoding or layout may refuse the type that it is used in."""
    if isinstance(part, Definition):
        part.verify_use(type)
    return type


def _complex(parser: TokenParser) -> TypeAttribute:
    start, element = parser.pos, parser.parse_type()
    if not isinstance(element, builtin.IntegerType | builtin.AnyFloat):
        parser.raise_error("invalid element type for complex", start)
    return builtin.ComplexType(element)


def _tuple(parser: TokenParser) -> TypeAttribute:
    is_empty = parser.ahead == ">"
    types = (
        [] if is_empty else parser.parse_list(parser.Delimiter.NONE, parser.parse_type)
    )
    return builtin.TupleType(builtin.ArrayAttr(types))


_BODIES: dict[str, Callable[[TokenParser], TypeAttribute]] = {
    "complex": _complex,
    "memref": _memref,
    "tensor": _tensor,
    "tuple": _tuple,
    "vector": _vector,
}


def _shape(parser: TokenParser) -> list[int] | None:
    """None if it is unranked."""
    if parser.parse_optional_punctuation("*"):
        _times(parser)
        return None
    shape = []
    while parser.ahead[:1] in DIGITS or parser.ahead == "?":
        is_dynamic = parser.parse_optional_punctuation("?")
        shape.append(builtin.DYNAMIC_INDEX if is_dynamic else _size(parser))
        _times(parser)
    return shape


def _size(parser: TokenParser) -> int:
    if parser.ahead.startswith("0x"):
        # `0xf32` is a size and a type, though it looks like one number.
        parser.jump(parser.pos + 1)
        return 0
    start, size = parser.pos, parser.parse_integer(False, False)
    if size >= 2**63:
        parser.raise_error("invalid dimension", start)
    return size


def _times(parser: TokenParser) -> None:
    if not parser.ahead.startswith("x"):
        parser.raise_error("expected 'x' in dimension list")
    parser.jump(parser.pos + 1)


def _element(parser: TokenParser, container: str, allowed: Any) -> Any:
    """A dialect's type says by an interface if it may be an element, unless it is opaque."""
    start, element = parser.pos, parser.parse_type()
    is_builtin = isinstance(element, BuiltinAttribute) and not isinstance(
        element, builtin.UnregisteredAttr
    )
    if isinstance(element, Definition):
        interface = _INTERFACES.get(container)
        is_valid = interface is None or mlir.implements(element, interface)
    else:
        is_valid = not is_builtin or isinstance(element, allowed)
    if not is_valid:
        parser.raise_error(f"invalid {container} element type", start)
    return element


def _space(space: Attribute | None) -> Attribute:
    """Space 0 is the same as none."""
    if isinstance(space, builtin.IntegerAttr):
        return space if space.value.data else NoneAttr()
    allowed = builtin.StringAttr | builtin.DictionaryAttr | builtin.UnregisteredAttr
    is_builtin = isinstance(space, BuiltinAttribute | TypeAttribute)
    if is_builtin and not isinstance(space, allowed):
        raise VerifyException("unsupported memory space Attribute")
    return NoneAttr() if space is None else space


def _is_layout(attribute: Attribute) -> bool:
    is_builtin = isinstance(attribute, builtin.MemRefLayoutAttr | AffineMapAttr)
    return is_builtin or mlir.implements(attribute, "MemRefLayoutAttrInterface")


def _layout(layout: Any, rank: int) -> Any:
    """An identity map is the same as no layout."""
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != rank:
        raise VerifyException("expected the number of strides to match the rank")
    if isinstance(layout, AffineMapAttr):
        if layout.data.num_dims != rank:
            raise VerifyException(
                f"memref layout mismatch between rank and affine map: {rank} != {layout.data.num_dims}"
            )
        if is_identity(layout.data):
            return NoneAttr()
    return NoneAttr() if layout is None else layout
