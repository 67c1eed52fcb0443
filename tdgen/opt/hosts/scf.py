"""The `scf` dialect."""

from contextlib import nullcontext

from xdsl.dialects import scf
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import SingleBlockImplicitTerminator, ensure_terminator

from tdgen.opt.hosts import Repair


def _parse_switch(parser: Parser) -> scf.IndexSwitchOp:
    """mlir-opt leaves out an empty `scf.yield`, and xDSL does not put it back."""
    op = scf.IndexSwitchOp.parse(parser)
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
    scf.IndexSwitchOp: Repair(_parse_switch),
    scf.ExecuteRegionOp: Repair(print=_print_execute_region),
}
