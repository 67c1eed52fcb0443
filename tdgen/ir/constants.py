"""The bits of a constant's elements, however the attribute holds them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.ir.attributes import ResourceAttr
from tdgen.ir.opaque import TypedText
from tdgen.runtime import mlir
from tdgen.runtime.attributes import dense, floats
from tdgen.runtime.numbers import integers_attr, signed, width_of

_CONSTANTS = builtin.DenseIntOrFPElementsAttr, builtin.DenseResourceAttr, TypedText
_NUMBER = re.compile(r"[-\w.+]+")
# The indices end where a comma first stands outside all brackets.
_SPARSE = re.compile(r"(\d+|\[\[.*?\]\]|\[.*?\]), (.*)", re.DOTALL)


def scalar_type(attribute: Any) -> Any:
    """The type of each number. A complex element is two of them."""
    element = mlir.element_type_or_self(attribute.type)
    return element.element_type if isinstance(element, builtin.ComplexType) else element


def bits_of(attribute: Any) -> list[int] | None:
    """Each number without its sign, or for a splat only those of the first element.

    None if the attribute holds no numbers, or its bytes are missing.
    """
    if not (isinstance(attribute, _CONSTANTS) and mlir.is_shaped(attribute.type)):
        return None
    scalar = scalar_type(attribute)
    if not (mlir.is_integer_or_index(scalar) or mlir.is_float(scalar)):
        return None
    width = width_of(scalar)
    parts = 1 + (scalar is not mlir.element_type_or_self(attribute.type))
    if isinstance(attribute, builtin.DenseIntOrFPElementsAttr):
        data, size = attribute.data.data, scalar.compile_time_size
        first = data[: size * parts]
        is_splat = data.count(first) * len(first) == len(data)
        return _split(first if is_splat else data, size, width)
    if isinstance(attribute, builtin.DenseResourceAttr):
        # The first four bytes give the alignment.
        data = bytes.fromhex(ResourceAttr.blob_of(attribute)[10:])
        size, rest = divmod(len(data), mlir.element_count(attribute.type) * parts or 1)
        fits = not rest and size in (
            -(-width // 8),
            1 << (-(-width // 8) - 1).bit_length(),
        )
        return _split(data, size, width) if fits else None
    kind, _, text = attribute.text.data.removesuffix(">").rpartition("<")
    if kind != "sparse":
        return _listed(text, scalar)
    shape = mlir.shape(attribute.type)
    if not (found := _SPARSE.fullmatch(text)):
        return [0] * parts
    indices, given = _listed(found[1], builtin.i64), _listed(found[2], scalar)
    indices *= len(shape) if len(indices) == 1 else 1
    bits = [0] * (mlir.element_count(attribute.type) * parts)
    # Of two entries for one place, the first counts.
    for entry in reversed(range(len(indices) // (len(shape) or 1))):
        place = 0
        for dim, size in enumerate(shape):
            place = place * size + indices[entry * len(shape) + dim]
        start = entry * parts % len(given)
        bits[place * parts : (place + 1) * parts] = given[start : start + parts]
    return bits


def _split(data: bytes, size: int, width: int) -> list[int]:
    mask, starts = (1 << width) - 1, range(0, len(data), size)
    return [int.from_bytes(data[at : at + size], "little") & mask for at in starts]


def _listed(text: str, scalar: Any) -> list[int]:
    width = width_of(scalar)
    if text.startswith('"'):
        data = bytes.fromhex(text[3:-1])
        if width == 1:
            return [byte >> bit & 1 for byte in data for bit in range(8)]
        return _split(data, -(-width // 8), width)

    def number(word: str) -> int:
        if word.startswith("0x"):
            return int(word, 16)
        if mlir.is_float(scalar):
            return floats.from_decimal(word, scalar)
        whole = int(word == "true") if word.isalpha() else int(Decimal(word))
        return whole % (1 << width)

    return [*map(number, _NUMBER.findall(text))]


def case_numbers(table: Any) -> list[int]:
    """The signed numbers that a switch compares with. It may have no table."""
    if table is None:
        return []
    bits, count = bits_of(table) or [], mlir.element_count(table.type)
    numbers = [signed(pattern, width_of(table.type)) for pattern in bits]
    return numbers * count if len(numbers) == 1 else numbers


def case_table(flag: Attribute, numbers: Sequence[int]) -> Attribute | None:
    """The inverse of `case_numbers`, for a flag of this type."""
    if not numbers:
        return None
    type_ = mlir.vector_type(len(numbers), flag)
    if dense.is_storable(flag):
        return integers_attr(type_, numbers)
    words = [str(signed(number, width_of(flag))) for number in numbers]
    text = words[0] if len(set(words)) == 1 else f"[{', '.join(words)}]"
    return TypedText(builtin.StringAttr(f"dense<{text}>"), type_)
