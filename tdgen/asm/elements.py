"""The elements of dense attributes: xDSL's storage, MLIR's hex form, and their text."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from xdsl.dialects import builtin
from xdsl.dialects.builtin import AnyFloat, IndexType, IntegerType, Signedness
from xdsl.ir import Attribute

from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.dense import OfOwnType

Scalar: TypeAlias = IntegerType | IndexType | AnyFloat

_HEX = re.compile(r"0x(?:[0-9A-Fa-f]{2})*+")
_MOST_LISTED = 100


def width(type: Scalar) -> int:
    return 64 if isinstance(type, IndexType) else type.bitwidth


def parts(shaped: Any) -> int:
    """How many scalars make one element."""
    return 2 if isinstance(shaped.element_type, builtin.ComplexType) else 1


def number_type(element: Attribute) -> Scalar | None:
    """The type of those scalars, if they are numbers."""
    type = element.element_type if isinstance(element, builtin.ComplexType) else element
    return type if isinstance(type, IntegerType | IndexType | AnyFloat) else None


def scalar_type(shaped: Any) -> Scalar | None:
    """The type of those scalars, if xDSL can store them."""
    type = number_type(shaped.element_type)
    return type if type is not None and 0 < width(type) <= 64 else None


def pack(bits: Sequence[int], type: Scalar) -> bytes:
    """Bit patterns as xDSL stores them: integers are extended to whole words."""
    if isinstance(type, IntegerType | IndexType):
        return type.pack([_integer(pattern, type) for pattern in bits])
    size = type.compile_time_size
    return b"".join(pattern.to_bytes(size, "little") for pattern in bits)


def from_hex(text: str, type: Scalar, count: int, parts: int) -> list[int]:
    """The bit patterns of all `count` elements, or of a splat; empty if invalid."""
    if not _HEX.fullmatch(text):
        return []
    data = bytes.fromhex(text[2:])
    # After MLIR 22, each `i1` has a byte of its own, like any other narrow element.
    if width(type) == parts == 1 and not len(data) == count > 1:
        if data in (b"\x00", b"\xff"):
            return [data[0] & 1]
        fits = len(data) == (count + 7) // 8
        return [data[i // 8] >> (i % 8) & 1 for i in range(count)] if fits else []
    size = (width(type) + 7) // 8
    fits = len(data) in (size * parts, size * parts * count)
    return _split(data, size, type) if fits else []


def array_text(data: bytes, type: Scalar) -> str:
    """The list inside `array<type: ...>`."""
    bits = _split(data, type.compile_time_size, type)
    return ", ".join(scalar_text(pattern, type) for pattern in bits)


def dense_text(attribute: builtin.DenseIntOrFPElementsAttr) -> str:
    """What stands inside `dense<...>`."""
    attribute = attribute.tensor if isinstance(attribute, OfOwnType) else attribute
    type, step = scalar_type(attribute.type), parts(attribute.type)
    assert type is not None
    data, size = attribute.data.data, type.compile_time_size
    first = data[: size * step]
    is_splat = data.count(first) * len(first) == len(data)
    bits = _split(first if is_splat else data, size, type)
    return listed(bits, attribute.type.element_type, attribute.get_shape())


def listed(
    items: list[Any], element: Attribute, shape: Sequence[int], may_be_hex: bool = True
) -> str:
    """Bit patterns, or quoted strings, as a splat, as nested lists or in hexadecimal."""
    type, step = number_type(element), 1 + isinstance(element, builtin.ComplexType)
    is_splat = items == items[:step] * (len(items) // step)
    texts = items = items[:step] if is_splat else items
    if type is not None:
        if may_be_hex and len(items) > _MOST_LISTED * step:
            return f'"0x{_storage(items, type, step).hex().upper()}"'
        texts = [scalar_text(pattern, type) for pattern in items]
    if step == 2:
        texts = [f"({texts[i]},{texts[i + 1]})" for i in range(0, len(texts), 2)]
    if is_splat:
        return "".join(texts)
    for length in reversed(shape):
        rows = (texts[i : i + length] for i in range(0, len(texts), length))
        texts = [f"[{', '.join(row)}]" for row in rows]
    return str(texts[0])


def _storage(bits: list[int], type: Scalar, parts: int) -> bytes:
    if width(type) == parts == 1:
        packed = int("".join(map(str, reversed(bits))), 2)
        return packed.to_bytes((len(bits) + 7) // 8, "little")
    size = (width(type) + 7) // 8
    return b"".join(pattern.to_bytes(size, "little") for pattern in bits)


def _split(data: bytes, size: int, type: Scalar) -> list[int]:
    mask = (1 << width(type)) - 1
    words = (data[i : i + size] for i in range(0, len(data), size))
    return [int.from_bytes(word, "little") & mask for word in words]


def _integer(bits: int, type: IntegerType | IndexType) -> int:
    if isinstance(type, IntegerType) and type.signedness.data is Signedness.UNSIGNED:
        return bits
    return bits - (bits >> (width(type) - 1) << width(type))


def scalar_text(bits: int, type: Scalar) -> str:
    if width(type) == 1:
        return "true" if bits else "false"
    if isinstance(type, IntegerType | IndexType):
        return integer_text(_integer(bits, type) if bits else 0)
    return floats.spell_bits(bits, type)


def integer_text(value: int) -> str:
    # `str` refuses to write some thousand digits, and MLIR's integers can be wider.
    return str(value) if value.bit_length() < 300 else str(Decimal(value))
