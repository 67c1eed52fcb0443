"""The `scf` dialect."""

from collections.abc import Sequence
from contextlib import nullcontext

from xdsl.dialects import scf
from xdsl.dialects.builtin import IndexType, i1
from xdsl.dialects.utils import parse_assignment
from xdsl.ir import Attribute, Block, Region
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import IsTerminator, SingleBlockImplicitTerminator, ensure_terminator

from tdgen.ir.hosts import Repair


def _parse_switch(parser: Parser) -> scf.IndexSwitchOp:
    """mlir-opt leaves out an empty `scf.yield`, and xDSL does not put it back."""
    op = scf.IndexSwitchOp.parse(parser)
    ensure_terminator(op, SingleBlockImplicitTerminator(scf.YieldOp))
    return op


def _parse_result_types(parser: Parser) -> Sequence[Attribute]:
    """xDSL's parsers insist on parentheses around a single result type."""
    parens = parser.Delimiter.PAREN
    listed = parser.parse_optional_comma_separated_list(parens, parser.parse_type)
    return [parser.parse_type()] if listed is None else listed


def _parse_branch(parser: Parser) -> Region:
    region = parser.parse_region()
    if not region.blocks:
        region.add_block(Block())
    last = region.blocks[-1].last_op
    if last is None or not last.has_trait(IsTerminator, value_if_unregistered=False):
        region.blocks[-1].add_op(scf.YieldOp())
    return region


def _parse_if(parser: Parser) -> scf.IfOp:
    condition = parser.resolve_operand(parser.parse_unresolved_operand(), i1)
    has_results = parser.parse_optional_punctuation("->")
    types = _parse_result_types(parser) if has_results else []
    then = _parse_branch(parser)
    otherwise = _parse_branch(parser) if parser.parse_optional_keyword("else") else None
    return scf.IfOp(
        condition, types, then, otherwise, parser.parse_optional_attr_dict()
    )


def _parse_for(parser: Parser) -> scf.ForOp:
    counter = parser.parse_argument(expect_type=False)
    bounds = []
    for word in ("=", "to", "step"):
        parser.parse_characters(word)
        bounds.append(parser.parse_unresolved_operand())
    start, carried = parser.pos, []
    types: Sequence[Attribute] = []
    if parser.parse_optional_keyword("iter_args"):
        parens = parser.Delimiter.PAREN
        carried = parser.parse_list(parens, lambda: parse_assignment(parser))
        parser.parse_punctuation("->")
        types = _parse_result_types(parser)
    initial = parser.resolve_operands([value for _, value in carried], types, start)
    type = (
        parser.parse_type() if parser.parse_optional_punctuation(":") else IndexType()
    )
    lower, upper, step = (parser.resolve_operand(bound, type) for bound in bounds)
    arguments = [name.resolve(t) for (name, _), t in zip(carried, types, strict=True)]
    body = parser.parse_region([counter.resolve(type), *arguments])
    op = scf.ForOp(lower, upper, step, initial, body)
    op.attributes |= parser.parse_optional_attr_dict()
    ensure_terminator(op, SingleBlockImplicitTerminator(scf.YieldOp))
    return op


def _print_execute_region(op: scf.ExecuteRegionOp, printer: Printer) -> None:
    """Here the terminator is not implicit, yet xDSL would leave it out."""
    if op.results:
        printer.print_string(" -> ")
        with printer.in_parens() if len(op.results) > 1 else nullcontext():
            printer.print_list(op.result_types, printer.print_attribute)
    printer.print_string(" ")
    printer.print_region(op.region)
    printer.print_op_attributes(op.attributes)


REPAIRS = {
    scf.ForOp: Repair(_parse_for),
    scf.IfOp: Repair(_parse_if),
    scf.IndexSwitchOp: Repair(_parse_switch),
    scf.ExecuteRegionOp: Repair(print=_print_execute_region),
}
