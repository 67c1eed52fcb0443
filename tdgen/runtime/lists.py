"""The lists of values and types that hand-written op syntax is made of."""

from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.dialects.builtin import FunctionType
from xdsl.ir import Attribute, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.xdsl_private import peek

_DELIMITERS = {"()": Parser.Delimiter.PAREN, "[]": Parser.Delimiter.SQUARE}


def parse_operands(parser: Parser, brackets: str = "") -> list[UnresolvedOperand]:
    """`%a, %b`, perhaps none, between `brackets`: "()", "[]" or nothing."""
    if not brackets and not peek(parser).startswith("%"):
        return []
    delimiter = _DELIMITERS[brackets] if brackets else Parser.Delimiter.NONE
    return parser.parse_comma_separated_list(delimiter, parser.parse_unresolved_operand)


def print_operands(
    printer: Printer, values: Iterable[SSAValue], brackets: str = ""
) -> None:
    printer.print_string(brackets[:1])
    printer.print_list(values, printer.print_ssa_value)
    printer.print_string(brackets[1:])


def set_operands(
    p: OpParser[Any],
    name: str,
    operands: Sequence[UnresolvedOperand],
    types: Attribute | Sequence[Attribute],
) -> None:
    """Fill a variadic operand. `types` has a type for each, or is the type of all."""
    if isinstance(types, Attribute):
        types = [types] * len(operands)
    if len(operands) != len(types):
        p.fail(
            "number of operands and types do not match: "
            f"got {len(operands)} operands and {len(types)} types"
        )
    p.set(name, operands)
    p.set_type(name, types)


def parse_types(parser: Parser) -> list[Attribute]:
    """`i32, f32`: at least one."""
    return parser.parse_comma_separated_list(Parser.Delimiter.NONE, parser.parse_type)


def print_types(
    printer: Printer, types: Iterable[Attribute], brackets: str = ""
) -> None:
    printer.print_string(brackets[:1])
    printer.print_list(types, printer.print_attribute)
    printer.print_string(brackets[1:])


def parse_arrow_types(parser: Parser) -> list[Attribute]:
    """Nothing, `-> i32` or `-> (i32, f32)`."""
    if parser.parse_optional_punctuation("->") is None:
        return []
    if peek(parser) != "(":
        return [parser.parse_type()]
    return parser.parse_comma_separated_list(Parser.Delimiter.PAREN, parser.parse_type)


def print_arrow_types(
    printer: Printer, types: Sequence[Attribute], always_bracket: bool = False
) -> None:
    """What `parse_arrow_types` reads, after a space."""
    if types:
        is_bare = len(types) == 1 and not isinstance(types[0], FunctionType)
        printer.print_string(" -> ")
        print_types(printer, types, "" if is_bare and not always_bracket else "()")


def parse_argument_name(parser: Parser) -> Parser.UnresolvedArgument:
    """`%i`, to be given to a region as `name.resolve(type)`."""
    name = parser.parse_optional_argument(expect_type=False)
    return name or parser.raise_error("expected SSA operand")


def parse_argument_names(parser: Parser) -> list[Parser.UnresolvedArgument]:
    """`(%i, %j)`."""
    return parser.parse_comma_separated_list(
        Parser.Delimiter.PAREN, lambda: parse_argument_name(parser)
    )


def parse_assignments(
    parser: Parser,
) -> tuple[list[Parser.UnresolvedArgument], list[UnresolvedOperand]]:
    """`(%a = %x, %b = %y)`: the names of a region's arguments, and their operands."""
    names, operands = [], []

    def parse_one() -> None:
        names.append(parse_argument_name(parser))
        parser.parse_punctuation("=")
        operands.append(parser.parse_unresolved_operand())

    parser.parse_comma_separated_list(Parser.Delimiter.PAREN, parse_one)
    return names, operands


def print_assignments(
    printer: Printer, arguments: Iterable[SSAValue], values: Iterable[SSAValue]
) -> None:
    def print_one(pair: tuple[SSAValue, SSAValue]) -> None:
        printer.print_ssa_value(pair[0])
        printer.print_string(" = ")
        printer.print_ssa_value(pair[1])

    with printer.in_parens():
        printer.print_list(zip(arguments, values, strict=True), print_one)
