"""Reading numbers, `array<...>` and `dense<...>`, bit for bit and range-checked."""

import math
from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AnyFloat, IndexType, IntegerType, Signedness
from xdsl.ir import Attribute
from xdsl.utils.mlir_lexer import MLIRTokenKind

from tdgen.asm import elements
from tdgen.asm.lexer import Token
from tdgen.asm.token_parser import TokenParser, end_of_brackets, integer_value
from tdgen.ir.opaque import TypedText
from tdgen.runtime import floats

_NUMBERS = (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.FLOAT_LIT)
# xDSL stores a splat element by element; a larger one stays text.
_LARGEST_SPLAT = 1 << 24


class _Literal(NamedTuple):
    negative: bool
    token: Token


def parse_number(parser: TokenParser) -> Attribute:
    """A number with its optional `: type`."""
    literal = _literal(parser)
    type: Attribute = builtin.i64
    if parser.parse_optional_punctuation(":"):
        type = parser.parse_type()
    elif literal.token.kind is MLIRTokenKind.FLOAT_LIT:
        type = builtin.f64
    if isinstance(type, AnyFloat):
        value = builtin.FloatData(_float(parser, literal, type))
        return builtin.FloatAttr.new((value, type))
    if not isinstance(type, IntegerType | IndexType):
        parser.raise_error("number not valid for specified type", literal.token.start)
    return builtin.IntegerAttr(_integer(parser, literal, type), type)


def parse_dense_array(parser: TokenParser) -> Attribute:
    """What follows `array`."""
    with parser.in_angle_brackets():
        start = parser.pos
        type = parser.parse_type()
        if not isinstance(type, IntegerType | AnyFloat):
            parser.raise_error("expected integer or float type", start)
        if type.bitwidth not in (8, 16, 32, 64) and type != builtin.i1:
            parser.raise_error("element bitwidth must be 8, 16, 32 or 64", start)
        bits = []
        if parser.parse_optional_punctuation(":"):
            bits = parser.parse_comma_separated_list(
                parser.Delimiter.NONE,
                lambda: _bits(parser, _literal(parser), type),
            )
    return builtin.DenseArrayBase(type, builtin.BytesAttr(elements.pack(bits, type)))


def parse_dense(parser: TokenParser, type: Attribute | None) -> Attribute:
    """What follows `dense`; the type comes after the elements unless it is given."""
    start = parser.pos
    if parser.token.text != "<":
        parser.raise_error("expected '<' after 'dense'")
    end = end_of_brackets(parser, start)
    parser.jump(end)
    if type is None:
        parser.parse_punctuation(":", " after the elements")
        type = parser.parse_type()
    if not isinstance(type, builtin.ShapedType) or not type.has_static_shape():
        parser.raise_error("elements literal type must have static shape", start)
    scalar = elements.scalar_type(type)
    if scalar is None or (type.element_count() > _LARGEST_SPLAT > end - start):
        text = "dense" + parser.scanner.text[start:end]
        return TypedText(builtin.StringAttr(text), type)
    resume = parser.pos
    parser.jump(start + 1)
    data = _dense_data(parser, type, scalar)
    parser.parse_punctuation(">")
    parser.jump(resume)
    return builtin.DenseIntOrFPElementsAttr.new((type, builtin.BytesAttr(data)))


def _dense_data(
    parser: TokenParser, type: builtin.ShapedType, scalar: elements.Scalar
) -> bytes:
    start, count, parts = parser.pos, type.element_count(), elements.parts(type)
    bits: list[int] = []

    def scalar_bits() -> None:
        bits.append(_bits(parser, _literal(parser), scalar))

    def nested() -> tuple[int, ...]:
        here = parser.pos
        if parser.token.text == "[":
            shapes = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, nested)
            if len(set(shapes)) > 1:
                parser.raise_error("tensor literal has inconsistent ranks", here)
            return (len(shapes), *(shapes[0] if shapes else ()))
        if parts == 1:
            scalar_bits()
        elif len(parser.parse_list(parser.Delimiter.PAREN, scalar_bits)) != 2:
            parser.raise_error("expected a real and an imaginary part", here)
        return ()

    if (digits := parser.parse_optional_str_literal()) is not None:
        bits = elements.from_hex(digits, scalar, count, parts)
        if not bits:
            parser.raise_error("elements hex data is invalid for provided type", start)
    elif parser.token.text == ">":
        if count:
            parser.raise_error(f"parsed zero elements, but the type has {count}", start)
    elif (shape := nested()) and shape != type.get_shape():
        message = f"inferred shape of elements literal ({list(shape)}) does not match type ({list(type.get_shape())})"
        parser.raise_error(message, start)
    return elements.pack(bits, scalar) * (count if len(bits) == parts else 1)


def _literal(parser: TokenParser) -> _Literal:
    negative = parser.parse_optional_punctuation("-") is not None
    token = parser.token
    if token.kind not in _NUMBERS and (negative or token.text not in ("true", "false")):
        parser.raise_error("expected an integer or floating point literal")
    return _Literal(negative, parser.advance())


def _bits(
    parser: TokenParser,
    literal: _Literal,
    type: elements.Scalar,
) -> int:
    if isinstance(type, IntegerType | IndexType):
        return _integer(parser, literal, type) & ((1 << elements.width(type)) - 1)
    return floats.to_bits(_float(parser, literal, type), type)


def _integer(
    parser: TokenParser, literal: _Literal, type: IntegerType | IndexType
) -> int:
    negative, token = literal
    width = elements.width(type)
    if token.kind is MLIRTokenKind.BARE_IDENT:
        if width != 1:
            parser.raise_error("expected i1 type for 'true' or 'false'", token.start)
        return int(token.text == "true")
    if token.kind is MLIRTokenKind.FLOAT_LIT:
        message = "floating point value not valid for specified type"
        parser.raise_error(message, token.start)
    value = -integer_value(token.text) if negative else integer_value(token.text)
    is_index = isinstance(type, IndexType)
    signedness = Signedness.SIGNED if is_index else type.signedness.data  # type: ignore[union-attr]
    low, high = signedness.value_range(width)
    if not low <= value < high:
        parser.raise_error("integer constant out of range for attribute", token.start)
    return value


def _float(parser: TokenParser, literal: _Literal, type: AnyFloat) -> float:
    negative, token = literal
    if token.text.startswith("0x"):
        bits = integer_value(token.text)
        if negative or bits >> type.bitwidth:
            message = "hexadecimal float constant out of range for type"
            parser.raise_error(message, token.start)
        value = floats.from_bits(bits, type)
        if value is None:
            message = f"an {type.name} constant must be exact in f64"
            parser.raise_error(message, token.start)
        return value
    if token.kind is not MLIRTokenKind.FLOAT_LIT:
        message = "expected a floating point literal; add a trailing dot to an integer"
        parser.raise_error(message, token.start)
    value = math.copysign(float(token.text), -1 if negative else 1)
    rounded = floats.from_bits(floats.to_bits(value, type), type)
    return value if rounded is None else rounded
