"""The values of LLVM IR, and the constants that attributes stand for."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import string_bytes
from tdgen.target.llvm_ir.types import struct_body, type_text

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


@dataclass(frozen=True)
class Aggregate(Constant):
    """A vector, array or struct."""

    items: tuple[Constant, ...]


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


def aggregate(type_: Any, items: Sequence[Constant]) -> Constant:
    if types.members(type_) is not None:
        text = struct_body(type_, list(map(str, items)))
    elif not types.lanes(type_):
        text = f"[{', '.join(map(str, items))}]"
    elif len(items) > 1 and len({item.text for item in items}) == 1:
        text = f"splat ({items[0]})"
    else:
        text = f"<{', '.join(map(str, items))}>"
    return Aggregate(type_, text, tuple(items))


def part_types(type_: Any) -> Sequence[Attribute] | None:
    """The type of each element or member, for a type that has a fixed number."""
    if mlir.is_a(type_, "!llvm.array") or mlir.is_fixed_vector(type_):
        return [mlir.element_type(type_)] * mlir.element_count(type_)
    return types.members(type_)


def parts(value: Value) -> Sequence[Constant] | None:
    """The elements or members of a constant, if they are known."""
    if isinstance(value, Aggregate):
        return value.items
    listed = part_types(value.type) if isinstance(value, Filler) else None
    return None if listed is None else [filler(t, value.text) for t in listed]


def constant(attribute: Any, type_: Any) -> Constant:
    """Raises ValueError if the attribute is no value of the type."""
    if word := _FILLERS.get(symbol_of(attribute)):
        return filler(type_, word)
    if (text := string_bytes(attribute)) is not None:
        items = tuple(number(builtin.i8, byte) for byte in text)
        return Aggregate(type_, "c" + quoted(text), items)
    if isinstance(attribute, builtin.IntegerAttr) and mlir.is_integer(type_):
        return _scalar(attribute.value.data, attribute.type, type_)
    if isinstance(attribute, builtin.FloatAttr):
        bits = floats.to_bits(attribute.value.data, attribute.type)
        return _scalar(bits, attribute.type, type_)
    if isinstance(attribute, builtin.DenseIntOrFPElementsAttr):
        return _dense(attribute, type_)
    listed = part_types(type_) if isinstance(attribute, builtin.ArrayAttr) else None
    if listed is not None and len(listed) == len(attribute):
        return aggregate(type_, list(map(constant, attribute, listed)))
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


def _dense(attribute: Any, type_: Any) -> Constant:
    given, data = attribute.type.element_type, attribute.data.data
    element, count = type_, 1
    while mlir.is_a(element, "!llvm.array") or types.lanes(element):
        element, count = mlir.element_type(element), count * mlir.element_count(element)
    size = given.compile_time_size
    first = (
        _scalar(int.from_bytes(data[:size], "little"), given, element) if data else None
    )
    is_splat = data == data[:size] * (len(data) // size)
    if element is type_ or not (len(attribute) == count or first and is_splat):
        raise _no_constant(attribute, type_)
    if first is None or is_splat and not first.bits:
        return Filler(type_, "zeroinitializer")
    if mlir.is_scalable_vector(type_):
        return Constant(type_, f"splat ({first})")
    words = (data[i : i + size] for i in range(0, len(data), size))
    numbers = (_scalar(int.from_bytes(w, "little"), given, element) for w in words)
    return _nested(type_, repeat(first) if is_splat else numbers)


def _nested(type_: Any, numbers: Iterator[Number]) -> Constant:
    element, count = mlir.element_type(type_), mlir.element_count(type_)
    if part_types(element) is None:
        return aggregate(type_, list(islice(numbers, count)))
    return aggregate(type_, [_nested(element, numbers) for _ in range(count)])
