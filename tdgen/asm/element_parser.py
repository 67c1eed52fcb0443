"""Reading `dense<...>` and `sparse<...>`."""

from collections.abc import Iterator
from typing import Any, cast

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.asm import elements
from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.asm.lexer import string_bytes
from tdgen.asm.literals import parse_bits
from tdgen.asm.token_parser import TokenParser
from tdgen.ir.opaque import TypedText, TypeFirstText
from tdgen.runtime import mlir
from tdgen.runtime.attributes import dense, floats
from tdgen.runtime.text.tokens import starts_type


def parse_dense(parser: TokenParser, type: Any) -> Attribute:
    """What follows `dense`; the type comes after the elements unless it is given."""
    opening = parser.pos
    parser.parse_punctuation("<", " before the elements")
    if parser.ahead != "(" and starts_type(parser):
        return _type_first(parser)
    parser.jump(opening)
    type, resume = _type_after_elements(parser, type)
    if (shaped := _builtin_like(parser, type, opening)) is None:
        return _as_written(parser, "dense", type, opening, resume)
    start, count = parser.pos, shaped.element_count()
    is_empty = parser.ahead == ">"
    items = [] if is_empty else _elements(parser, shaped.element_type, shaped)
    if count and not items:
        parser.raise_error(f"parsed zero elements, but the type has {count}", start)
    parser.parse_punctuation(">")
    parser.jump(resume)
    return _constant(items, type, shaped)


def _constant(items: list[Any], type: Attribute, shaped: Any) -> Attribute:
    if (scalar := elements.scalar_type(shaped)) is None:
        text = elements.listed(items, shaped.element_type, shaped.get_shape())
        return TypedText(builtin.StringAttr(f"dense<{text}>"), type)
    data = elements.pack(items, scalar)
    if len(items) == elements.parts(shaped):
        return cast(Attribute, dense.constant_of_items(type, [data]))
    made = dense.of_bytes(shaped, data)
    return made if type is shaped else dense.OfOwnType.of(type, made)


def _type_first(parser: TokenParser) -> Attribute:
    """`type : attributes>`, which MLIR reads after version 22."""
    start, type = parser.pos, parser.parse_type()
    shaped = _builtin_like(parser, type, start)
    parser.parse_punctuation(":", " after the type")
    start, value = parser.pos, parser.parse_attribute()
    parser.parse_punctuation(">")
    if shaped is None or not (scalar := elements.number_type(shaped.element_type)):
        text = f"dense<{attribute_text(type)} : {attribute_text(value)}>"
        return TypeFirstText(builtin.StringAttr(text), type)

    def bits(part: Any, shape: tuple[int, ...]) -> Iterator[int]:
        if shape:
            row = part.data if isinstance(part, builtin.ArrayAttr) else ()
            if len(row) != shape[0]:
                message = f"expected {shape[0]} elements in dimension, got {len(row)}"
                parser.raise_error(message, start)
            yield from (pattern for inner in row for pattern in bits(inner, shape[1:]))
        elif isinstance(part, builtin.IntegerAttr) and part.type == scalar:
            yield part.value.data % (1 << elements.width(scalar))
        elif isinstance(part, builtin.FloatAttr) and part.type == scalar:
            yield floats.to_bits(part.value.data, part.type)
        else:
            parser.raise_error("incompatible attribute for element type", start)

    listed = shaped.get_shape() if isinstance(value, builtin.ArrayAttr) else ()
    pair = (2,) * (elements.parts(shaped) - 1)
    return _constant([*bits(value, listed + pair)], type, shaped)


def _builtin_like(parser: TokenParser, type: Any, start: int) -> Any:
    """`type` or a tensor of its shape. None for a dialect's type that hides its shape."""
    shaped = type if isinstance(type, builtin.ShapedType) else dense.tensor_like(type)
    if shaped is None and mlir.implements(type, "ShapedType"):
        return None
    if shaped is None or not shaped.has_static_shape():
        parser.raise_error("elements literal type must have static shape", start)
    return shaped


def _as_written(
    parser: TokenParser, keyword: str, type: Attribute, opening: int, resume: int
) -> Attribute:
    parser.jump(opening)
    text = keyword + parser.parse_verbatim_body()
    parser.jump(resume)
    return TypedText(builtin.StringAttr(text), type)


def parse_sparse(parser: TokenParser, type: Any) -> Attribute:
    """xDSL has no class for it, so it is checked and kept as MLIR spells it."""
    parser.parse_keyword("sparse")
    opening = parser.pos
    type, resume = _type_after_elements(parser, type)
    if (shaped := _builtin_like(parser, type, opening)) is None:
        return _as_written(parser, "sparse", type, opening, resume)
    text, start, shape = "", parser.pos, shaped.get_shape()
    if parser.ahead != ">":
        indices, index_shape = _nested_list(parser, builtin.i64)
        index_shape = index_shape or (1, len(shape))
        indices *= len(shape) if len(indices) == index_shape[0] == 1 else 1
        parser.parse_punctuation(",")
        count, values_start = index_shape[0], parser.pos
        listed = builtin.TensorType(shaped.element_type, [count])
        if count and (index_shape[1:] or (1,)) != (len(shape),):
            message = f"expected shape ({list(shape)}); inferred shape of indices literal ({list(index_shape)})"
            parser.raise_error(message, start)
        values = _elements(parser, shaped.element_type, listed)
        for number in range(count):
            index = indices[number * len(shape) :][: len(shape)]
            if any(i >= size for i, size in zip(index, shape, strict=True)):
                message = (
                    f"sparse index #{number} is not contained within the value shape"
                )
                parser.raise_error(message, values_start)
        if count:
            text = elements.listed(indices, builtin.i64, index_shape, may_be_hex=False)
            text += ", " + elements.listed(values, shaped.element_type, [count])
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
            items.append(parse_bits(parser, scalar))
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
