"""What branches pass to their successors, and the cases of `llvm.switch`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.tokens import peek
from tdgen.support.llvm.calls import parse_typed_values, print_typed_values

hooks = Hooks()

# The operand fields that feed an op's successors, in the successors' order.
_PASSED = {
    "llvm.br": ("destOperands",),
    "llvm.cond_br": ("trueDestOperands", "falseDestOperands"),
    "llvm.switch": ("defaultOperands", "caseOperands"),
    "llvm.invoke": ("normalDestOperands", "unwindDestOperands"),
    "llvm.indirectbr": ("succOperands",),
}


def passed_values(op: rt.Op) -> list[Sequence[SSAValue]]:
    """The values for each successor's arguments."""
    runs: list[Sequence[SSAValue]] = []
    for name in _PASSED[op.name]:
        is_nested = op.layout.members[name].arity == "nested"
        runs += op.field(name) if is_nested else [op.field(name)]
    return runs


@hooks.verifier("BranchOpInterface")
def verify_passed_values(op: rt.Op) -> None:
    runs = passed_values(op)
    if len(runs) != len(op.successors):
        raise op.op_error(
            f"has {len(runs)} operand lists for {len(op.successors)} successors"
        )
    for number, (block, values) in enumerate(zip(op.successors, runs, strict=True)):
        if len(values) != len(block.args):
            raise op.op_error(
                f"branch has {len(values)} operands for successor #{number}, "
                f"but target block has {len(block.args)}"
            )
        for index, (value, argument) in enumerate(zip(values, block.args, strict=True)):
            if value.type != argument.type:
                raise op.op_error(
                    f"type mismatch for bb argument #{index} of successor #{number}"
                )


@hooks.verifier("WeightedBranchOpInterface")
def verify_weights(op: rt.Op) -> None:
    weights = mlir.elements(op.properties.get("branch_weights", ()))
    if weights and len(weights) != len(op.successors):
        raise op.op_error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights)} vs {len(op.successors)}"
        )


@hooks.directive_parser("SwitchOpCases")
def parse_cases(parser: rt.Parser, type_: Any) -> tuple[Any, Any, Any, Any]:
    """`[0: ^zero, 1: ^one(%a : i32)]`."""

    def parse_case() -> tuple[Any, ...]:
        number = parser.parse_integer()
        parser.parse_punctuation(":")
        block = parser.parse_successor()
        passed = parse_typed_values(parser) if peek(parser) == "(" else ([], [])
        return number, block, *passed

    start = parser.pos
    cases = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, parse_case)
    if not cases:
        return None, (), (), ()
    if not mlir.is_signless_integer(type_):
        parser.raise_error(
            f"expected an integer to switch on, but got '{type_}'", start
        )
    numbers, blocks, values, listed = zip(*cases, strict=True)
    wrapped = [number % (1 << type_.bitwidth) for number in numbers]
    table = mlir.dense_elements(mlir.vector_type(len(cases), type_), wrapped)
    return table, blocks, values, listed


@hooks.directive_printer("SwitchOpCases")
def print_cases(
    printer: rt.Printer, op: rt.Op, _type: Any, table: Any, blocks: Any, *_rest: Any
) -> None:
    numbers = () if table is None else mlir.elements(table)
    cases = zip(numbers, blocks, op.field("caseOperands"), strict=True)
    printer.print_string("[")
    for index, (number, block, values) in enumerate(cases):
        printer.print_string(f"{',' if index else ''}\n  {int(number)}: ")
        printer.print_block_name(block)
        if values:
            print_typed_values(printer, values)
    printer.print_string("\n]")


@hooks.verifier("llvm.switch")
def verify_switch(op: rt.Op) -> None:
    table = op.field("case_values")
    count = len(table) if isinstance(table, builtin.DenseIntOrFPElementsAttr) else 0
    if count != len(op.field("caseDestinations")):
        raise op.op_error(
            "expects number of case values to match number of case destinations"
        )
    if count and mlir.element_type(table.type) != op.field("value").type:
        raise op.op_error("expects case value type to match condition value type")
