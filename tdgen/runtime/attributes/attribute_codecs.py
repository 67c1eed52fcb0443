"""The ways in which a format spells a type or an attribute."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Data, ParametrizedAttribute, TypedAttribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError

from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import make, symbol_of
from tdgen.runtime.attributes.codecs import (
    Array,
    Boolean,
    Codec,
    Float,
    Integer,
    parse_float,
    starts_number,
)
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.text.raw_text import as_body, raw_text
from tdgen.runtime.text.tokens import (
    angle_bracketed,
    peek,
    rewind,
    starts_attribute,
    starts_type,
)


@dataclass(frozen=True)
class WholeAttribute(Codec):
    # The characters that one of the expected kind starts with, if that is known.
    openers: str = ""

    def starts(self, parser: AttrParser) -> bool:
        if self.openers:
            return peek(parser).startswith((*self.openers, "#"))
        return starts_attribute(parser)

    def parse(self, parser: AttrParser) -> Attribute:
        return parser.parse_attribute()

    def print(self, printer: Printer, value: Attribute) -> None:
        printer.print_attribute(value)


class WithType(WholeAttribute):
    """A `: type` after it is its own, and not the op's."""

    def parse(self, parser: AttrParser) -> Attribute:
        read = getattr(parser, "parse_attribute_with_type", parser.parse_attribute)
        return read()


class WholeType(WholeAttribute):
    def starts(self, parser: AttrParser) -> bool:
        return starts_type(parser)

    def parse(self, parser: AttrParser) -> Attribute:
        return parser.parse_type()


@dataclass(frozen=True)
class DenseArray(Codec):
    """`[1, 2]` for `array<i32: 1, 2>`."""

    element: Attribute

    @cached_property
    def _numbers(self) -> Array:
        if mlir.is_float(self.element):
            return Array(
                Float(cast(builtin.AnyFloat, self.element)), True, self.element
            )
        width = mlir.bit_width(self.element)
        return Array(
            Integer(width, True) if width > 1 else Boolean(), True, self.element
        )

    def starts(self, parser: AttrParser) -> bool:
        return peek(parser) in ("[", "array")

    def parse(self, parser: AttrParser) -> Attribute:
        if peek(parser) != "[":
            return parser.parse_attribute()
        return self._numbers.to_attribute(self._numbers.parse(parser))

    def print(self, printer: Printer, value: Attribute) -> None:
        self._numbers.print(printer, mlir.elements(value))


class WithoutType(Codec):
    """An attribute whose type the format knows: `5` for `5 : i32`."""

    def __init__(self, make_type: Callable[[], Any]) -> None:
        self._make_type = make_type
        # Most immediates are the same few digits.
        self._small: dict[str, Attribute] = {}

    @cached_property
    def type(self) -> Any:
        return self._make_type()

    def starts(self, parser: AttrParser) -> bool:
        if mlir.is_shaped(self.type):
            return peek(parser) == "dense"
        return starts_number(parser) or peek(parser) in ("true", "false")

    def parse(self, parser: AttrParser) -> Attribute:
        token = peek(parser)
        if token in self._small:
            parser.parse_optional_characters(token)
            return self._small[token]
        found = self._parse(parser)
        if token.isdigit() and len(token) <= 4 or token in ("true", "false"):
            self._small[token] = found
        return found

    def _parse(self, parser: AttrParser) -> Attribute:
        start = parser.pos
        if not self.starts(parser):
            return parser.parse_attribute()
        if mlir.is_shaped(self.type):
            parser.parse_keyword("dense")
            return builtin.DenseIntOrFPElementsAttr.parse_with_type(parser, self.type)
        if not starts_number(parser):
            return builtin.IntegerAttr.from_bool(parser.parse_boolean())
        if mlir.is_float(self.type):
            return parse_float(parser, self.type)
        value = parser.parse_integer()
        if mlir.is_integer_or_index(self.type):
            is_index = isinstance(self.type, builtin.IndexType)
            low, high = (-(2**63), 2**63) if is_index else self.type.value_range()
            if not low <= value < high:
                parser.raise_error("integer constant out of range for attribute", start)
        return mlir.integer_attr(self.type, value)

    def print(self, printer: Printer, value: Attribute) -> None:
        if once := getattr(printer, "print_once", None):
            once(self, value, self._print)
        else:
            self._print(printer, value)

    def _print(self, printer: Printer, value: Attribute) -> None:
        if isinstance(value, TypedAttribute) and value.get_type() == self.type:
            value.print_without_type(printer)
        else:
            printer.print_attribute(value)


