"""Reading numbers and the builtin attributes made of them, bit for bit and checked."""

from typing import Any, NamedTuple, cast

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AnyFloat, IndexType, IntegerType, Signedness
from xdsl.ir import Attribute

from tdgen.asm import elements
from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.asm.lexer import DIGITS, string_bytes
from tdgen.asm.token_parser import TokenParser, integer_value
from tdgen.ir.opaque import BuiltinText, TypedText
from tdgen.runtime.attributes import dense, floats


class _Literal(NamedTuple):
    negative: bool
    text: str
    start: int


def parse_number(parser: TokenParser) -> Attribute:
    """A number with its optional `: type`."""
    literal = _literal(parser)
    type: Attribute = builtin.i64
    if parser.parse_optional_punctuation(":"):
        type = parser.parse_type()
    elif "." in literal.text:
        type = builtin.f64
    if isinstance(type, AnyFloat):
        return floats.attribute(_bits(parser, literal, type), type)
    if not isinstance(type, IntegerType | IndexType):
        parser.raise_error("number not valid for specified type", literal.start)
    return builtin.IntegerAttr(_integer(parser, literal, type), type)


def parse_dense_array(parser: TokenParser) -> Attribute:
    parser.parse_keyword("array")
    with parser.in_angle_brackets():
        start = parser.pos
        type = parser.parse_type()
        if not isinstance(type, IntegerType | AnyFloat):
            parser.raise_error("expected integer or float type", start)
        if type.bitwidth % 8 and type != builtin.i1:
            parser.raise_error("element type bitwidth must be a multiple of 8", start)
        bits = []
        if parser.parse_optional_punctuation(":"):
            bits = parser.parse_comma_separated_list(
                parser.Delimiter.NONE,
                lambda: _bits(parser, _literal(parser), type),
            )
    if type.bitwidth not in (1, 8, 16, 32, 64):
        items = ", ".join(elements.scalar_text(pattern, type) for pattern in bits)
        text = f"array<{attribute_text(type)}{items and ': '}{items}>"
        return BuiltinText(builtin.StringAttr(text))
    return builtin.DenseArrayBase(type, builtin.BytesAttr(elements.pack(bits, type)))


def parse_strided(parser: TokenParser) -> Attribute:
    def size() -> int | None:
        if parser.parse_optional_punctuation("?"):
            return None
        start, value = parser.pos, parser.parse_optional_integer(allow_boolean=False)
        if value is None or abs(value) >= 2**63:
            parser.raise_error("expected a 64-bit signed integer or '?'", start)
        return value

    parser.parse_keyword("strided")
    with parser.in_angle_brackets():
        strides = parser.parse_list(parser.Delimiter.SQUARE, size)
        if not parser.parse_optional_punctuation(","):
            return builtin.StridedLayoutAttr(strides)
        parser.parse_keyword("offset", " after comma")
        parser.parse_punctuation(":", " after 'offset'")
        return builtin.StridedLayoutAttr(strides, size())


def parse_dense(parser: TokenParser, type: Any) -> Attribute:
    """What follows `dense`; the type comes after the elements unless it is given."""
    type, resume = _type_after_elements(parser, type)
    start, count = parser.pos, type.element_count()
    items = [] if parser.ahead == ">" else _elements(parser, type.element_type, type)
    if count and not items:
        parser.raise_error(f"parsed zero elements, but the type has {count}", start)
    parser.parse_punctuation(">")
    parser.jump(resume)
    if (scalar := elements.scalar_type(type)) is None:
        text = elements.listed(items, type.element_type, type.get_shape())
        return TypedText(builtin.StringAttr(f"dense<{text}>"), type)
    data = elements.pack(items, scalar)
    if len(items) == elements.parts(type):
        return cast(Attribute, dense.constant_of_items(type, [data]))
    return builtin.DenseIntOrFPElementsAttr.new((type, builtin.BytesAttr(data)))


def parse_sparse(parser: TokenParser, type: Any) -> Attribute:
    """xDSL has no class for it, so it is checked and kept as MLIR spells it."""
    parser.parse_keyword("sparse")
    type, resume = _type_after_elements(parser, type)
    text, start, shape = "", parser.pos, type.get_shape()
    if parser.ahead != ">":
        indices, index_shape = _nested_list(parser, builtin.i64)
        index_shape = index_shape or (1, len(shape))
        indices *= len(shape) if len(indices) == index_shape[0] == 1 else 1
        parser.parse_punctuation(",")
        count, values_start = index_shape[0], parser.pos
        listed = builtin.TensorType(type.element_type, [count])
        if count and (index_shape[1:] or (1,)) != (len(shape),):
            message = f"expected shape ({list(shape)}); inferred shape of indices literal ({list(index_shape)})"
            parser.raise_error(message, start)
        values = _elements(parser, type.element_type, listed)
        for number in range(count):
            index = indices[number * len(shape) :][: len(shape)]
            if any(i >= size for i, size in zip(index, shape, strict=True)):
                message = (
                    f"sparse index #{number} is not contained within the value shape"
                )
                parser.raise_error(message, values_start)
        if count:
            text = elements.listed(indices, builtin.i64, index_shape, may_be_hex=False)
            text += ", " + elements.listed(values, type.element_type, [count])
    parser.parse_punctuation(">")
    parser.jump(resume)
    return TypedText(builtin.StringAttr(f"sparse<{text}>"), type)


