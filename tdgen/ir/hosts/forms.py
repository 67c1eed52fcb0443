"""The custom form shared by simple host ops: operands, clauses, attributes, types."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from xdsl.dialects.builtin import IntegerAttr, IntegerType, UnitAttr
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.asm.attribute_printer import attribute_text
from tdgen.ir import hosts

Types = Sequence[Attribute]


class Clause(Protocol):
    """The syntax of one inherent attribute."""

    @property
    def name(self) -> str: ...
    def parse(self, parser: Parser) -> Attribute | None: ...
    def text(self, value: Any) -> str:
        """Empty when there is nothing to show."""


@dataclass(frozen=True)
class Keyword:
    """A unit attribute, such as `exact`."""

    name: str
    word: str

    def parse(self, parser: Parser) -> Attribute | None:
        return UnitAttr() if parser.parse_optional_keyword(self.word) else None

    def text(self, value: Any) -> str:
        return self.word


@dataclass(frozen=True)
class Flags:
    """Such as `overflow<nsw>`. `default` is what its absence stands for."""

    name: str
    kind: Any
    default: Attribute | None = None

    def parse(self, parser: Parser) -> Attribute | None:
        if not parser.parse_optional_keyword(self.kind.name.partition(".")[2]):
            return self.default
        flags: Attribute = self.kind.new(self.kind.parse_parameter(parser))
        return flags

    def text(self, value: Any) -> str:
        return "" if value == self.default else attribute_text(value).partition(".")[2]


@dataclass(frozen=True)
class Choice:
    """An integer spelled as one of `words`."""

    name: str
    words: Sequence[str]
    width: int

    def parse(self, parser: Parser) -> Attribute | None:
        word = parser.parse_optional_keyword_in(self.words)
        return None if word is None else self.value_of(word)

    def value_of(self, word: str) -> Attribute:
        return IntegerAttr(self.words.index(word), IntegerType(self.width))

    def text(self, value: Any) -> str:
        return self.words[int(value.value.data)]


@dataclass(frozen=True)
class Signature:
    """What follows the colon: one or two types, from which all the others follow."""

    separator: str
    shown: Callable[[Types, Types], Types]
    """The types to print, from those of the operands and results."""
    implied: Callable[[Types], tuple[Types, Types]]
    """The types of the operands and results, from those that were read."""
    lengths: tuple[int, ...] = (1,)


CAST = Signature("to", lambda i, o: (i[0], o[0]), lambda t: (t[:1], t[1:]), (2,))


@dataclass(frozen=True)
class Form:
    """`predicate, %a, %b clauses {attributes} : types`."""

    kind: type[Operation]
    signature: Signature
    clauses: Sequence[Clause] = ()
    predicate: Choice | None = None
    attributes_last: bool = False

    def parse(self, parser: Parser) -> Operation:
        named: dict[str, Attribute] = {}
        if self.predicate:
            start, words = parser.pos, self.predicate.words
            word = parser.parse_identifier_or_str_literal()
            if word not in words:
                parser.raise_error(f"expected one of: {', '.join(words)}", start)
            named[self.predicate.name] = self.predicate.value_of(word)
            parser.parse_punctuation(",")
        uses = parser.parse_list(parser.Delimiter.NONE, parser.parse_unresolved_operand)
        for clause in self.clauses:
            if (value := clause.parse(parser)) is not None:
                named[clause.name] = value
        named |= {} if self.attributes_last else parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        start, separator = parser.pos, self.signature.separator
        types = parser.parse_list(parser.Delimiter.NONE, parser.parse_type, separator)
        if len(types) not in self.signature.lengths:
            parser.raise_error(f"expected {self.signature.lengths[-1]} type(s)", start)
        named |= parser.parse_optional_attr_dict() if self.attributes_last else {}
        inputs, outputs = self.signature.implied(types)
        properties = {
            n: named.pop(n) for n in hosts.properties_of(self.kind) if n in named
        }
        return self.kind.create(
            operands=parser.resolve_operands(uses, inputs, start),
            result_types=outputs,
            properties=properties,
            attributes=named,
        )

    def print(self, op: Operation, printer: Printer) -> None:
        named = op.attributes | op.properties
        printer.print_string(" ")
        if self.predicate:
            printer.print_string(
                self.predicate.text(named.pop(self.predicate.name)) + ", "
            )
        printer.print_list(op.operands, printer.print_operand)
        for clause in self.clauses:
            if clause.name in named and (text := clause.text(named.pop(clause.name))):
                printer.print_string(" " + text)
        printer.print_op_attributes({} if self.attributes_last else named)
        printer.print_string(" : ")
        types = self.signature.shown(op.operand_types, op.result_types)
        separator = self.signature.separator
        spaced = ", " if separator == "," else f" {separator} "
        printer.print_list(types, printer.print_attribute, spaced)
        printer.print_op_attributes(named if self.attributes_last else {})

    def repair(self, verify: Callable[[Any], None] | None = None) -> hosts.Repair:
        known = hosts.properties_of(self.kind)
        extra = tuple(c.name for c in self.clauses if c.name not in known)
        return hosts.Repair(self.parse, self.print, verify, extra_properties=extra)
