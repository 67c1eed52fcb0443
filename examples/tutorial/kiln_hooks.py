from typing import Any

from xdsl.dialects.builtin import IntegerAttr
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.hooks import Hooks

hooks = Hooks()


@hooks.verifier("kiln.fire")
def verify_fire(op: Any) -> None:
    if op.celsius.value.data > 1400:
        raise op.op_error("would melt the kiln")


@hooks.directive_parser("Heat")
def parse_heat(parser: Parser) -> int:
    degrees = parser.parse_integer()
    is_celsius = parser.parse_keyword_in(("C", "F")) == "C"
    return degrees if is_celsius else (degrees - 32) * 5 // 9


@hooks.directive_printer("Heat")
def print_heat(printer: Printer, op: Any, celsius: IntegerAttr) -> None:
    printer.print_string(f"{celsius.value.data} C")