def _type_after_elements(parser: TokenParser, type: Any) -> tuple[Any, int]:
    """The type, and where it ends. The parser is left at the first element."""
    start = parser.pos
    if parser.ahead != "<":
        parser.raise_error("expected '<' before the elements")
    parser.jump(parser.end_of_brackets())
    if type is None:
        parser.parse_punctuation(":", " after the elements")
        type = parser.parse_type()
    if not isinstance(type, builtin.ShapedType) or not type.has_static_shape():
        parser.raise_error("elements literal type must have static shape", start)
    resume = parser.pos
    parser.jump(start + 1)
    return type, resume


def _elements(parser: TokenParser, element: Attribute, type: Any) -> list[Any]:
    """The scalars of all the elements of `type`, or of one that stands for all."""
    start, scalar = parser.pos, elements.number_type(element)
    if scalar is not None and parser.at_string():
        digits = string_bytes(parser.advance()).decode("latin-1")
        count, parts = type.element_count(), elements.parts(type)
        bits = elements.from_hex(digits, scalar, count, parts)
        if count and not bits:
            parser.raise_error("elements hex data is invalid for provided type", start)
        return bits
    items, shape = _nested_list(parser, element)
    if shape and shape != type.get_shape():
        message = f"inferred shape of elements literal ({list(shape)}) does not match type ({list(type.get_shape())})"
        parser.raise_error(message, start)
    return items


def _nested_list(
    parser: TokenParser, element: Attribute
) -> tuple[list[Any], tuple[int, ...]]:
    """Bit patterns, or quoted strings if the elements are no numbers, and their shape."""
    scalar = elements.number_type(element)
    items: list[int | str] = []

    def item() -> None:
        if scalar is not None:
            items.append(_bits(parser, _literal(parser), scalar))
        elif parser.at_string():
            items.append(quoted(string_bytes(parser.advance())))
        else:
            parser.raise_error("expected string token")

    def nested() -> tuple[int, ...]:
        here = parser.pos
        if parser.ahead == "[":
            shapes = parser.parse_list(parser.Delimiter.SQUARE, nested)
            if len(set(shapes)) > 1:
                parser.raise_error("tensor literal has inconsistent ranks", here)
            return (len(shapes), *(shapes[0] if shapes else ()))
        if not isinstance(element, builtin.ComplexType):
            item()
        elif len(parser.parse_list(parser.Delimiter.PAREN, item)) != 2:
            parser.raise_error("expected a real and an imaginary part", here)
        return ()

    return items, nested()


def _literal(parser: TokenParser) -> _Literal:
    negative = parser.parse_optional_punctuation("-") is not None
    token, start = parser.ahead, parser.pos
    if token[:1] not in DIGITS and (negative or token not in ("true", "false")):
        parser.raise_error("expected an integer or floating point literal")
    return _Literal(negative, parser.advance(), start)


def _bits(parser: TokenParser, literal: _Literal, type: elements.Scalar) -> int:
    if isinstance(type, IntegerType | IndexType):
        return _integer(parser, literal, type) & ((1 << elements.width(type)) - 1)
    negative, text, start = literal
    if text.startswith("0x"):
        bits = integer_value(text)
        if negative or bits >> type.bitwidth:
            parser.raise_error(
                "hexadecimal float constant out of range for type", start
            )
        return bits
    if "." not in text:
        message = "expected a floating point literal; add a trailing dot to an integer"
        parser.raise_error(message, start)
    if negative and not floats.has_sign(type):
        message = (
            "negative floating point literal for a type with no signed representation"
        )
        parser.raise_error(message, start)
    return floats.from_decimal("-" * negative + text, type)


def _integer(
    parser: TokenParser, literal: _Literal, type: IntegerType | IndexType
) -> int:
    negative, text, start = literal
    width = elements.width(type)
    if text[0] not in DIGITS:
        if width != 1:
            parser.raise_error("expected i1 type for 'true' or 'false'", start)
        return int(text == "true")
    if "." in text:
        parser.raise_error("floating point value not valid for specified type", start)
    value = -integer_value(text) if negative else integer_value(text)
    is_index = isinstance(type, IndexType)
    signedness = Signedness.SIGNED if is_index else type.signedness.data  # type: ignore[union-attr]
    low, high = signedness.value_range(width)
    if not low <= value < high:
        parser.raise_error("integer constant out of range for attribute", start)
    return value
