"""Reading and printing an op once: one that differs only in its operands is copied."""

import re
from collections.abc import Callable, Hashable
from typing import NamedTuple

from xdsl.dialects.builtin import UNKNOWN_LOC
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.utils.exceptions import ParseError
from xdsl.utils.mlir_lexer import MLIRTokenKind

from tdgen.asm.lexer import SUFFIX_NAME, Lexer, Token
from tdgen.asm.token_parser import TokenParser

# Up to a location, which differs from op to op.
_LINE = re.compile(r"(?:[^\n ]++| (?!loc\()){1,200}+")
_USE = re.compile(f"%({SUFFIX_NAME})", re.ASCII)
_PRINTED_USE = re.compile(rf"(%{SUFFIX_NAME}(?:#\d+)?)", re.ASCII)
_PREFIXED = (MLIRTokenKind.PERCENT_IDENT, MLIRTokenKind.STRING_LIT)


class _Recipe(NamedTuple):
    kind: type[Operation]
    operand_order: list[int]
    operand_types: list[Attribute]
    result_types: list[Attribute]
    properties: dict[str, Attribute]
    attributes: dict[str, Attribute]


class Repeats:
    """An op's parser sees its text, its operands' types and the token after it."""

    def __init__(self, parser: TokenParser) -> None:
        self._parser = parser
        self._ahead = Lexer(parser.scanner.input, 0, parser.scanner.end)
        self._recipes: dict[Hashable, _Recipe] = {}

    def read(self, scope: str, parse: Callable[[Token], Operation]) -> Operation:
        """The op whose name is the current token; `scope` is the default dialect."""
        parser, ahead = self._parser, self._ahead
        name = parser.token
        line = _LINE.match(ahead.text, name.start, ahead.end)
        if line is None or line[0].endswith("{"):
            return parse(name)
        parts = _USE.split(line[0])
        uses = parts[1::2]
        defined = [parser.ssa_values.get(use, ()) for use in uses]
        values = [group[0] for group in defined if len(group) == 1]
        if len(values) != len(uses):
            return parse(name)
        ahead.pos = line.end()
        try:
            following = ahead.lex()
        except ParseError:
            return parse(name)
        key = (scope, _sort_of(following), *parts[::2], *map(uses.index, uses))
        recipe = self._recipes.get(key)
        if recipe and recipe.operand_types == [value.type for value in values]:
            parser.scanner.pos, parser.state.current_token = ahead.pos, following
            return recipe.kind.create(
                operands=[values[index] for index in recipe.operand_order],
                result_types=recipe.result_types,
                properties=recipe.properties,
                attributes=recipe.attributes,
                location=UNKNOWN_LOC,
            )
        op = parse(name)
        if parser.pos == following.start and _is_plain(op, values):
            self._recipes[key] = _Recipe(
                type(op),
                [values.index(operand) for operand in op.operands],
                [value.type for value in values],
                [result.type for result in op.results],
                dict(op.properties),
                dict(op.attributes),
            )
        return op


def contents(op: Operation) -> tuple[Hashable, ...]:
    """All that an op's text depends on but its operands' names, by identity."""
    return (
        type(op),
        *op.properties,
        *map(id, op.properties.values()),
        *op.attributes,
        *map(id, op.attributes.values()),
        len(op.properties),
        len(op.results),
        *[id(value.type) for value in (*op.results, *op.operands)],
    )


def layout_of(text: str, operands: list[str]) -> str | None:
    """`text` as a format string over the operands' names, if that is all it names."""
    parts = _PRINTED_USE.split(text.replace("{", "{{").replace("}", "}}"))
    if sorted(parts[1::2]) != sorted(operands) or "\n" in text:
        return None
    parts[1::2] = (f"{{{operands.index(name)}}}" for name in parts[1::2])
    return "".join(parts)


def _sort_of(token: Token) -> str:
    """All starts of another op look alike to the op before."""
    if token.kind in _PREFIXED:
        return token.text[0]
    is_op_name = token.kind is MLIRTokenKind.BARE_IDENT and "." in token.text
    return "." if is_op_name else token.text


def _is_plain(op: Operation, values: list[SSAValue]) -> bool:
    """Whether each `%name` on the line is one operand, and the op holds nothing else."""
    operands = list(op.operands)
    return (
        len(operands) == len(values)
        and set(operands) == set(values)
        and not (op.regions or op.successors)
    )
