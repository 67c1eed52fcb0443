"""Reading numbers and the builtin attributes made of them, bit for bit and checked."""

from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AnyFloat, IndexType, IntegerType, Signedness
from xdsl.ir import Attribute

from tdgen.asm import elements
from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.lexer import DIGITS
from tdgen.asm.token_parser import TokenParser, integer_value
from tdgen.ir.opaque import BuiltinText
from tdgen.runtime.attributes import floats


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
                lambda: parse_bits(parser, type),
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


def parse_bits(parser: TokenParser, type: elements.Scalar) -> int:
    """The bit pattern of a number that has no type after it."""
    return _bits(parser, _literal(parser), type)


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
