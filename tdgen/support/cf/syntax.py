"""The cases of `cf.switch`, and the checks of the cf dialect."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Block, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.hooks import Hooks
from tdgen.ir.constants import case_numbers, case_table
from tdgen.runtime import branches, lists, mlir
from tdgen.runtime.numbers import width_of
from tdgen.runtime.ops.base import Op

hooks = Hooks()


def passed_values(op: Any) -> list[Sequence[SSAValue]]:
    """What a `cf` terminator passes to each of its successors."""
    if op.name == "cf.br":
        return [op.operands]
    if op.name == "cf.cond_br":
        return [op.field("trueDestOperands"), op.field("falseDestOperands")]
    return [op.field("defaultOperands"), *op.field("caseOperands")]


def case_values(op: Any) -> list[int]:
    """The signed number of each case of a switch."""
    return case_numbers(op.field("case_values"))


@hooks.verifier("BranchOpInterface")
def verify_branch(op: Op) -> None:
    branches.verify_successor_operands(op, passed_values(op))


@hooks.verifier("cf.switch")
def verify_switch(op: Op) -> None:
    values, cases = op.field("case_values"), len(op.successors) - 1
    if values is None and not cases:
        return
    flag = op.operands[0].type
    if values is not None and flag != (element := mlir.element_type(values.type)):
        raise op.op_error(
            f"'flag' type ('{flag}') should match case value type ('{element}')"
        )
    count = 0 if values is None else mlir.element_count(values.type)
    if count != cases:
        raise op.op_error(
            f"number of case values ({count}) should match number of "
            f"case destinations ({cases})"
        )
    if (groups := len(op.field("caseOperands"))) < cases:
        raise op.op_error(f"has operands for {groups} of its {cases} cases")


def _parse_target(parser: Parser) -> tuple[Block, list[Any], list[Attribute]]:
    """`: ^block(%a, %b : i32, f32)`."""
    parser.parse_punctuation(":")
    block, operands, types = parser.parse_successor(), [], []
    if parser.parse_optional_punctuation("("):
        operands = lists.parse_operands(parser)
        parser.parse_punctuation(":")
        types = lists.parse_types(parser)
        parser.parse_punctuation(")")
    return block, operands, types


@hooks.directive_parser("SwitchOpCases")
def parse_cases(parser: Parser, flag: Attribute) -> tuple[Any, ...]:
    parser.parse_keyword("default")
    default = _parse_target(parser)
    numbers, targets = [], []
    while parser.parse_optional_punctuation(","):
        numbers.append(parser.parse_integer())
        targets.append(_parse_target(parser))
    values = case_table(flag, numbers) if mlir.is_integer(flag) else None
    return *default, values, *([target[i] for target in targets] for i in range(3))


def _print_target(printer: Printer, block: Block, values: Sequence[SSAValue]) -> None:
    printer.print_block_name(block)
    if values:
        with printer.in_parens():
            lists.print_operands(printer, values)
            printer.print_string(" : ")
            lists.print_types(printer, mlir.types_of(values))


@hooks.directive_printer("SwitchOpCases")
def print_cases(printer: Printer, op: Op, *fields: object) -> None:
    default, *targets = zip(op.successors, passed_values(op), strict=False)
    printer.print_string("  default: ")
    _print_target(printer, *default)
    # MLIR prints a case without its sign, and cuts one of more than 64 bits.
    limit = 1 << width_of(op.operands[0].type)
    for number, target in zip(case_values(op), targets, strict=True):
        shown = number % limit if limit <= 1 << 64 else number
        printer.print_string(f",\n  {shown}: ")
        _print_target(printer, *target)
    if targets:
        printer.print_string("\n")
