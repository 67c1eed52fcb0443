"""What branches pass to their successors, and the cases of `llvm.switch`."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.ir.constants import case_numbers, case_table
from tdgen.runtime import branches, mlir
from tdgen.runtime.llvm.llvm_ops import passed_values
from tdgen.runtime.text.tokens import peek
from tdgen.support.llvm.calls import parse_typed_values, print_typed_values

hooks = Hooks()


@hooks.verifier("BranchOpInterface")
def verify_passed_values(op: rt.Op) -> None:
    runs = passed_values(op)
    if len(runs) != len(op.successors):
        raise op.op_error(
            f"has {len(runs)} operand lists for {len(op.successors)} successors"
        )
    branches.verify_successor_operands(op, runs)


def parse_jump(parser: rt.Parser) -> tuple[Any, list[Any], list[Any]]:
    """`^block` or `^block(%a : i32)`: the block, the values and their types."""
    block = parser.parse_successor()
    return block, *(parse_typed_values(parser) if peek(parser) == "(" else ([], []))


def print_jump(printer: rt.Printer, block: Any, values: Sequence[SSAValue]) -> None:
    printer.print_block_name(block)
    if values:
        print_typed_values(printer, values)


@hooks.directive_parser("IndirectBrOpSucessors")
def parse_targets(parser: rt.Parser, _type: object) -> tuple[Any, ...]:
    jumps = parser.parse_comma_separated_list(
        parser.Delimiter.SQUARE, lambda: parse_jump(parser)
    )
    return tuple(zip(*jumps, strict=True)) or ((), (), ())


@hooks.directive_printer("IndirectBrOpSucessors")
def print_targets(printer: rt.Printer, op: rt.Op, *_fields: object) -> None:
    printer.print_string("[")
    for index, jump in enumerate(zip(op.successors, passed_values(op), strict=True)):
        printer.print_string(",\n" if index else "\n")
        print_jump(printer, *jump)
    printer.print_string("\n]" if op.successors else "]")


@hooks.directive_parser("SwitchOpCases")
def parse_cases(parser: rt.Parser, type_: Any) -> tuple[Any, Any, Any, Any]:
    """`[0: ^zero, 1: ^one(%a : i32)]`."""

    def parse_case() -> tuple[Any, ...]:
        number = parser.parse_integer()
        parser.parse_punctuation(":")
        return number, *parse_jump(parser)

    start = parser.pos
    cases = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, parse_case)
    if not cases:
        return None, (), (), ()
    if not mlir.is_signless_integer(type_):
        parser.raise_error(
            f"expected an integer to switch on, but got '{type_}'", start
        )
    numbers, blocks, values, listed = zip(*cases, strict=True)
    return case_table(type_, numbers), blocks, values, listed


@hooks.directive_printer("SwitchOpCases")
def print_cases(
    printer: rt.Printer, op: rt.Op, _type: Any, table: Any, blocks: Any, *_rest: Any
) -> None:
    cases = zip(case_numbers(table), blocks, op.field("caseOperands"), strict=True)
    printer.print_string("[")
    for index, (number, block, values) in enumerate(cases):
        printer.print_string(f"{',' if index else ''}\n  {number}: ")
        print_jump(printer, block, values)
    printer.print_string("\n]")


@hooks.verifier("llvm.switch")
def verify_switch(op: rt.Op) -> None:
    table = op.field("case_values")
    count = 0 if table is None else mlir.element_count(table.type)
    if count != len(op.field("caseDestinations")):
        raise op.op_error(
            "expects number of case values to match number of case destinations"
        )
    if count and mlir.element_type(table.type) != op.field("value").type:
        raise op.op_error("expects case value type to match condition value type")
