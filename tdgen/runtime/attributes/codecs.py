"""How each kind of plain value is spelled, and how an op stores it as an attribute."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.attributes.codec_base import Codec as Codec
from tdgen.runtime.attributes.codec_base import instance_of
from tdgen.runtime.attributes.enums import Enum, Flag, number_in, spellings
from tdgen.runtime.text.tokens import KEYWORD, follows, peek, rewind

_BYTES = "surrogateescape"


def starts_number(parser: AttrParser) -> bool:
    token = peek(parser)
    return token == "-" or token[:1].isdigit()


@dataclass(frozen=True)
class Integer(Codec):
    """Of any size when `width` is 0, and of either sign when `signed` is None."""

    width: int = 0
    signed: bool | None = None

    def _fits(self, value: int) -> bool:
        if not self.width:
            return True
        lowest = 0 if self.signed is False else -(1 << self.width - 1)
        return lowest <= value < 1 << self.width - bool(self.signed)

    def starts(self, parser: AttrParser) -> bool:
        return starts_number(parser) or peek(parser) in ("true", "false")

    def parse(self, parser: AttrParser) -> int:
        # To MLIR, `true` is one bit that is set, and so -1.
        start, sign = parser.pos, -1 if peek(parser) == "true" else 1
        value = sign * parser.parse_integer()
        # MLIR gives a literal four bits a digit, and wraps one that is no wider.
        if self.signed is False and value < 0 and 4 * len(str(-value)) <= self.width:
            value %= 1 << self.width
        if not self._fits(value):
            parser.raise_error("integer value too large", start)
        return value

    def print(self, printer: Printer, value: int) -> None:
        printer.print_string(str(value))

    def coerce(self, value: Any) -> int:
        if isinstance(value, mlir.APInt) and not self.width:
            return value
        if not self._fits(number := operator.index(value)):
            name = f"{'u' * (self.signed is False)}int{self.width}_t"
            raise ValueError(f"{number} does not fit in {name}")
        return int(number)

    def to_attribute(self, value: int) -> Attribute:
        return mlir.integer_attr(mlir.integer_type(self.width or 64), value)

    def from_attribute(self, attribute: Attribute | None) -> int:
        stored = instance_of(attribute, builtin.IntegerAttr)
        if self.signed is None:
            return int(stored.value.data)
        lowest = -(1 << self.width - 1) if self.signed else 0
        return (mlir.sign_extended(stored) - lowest) % (1 << self.width) + lowest


@dataclass(frozen=True)
class Float(Codec):
    type: builtin.AnyFloat = builtin.f64

    def starts(self, parser: AttrParser) -> bool:
        return starts_number(parser)

    def parse(self, parser: AttrParser) -> float:
        return parse_float(parser, self.type).value.data

    def print(self, printer: Printer, value: float) -> None:
        printer.print_float(value, self.type)

    def coerce(self, value: Any) -> float:
        return self.type.round(float(value))

    def to_attribute(self, value: float) -> Attribute:
        return mlir.float_attr(self.type, value)

    def from_attribute(self, attribute: Attribute | None) -> float:
        return self.coerce(instance_of(attribute, builtin.FloatAttr).value.data)


def parse_float(parser: AttrParser, type_: builtin.AnyFloat) -> builtin.FloatAttr[Any]:
    """Decimal digits, or the bits in hexadecimal."""
    if not peek(parser).startswith("0x"):
        start, number = parser.pos, parser.parse_number()
        if isinstance(number, int):
            message = "unexpected decimal integer literal for a floating point value"
            parser.raise_error(message, start)
        return builtin.FloatAttr(number, type_)
    start, bits = parser.pos, parser.parse_integer()
    if bits >> type_.bitwidth:
        parser.raise_error("hexadecimal float constant out of range for type", start)
    if (value := floats.from_bits(bits, type_)) is None:
        parser.raise_error(f"a Python float cannot hold this {type_}", start)
    # The constructor would round, and so lose a NaN's payload.
    return builtin.FloatAttr.new((builtin.FloatData(value), type_))


class Boolean(Codec):
    def starts(self, parser: AttrParser) -> bool:
        return peek(parser) in ("true", "false", "0", "1")

    def parse(self, parser: AttrParser) -> bool:
        if not self.starts(parser):
            parser.raise_error("expected 'true' or 'false'")
        return bool(parser.parse_integer())

    def print(self, printer: Printer, value: bool) -> None:
        printer.print_string("true" if value else "false")

    def coerce(self, value: Any) -> bool:
        return bool(value)

    def to_attribute(self, value: bool) -> Attribute:
        return builtin.IntegerAttr.from_bool(bool(value))

    def from_attribute(self, attribute: Attribute | None) -> bool:
        return bool(instance_of(attribute, builtin.IntegerAttr).value.data)


class Unit(Codec):
    def starts(self, parser: AttrParser) -> bool:
        return peek(parser) in ("unit", "unit_absent")

    def parse(self, parser: AttrParser) -> bool:
        return parser.parse_keyword_in(("unit", "unit_absent")) == "unit"

    def print(self, printer: Printer, value: bool) -> None:
        printer.print_string("unit" if value else "unit_absent")

    def to_attribute(self, value: bool) -> Attribute | None:
        return builtin.UnitAttr() if value else None

    def from_attribute(self, attribute: Attribute | None) -> bool:
        if attribute is None or isinstance(attribute, builtin.UnitAttr):
            return attribute is not None
        return Boolean().from_attribute(attribute)


class String(Codec):
    def starts(self, parser: AttrParser) -> bool:
        return peek(parser).startswith('"')

    def parse(self, parser: AttrParser) -> str:
        if (text := parser.parse_optional_str_literal()) is not None:
            return text
        # Bytes that are not UTF-8 are kept as Python keeps them in a file's name.
        return parser.parse_bytes_literal("expected string").decode(errors=_BYTES)

    def print(self, printer: Printer, value: str) -> None:
        printer.print_bytes_literal(value.encode(errors=_BYTES))

    def coerce(self, value: Any) -> str:
        return str(instance_of(value, str))

    def to_attribute(self, value: str) -> Attribute:
        return builtin.StringAttr(self.coerce(value))

    def from_attribute(self, attribute: Attribute | None) -> str:
        return str(instance_of(attribute, builtin.StringAttr).data)


class SymbolName(String):
    def starts(self, parser: AttrParser) -> bool:
        return peek(parser).startswith("@")

    def parse(self, parser: AttrParser) -> str:
        if not self.starts(parser):
            parser.raise_error("expected valid '@'-identifier for symbol name")
        return parser.parse_symbol_name().data

    def print(self, printer: Printer, value: str) -> None:
        printer.print_symbol_name(value)


@dataclass(frozen=True)
class Case(Codec):
    """A value of an enum, stored as an integer of `width` bits."""

    enum: type[Enum | Flag]
    width: int = 32
    # Whether a spelling that is not one keyword is written as a string.
    quoted: bool = False
    # The keyword of the form `overflow<nsw>`.
    keyword: str = ""
    # Makes the attribute that stores it, if that is no integer.
    wrap: Callable[[Any], Attribute] | None = None
    # Whether of flags only a single bit goes without quotes, as for an op's attribute.
    quotes_groups: bool = False

    def starts(self, parser: AttrParser) -> bool:
        token = peek(parser)
        if self.keyword:
            return token == self.keyword
        is_combination = token.startswith('"') and issubclass(self.enum, Flag)
        return is_combination or token.strip('"') in spellings(self.enum)

    def parse(self, parser: AttrParser) -> Enum | Flag:
        if not self.keyword:
            return self._parse_cases(parser)
        parser.parse_keyword(self.keyword)
        with parser.in_angle_brackets():
            return self._parse_cases(parser)

    def _parse_cases(self, parser: AttrParser) -> Enum | Flag:
        start = parser.pos
        text = parser.parse_optional_identifier_or_str_literal()
        try:
            value = self.enum.from_spelling(
                text or ("" if text == "" else peek(parser))
            )
            if text is None:
                raise ValueError("expected a keyword or a string")
        except ValueError as problem:
            parser.raise_error(
                f"invalid {self.enum.__name__.strip('_')}: {problem}", start
            )
        if not isinstance(value, Flag) or self.quoted:
            return value
        end = parser.pos
        if parser.parse_optional_characters(value.__separator__.strip()):
            # A comma may also belong to what surrounds the flags.
            if peek(parser) in spellings(self.enum) or "|" in value.__separator__:
                return value | self._parse_cases(parser)
            rewind(parser, end)
        return value

    def print(self, printer: Printer, value: Enum | Flag) -> None:
        text = str(value)
        if self.keyword:
            printer.print_string(f"{self.keyword}<{text}>")
        elif (
            self.quotes_groups
            and isinstance(value, Flag)
            and value.bit_count() != 1
            or self.quoted
            and not KEYWORD.fullmatch(text)
            or not text
        ):
            printer.print_string_literal(text)
        else:
            printer.print_string(text)

    def coerce(self, value: Any) -> Enum | Flag:
        if isinstance(value, str):
            return self.enum.from_spelling(value)
        return self.enum(number_in(self.enum, instance_of(value, int)))

    def to_attribute(self, value: Any) -> Attribute:
        if self.wrap:
            return self.wrap(self.coerce(value))
        return mlir.integer_attr(mlir.integer_type(self.width), self.coerce(value))

    def from_attribute(self, attribute: Attribute | None) -> Enum | Flag:
        value = instance_of(mlir.value_of(attribute), int)
        is_case = (
            not issubclass(self.enum, Flag) and value in spellings(self.enum).values()
        )
        return self.enum(int(value) if is_case else mlir.zero_extended(value))


def _starts_entry(parser: AttrParser) -> bool:
    return bool(KEYWORD.fullmatch(word := peek(parser))) and follows(parser, word, "=")


@dataclass(frozen=True)
class Array(Codec):
    element: Codec
    bracketed: bool = False
    # The element type when it is stored as a dense array.
    dense: Attribute | None = None

    def starts(self, parser: AttrParser) -> bool:
        return peek(parser) == "[" if self.bracketed else self.element.starts(parser)

    def parse(self, parser: AttrParser) -> tuple[Any, ...]:
        if self.bracketed:
            return tuple(
                parser.parse_comma_separated_list(
                    parser.Delimiter.SQUARE, lambda: self.element.parse(parser)
                )
            )
        # In a `struct`, a comma may be the one before the next key.
        has_keys = _starts_entry(parser)
        items = more = self.element.parse_item(parser)
        while more and peek(parser) == ",":
            comma = parser.pos
            parser.parse_punctuation(",")
            is_key = not has_keys and _starts_entry(parser)
            if more := [] if is_key else self.element.parse_item(parser):
                items += more
            else:
                rewind(parser, comma)
        return tuple(items)

    def print(self, printer: Printer, value: tuple[Any, ...]) -> None:
        printer.print_string("[" * self.bracketed)
        printer.print_list(value, lambda item: self.element.print(printer, item))
        printer.print_string("]" * self.bracketed)

    def coerce(self, value: Any) -> tuple[Any, ...]:
        return tuple(map(self.element.coerce, value))

    def to_attribute(self, value: Any) -> Attribute:
        if self.dense is not None:
            return mlir.dense_array(self.dense, value)
        items = map(self.element.to_attribute, value)
        false = builtin.IntegerAttr.from_bool(False)
        return builtin.ArrayAttr(false if item is None else item for item in items)

    def from_attribute(self, attribute: Attribute | None) -> tuple[Any, ...]:
        if self.dense is not None:
            return mlir.elements(instance_of(attribute, builtin.DenseArrayBase))
        items = instance_of(attribute, builtin.ArrayAttr)
        return tuple(map(self.element.from_attribute, items))


@dataclass(frozen=True)
class Maybe(Codec):
    """A value or None, spelled `some<value>` or `none` unless it is `bare`."""

    element: Codec
    bare: bool = False

    def starts(self, parser: AttrParser) -> bool:
        if self.bare:
            return self.element.starts(parser)
        return peek(parser) in ("some", "none")

    def parse(self, parser: AttrParser) -> Any:
        if self.bare and self.starts(parser):
            return self.element.parse(parser)
        if parser.parse_optional_keyword("none") or self.bare:
            return None
        parser.parse_keyword("some")
        with parser.in_angle_brackets():
            return self.element.parse(parser)

    def print(self, printer: Printer, value: Any) -> None:
        if value is None:
            printer.print_string("none")
            return
        printer.print_string("" if self.bare else "some<")
        self.element.print(printer, value)
        printer.print_string("" if self.bare else ">")

    def coerce(self, value: Any) -> Any:
        return None if value is None else self.element.coerce(value)

    def to_attribute(self, value: Any) -> Attribute:
        return Array(self.element).to_attribute(() if value is None else (value,))

    def from_attribute(self, attribute: Attribute | None) -> Any:
        items = Array(self.element).from_attribute(attribute)
        if len(items) > 1:
            raise ValueError("expected an array of at most one element")
        return items[0] if items else None