@dataclass(frozen=True)
class Stripped(Codec):
    """A dialect's type or attribute without its name: `<1>` for `!llvm.ptr<1>`."""

    symbol: str
    # The tokens that its body may start with; any, if there are none.
    openers: tuple[str, ...] = ("<",)

    def starts(self, parser: AttrParser) -> bool:
        token = peek(parser)
        if token.startswith(self.symbol[0]):
            return (
                token in (self.symbol, self.symbol.partition(".")[0])
                or "." not in token
            )
        if self.openers or token[:1].isalnum():
            return token in self.openers or not self.openers
        start = parser.pos
        found = self._attempt(parser)
        rewind(parser, start)
        return bool(found)

    def parse_item(self, parser: AttrParser) -> list[Any]:
        token = peek(parser)
        if token.startswith(self.symbol[0]) or token in self.openers:
            return super().parse_item(parser)
        return self._attempt(parser)

    def _attempt(self, parser: AttrParser) -> list[Any]:
        """Only the body's own parser knows all that it may start with."""
        start, token = parser.pos, peek(parser)
        is_text = "<text>" in getattr(self.loaded(parser), "fields", ("<text>",))
        if (
            token[:1] in ")]}>,:=%"
            or is_text
            and (self.openers or not token[0].isalnum())
        ):
            return []
        try:
            found = self.parse(parser)
        except ParseError as problem:
            if is_text or problem.span.start > start:
                raise
            rewind(parser, start)
            return []
        return [found] if parser.pos > start else []

    def loaded(self, parser: AttrParser) -> Any:
        """Its class in the parser's context, if any."""
        if self.symbol[0] == "!":
            return parser.ctx.get_optional_type(self.symbol[1:])
        return parser.ctx.get_optional_attr(self.symbol[1:])

    def parse(self, parser: AttrParser, until: str = "") -> Attribute:
        """`until` ends a body that only C++ can read, if brackets do not enclose it."""
        if peek(parser).startswith(self.symbol[0]):
            return parser.parse_attribute()
        if once := getattr(parser, "parse_body_once", None):
            return cast(Attribute, once(self.symbol, self._parse_body, until))
        return self._parse_body(parser, until)

    def _parse_body(self, parser: AttrParser, until: str) -> Attribute:
        sigil, name, cls = self.symbol[0], self.symbol[1:], self.loaded(parser)
        is_text = cls is not None and issubclass(cls, builtin.UnregisteredAttr)
        if cls is None or is_text and peek(parser) != "<":
            parser.raise_error(
                f"cannot read '{self.symbol}' unless its dialect is loaded"
            )
        if is_text:
            made = cls(name, sigil == "!", False, angle_bracketed(parser))
        elif "<text>" in getattr(cls, "fields", ()) and peek(parser) != "<":
            made = cls(as_body(parser, raw_text(parser, until)))
        elif issubclass(cls, Definition):
            made = cls.from_values(cls.parse_body(parser))
        elif issubclass(cls, Data):
            made = cls.new(cls.parse_parameter(parser))
        else:
            made = cls.new(cls.parse_parameters(parser))
        if self.symbol == "!llvm.ptr":
            # xDSL tells `<0>` from no address space, and MLIR does not.
            made = make(self.symbol, mlir.parameter(made, "addressSpace"))
        return cast(Attribute, made)

    def print(self, printer: Printer, value: Attribute) -> None:
        if once := getattr(printer, "print_once", None):
            once(self.symbol, value, self._print_body)
        else:
            self._print_body(printer, value)

    def _print_body(self, printer: Printer, value: Attribute) -> None:
        if symbol_of(value) != self.symbol or mlir.implements(value, "AlwaysQualified"):
            printer.print_attribute(value)
        elif isinstance(value, Definition) and "<text>" in value.values:
            # Only brackets are sure to show where such a body ends.
            if value.body_text.startswith("<") and value.body_text.endswith(">"):
                value.print_body(printer)
            elif value.body_text:
                printer.print_string(self.symbol.replace(".", "<", 1))
                value.print_body(printer)
                printer.print_string(">")
            else:
                printer.print_attribute(value)
        elif (
            isinstance(value, Definition)
            and value.body_text
            and not (value.self_type_parameter and value.self_type)
        ):
            # A body that starts with the sigil would be read as the whole value.
            if value.body_text.lstrip().startswith(self.symbol[0]):
                printer.print_attribute(value)
            else:
                value.print_body(printer)
        elif isinstance(value, builtin.UnregisteredAttr):
            if value.value.data and not value.is_opaque.data:
                printer.print_string(f"<{value.value.data}>")
            else:
                printer.print_attribute(value)
        elif isinstance(value, Data):
            value.print_parameter(printer)
        elif isinstance(value, ParametrizedAttribute) and _host_has_body(value):
            value.print_parameters(printer)
        else:
            printer.print_attribute(value)


def _host_has_body(value: ParametrizedAttribute) -> bool:
    return not isinstance(value, Definition) and not all(
        isinstance(parameter, builtin.NoneAttr) for parameter in value.parameters
    )


@dataclass(frozen=True)
class ByHooks(Codec):
    """A parameter that a pair of directive hooks reads and prints."""

    hooks: Callable[[Any, str], Callable[..., Any]]
    name: str

    def starts(self, parser: AttrParser) -> bool:
        start = parser.pos
        try:
            self.parse(parser)
        except ParseError as problem:
            return bool(problem.span.start > start)
        finally:
            is_consumed = parser.pos > start
            rewind(parser, start)
        return bool(is_consumed)

    def parse(self, parser: AttrParser) -> Any:
        return self.hooks("directive_parser", self.name)(parser)

    def print(self, printer: Printer, value: Any) -> None:
        self.hooks("directive_printer", self.name)(printer, None, value)
