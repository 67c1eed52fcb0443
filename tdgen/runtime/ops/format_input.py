"""Reading the parts of an op's custom syntax."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any, TypeVar

from xdsl.ir import Attribute, Block, Region
from xdsl.parser import AttrParser, Parser, UnresolvedOperand
from xdsl.traits import IsTerminator

from tdgen.runtime.ops.fields import Slot
from tdgen.runtime.text.tokens import starts_next_op, starts_type
from tdgen.runtime.xdsl_private import peek

_Item = TypeVar("_Item")

# The first character of each kind of member.
OPENERS = {"operand": "%", "region": "{", "successor": "^"}
# As it is printed, so that it is not taken for an optional region before it.
_DICTIONARY = re.compile(r'\{([\w$.]+|"(?:[^"\\]|\\.)*")( = |, |\})')


def starts(parser: AttrParser, opener: str) -> bool:
    if not peek(parser).startswith(opener):
        return False
    if opener == "{":
        return not _DICTIONARY.match(parser.lexer.input.content, parser.pos)
    return opener != "%" or not starts_next_op(parser)


def parse_optional_operand(parser: Parser) -> UnresolvedOperand | None:
    return parser.parse_unresolved_operand() if starts(parser, "%") else None


def parse_list(parser: Parser, opener: str, read: Callable[[], _Item]) -> list[_Item]:
    """A comma-separated list that is there only if `opener` comes next."""
    if not starts(parser, opener):
        return []
    items = [read()]
    while parser.parse_optional_characters(","):
        items.append(read())
    return items


def parse_operands(parser: Parser) -> list[UnresolvedOperand]:
    return parse_list(parser, "%", parser.parse_unresolved_operand)


def parse_regions(parser: Parser) -> list[Region]:
    return parse_list(parser, "{", parser.parse_region)


def parse_successors(parser: Parser) -> list[Block]:
    return parse_list(parser, "^", parser.parse_successor)


def parse_types(parser: Parser) -> list[Attribute]:
    return parse_list(parser, "", parser.parse_type) if starts_type(parser) else []


def parse_optional_type(parser: Parser) -> Attribute | None:
    return parser.parse_type() if starts_type(parser) else None


def parse_runs(
    parser: Parser, read: Callable[[Parser], list[_Item]]
) -> list[list[_Item]]:
    """`(a, b), (), (c)`."""

    def run() -> list[_Item]:
        with parser.in_parens():
            return read(parser)

    return parse_list(parser, "(", run)


def parse_nested_types(parser: Parser) -> list[Attribute]:
    return [type_ for run in parse_runs(parser, parse_types) for type_ in run]


def parse_function_type(parser: Parser) -> tuple[Sequence[Attribute], ...]:
    """The inputs and the outputs."""
    function = parser.parse_function_type()
    return function.inputs.data, function.outputs.data


def more_clauses(
    parser: Parser, seen: set[str], separator: str, *keywords: str
) -> bool:
    """Whether another clause of an `oilist` follows, after reading its separator."""
    is_separated = seen and parser.parse_optional_characters(separator)
    follows = peek(parser) in keywords
    if is_separated and not follows:
        parser.raise_error("expected oilist clause after separator")
    if seen and follows and not is_separated:
        parser.raise_error(f"expected '{separator}' between oilist clauses")
    return follows


def ensure_blocks(regions: Sequence[Region]) -> None:
    for region in regions:
        if region.first_block is None:
            region.add_block(Block())


def ensure_terminators(parser: Parser, regions: Sequence[Region], name: str) -> None:
    """End each region with the implicit terminator `name`, unless it has one."""
    ensure_blocks(regions)
    for region in regions:
        block = region.blocks[-1]
        last = block.last_op
        if not (last and last.has_trait(IsTerminator, value_if_unregistered=False)):
            block.add_op(parser.ctx.get_op(name).create())


def call_directive(
    hook: Callable[..., Any],
    parser: AttrParser,
    given: Sequence[Any],
    returns: Sequence[Slot],
) -> Any:
    """Call a directive's parser, telling it what to return if it asks."""
    if _asks(hook):
        return hook(parser, *given, returns=tuple(returns))
    return hook(parser, *given)


@cache
def _asks(hook: Callable[..., Any]) -> bool:
    parameter = signature(hook).parameters.get("returns")
    return parameter is not None and parameter.kind is parameter.KEYWORD_ONLY
