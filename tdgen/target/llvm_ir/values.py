"""The values of LLVM IR, and the constants that attributes stand for."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, repeat
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.ir.constants import bits_of, scalar_type
from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import string_bytes
from tdgen.target.llvm_ir.types import struct_body, type_text

# Longer constant vectors are not folded lane by lane.
_MOST_LANES = 1 << 16
_FILLERS = {
    "#llvm.zero": "zeroinitializer",
    "#llvm.undef": "undef",
    "#llvm.poison": "poison",
}


@dataclass(frozen=True)
class Value:
    """An operand. `str()` gives it with its type, as `i32 %v3`."""

    type: Attribute
    text: str

    def __str__(self) -> str:
        return f"{type_text(self.type)} {self.text}"


@dataclass(frozen=True)
class Constant(Value):
    """As it is, one whose value only LLVM knows: an expression over addresses."""


@dataclass(frozen=True)
class Filler(Constant):
    """`poison`, `undef`, or the zero of a type that is no number."""


@dataclass(frozen=True)
class Number(Constant):
    """An integer or a float."""

    bits: int

    @property
    def width(self) -> int:
        return mlir.bit_width(self.type)

    @property
    def signed(self) -> int:
        return self.bits - (self.bits >> (self.width - 1) << self.width)


class Aggregate(Constant):
    """A vector, array or struct. A chain of insertions spells only its last one."""

    items: tuple[Constant, ...]

    def __init__(self, type_: Attribute, items: Iterable[Constant]) -> None:
        vars(self).update(type=type_, items=tuple(items))

    @cached_property
    def text(self) -> str:
        if types.members(self.type) is not None:
            return struct_body(self.type, list(map(str, self.items)))
        element = type_text(mlir.element_type(self.type))
        texts = [item.text for item in self.items]
        if types.lanes(self.type) and len(texts) > 1 and len(set(texts)) == 1:
            return f"splat ({element} {texts[0]})"
        listed = f"{element} " + f", {element} ".join(texts) if texts else ""
        return f"<{listed}>" if types.lanes(self.type) else f"[{listed}]"


@dataclass(frozen=True)
class Absolute(Constant):
    """A pointer that was made from a number."""

    place: int


@dataclass(frozen=True)
class Address(Constant):
    """A place `offset` bytes into a global or function."""

    symbol: str
    # The global's type, if all of it is known to be there.
    contents: Attribute | None = None
    offset: int = 0
    flags: frozenset[str] = frozenset({"inbounds", "nusw", "nuw"})


def number(type_: Any, bits: int) -> Number:
    width = type_.bitwidth
    bits &= (1 << width) - 1
    if not mlir.is_integer(type_):
        return Number(type_, _float_text(type_, bits), bits)
    if width == 1:
        return Number(type_, "true" if bits else "false", bits)
    return Number(type_, str(bits - (bits >> (width - 1) << width)), bits)


def _float_text(type_: Any, bits: int) -> str:
    match type_text(type_):
        case "half":
            return f"0xH{bits:04X}"
        case "bfloat":
            return f"0xR{bits:04X}"
        case "x86_fp80":
            return f"0xK{bits:020X}"
        case "fp128":
            return f"0xL{bits & (1 << 64) - 1:016X}{bits >> 64:016X}"
    # LLVM writes a float as the double of the same value.
    return "0x" + struct.pack(">d", floats.from_bits(bits, type_)).hex().upper()


def filler(type_: Any, word: str) -> Constant:
    if word != "zeroinitializer":
        return Filler(type_, word)
    if mlir.is_integer(type_) or mlir.is_float(type_):
        return number(type_, 0)
    return Filler(type_, "null" if types.is_pointer(type_) else word)


def part_types(type_: Any) -> Sequence[Attribute] | None:
    """The type of each element or member, for a type that has a fixed number."""
    if _is_sequence(type_):
        return [mlir.element_type(type_)] * mlir.element_count(type_)
    return types.members(type_)


def parts(value: Value) -> Sequence[Constant] | None:
    """The elements or members of a constant, if they are known."""
    if isinstance(value, Aggregate):
        return value.items
    if not isinstance(value, Filler):
        return None
    if types.lanes(value.type) and mlir.element_count(value.type) > _MOST_LANES:
        return None
    listed = part_types(value.type)
    return None if listed is None else [filler(t, value.text) for t in listed]


def constant(attribute: Any, type_: Any) -> Constant:
    """Raises ValueError if the attribute is no value of the type."""
    if word := _FILLERS.get(symbol_of(attribute)):
        return filler(type_, word)
    if (text := string_bytes(attribute)) is not None:
        string = Aggregate(type_, (number(builtin.i8, byte) for byte in text))
        vars(string)["text"] = "c" + quoted(text)
        return string
    if isinstance(attribute, builtin.IntegerAttr) and mlir.is_integer(type_):
        return _scalar(attribute.value.data, attribute.type, type_)
    if isinstance(attribute, builtin.FloatAttr):
        bits = floats.to_bits(attribute.value.data, attribute.type)
        return _scalar(bits, attribute.type, type_)
    if (patterns := bits_of(attribute)) is not None:
        return _elements(attribute, patterns, type_)
    if isinstance(attribute, builtin.DenseResourceAttr):
        raise ValueError(f"lacks the bytes of {attribute_text(attribute)}")
    listed = part_types(type_) if isinstance(attribute, builtin.ArrayAttr) else None
    if listed is not None and len(listed) == len(attribute):
        return Aggregate(type_, map(constant, attribute, listed))
    raise _no_constant(attribute, type_)


def _no_constant(attribute: Attribute, type_: Attribute) -> ValueError:
    shown = attribute_text(attribute)
    shown = shown if len(shown) < 80 else shown[:77] + "..."
    return ValueError(
        f"cannot make a constant of type '{attribute_text(type_)}' from {shown}"
    )


def _scalar(bits: int, given: Any, type_: Any) -> Number:
    """An integer is extended or cut to fit; a float that LLVM lacks goes into an integer."""
    if mlir.is_float(given):
        if given == type_ or mlir.is_integer(type_, given.bitwidth):
            return number(type_, bits)
    elif mlir.is_integer(type_) and mlir.is_integer_or_index(given):
        width = given.bitwidth if mlir.is_integer(given) else 64
        bits &= (1 << width) - 1
        if width > 1 and not mlir.is_unsigned_integer(given):
            bits -= bits >> (width - 1) << width
        return number(type_, bits)
    raise _no_constant(given, type_)


def _elements(attribute: Any, bits: list[int], type_: Any) -> Constant:
    element, count = type_, 1
    while mlir.is_a(element, "!llvm.array") or types.lanes(element):
        element, count = mlir.element_type(element), count * mlir.element_count(element)
    # A complex number is a struct of its two parts.
    members, given = types.members(element), scalar_type(attribute)
    step = 1 + (given is not attribute.type.element_type)
    is_splat, scalar = len(bits) == step, members[0] if members else element
    if len(members or [element]) != step or not (len(bits) == count * step or is_splat):
        raise _no_constant(attribute, type_)
    make = cache(lambda pattern: _scalar(pattern, given, scalar))
    items: Iterator[Constant] = map(make, bits)
    if members:
        pairs = zip(bits[::2], bits[1::2], strict=True)
        items = (Aggregate(element, map(make, pair)) for pair in pairs)
    if not is_splat:
        return _nested(type_, items) if bits else Filler(type_, "zeroinitializer")
    first = next(items)
    if not any(bits):
        return filler(type_, "zeroinitializer")
    if mlir.is_scalable_vector(type_) or types.lanes(type_) and count > _MOST_LANES:
        return Constant(type_, f"splat ({first})")
    return _nested(type_, repeat(first))


def _nested(type_: Any, items: Iterator[Constant]) -> Constant:
    if not _is_sequence(type_):
        return next(items)
    element, count = mlir.element_type(type_), mlir.element_count(type_)
    if not _is_sequence(element):
        return Aggregate(type_, islice(items, count))
    return Aggregate(type_, [_nested(element, items) for _ in range(count)])


def _is_sequence(type_: Any) -> bool:
    return mlir.is_a(type_, "!llvm.array") or mlir.is_fixed_vector(type_)
