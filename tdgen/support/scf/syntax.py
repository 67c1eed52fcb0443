"""The syntax of scf's conditionals and sequential loops."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.hooks import Hooks
from tdgen.runtime import lists, mlir
from tdgen.runtime.bodies import parse_body, print_body, typed_arguments
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter

hooks = Hooks()


@hooks.parser("scf.execute_region")
def parse_execute_region(p: OpParser[Any]) -> None:
    results = p.layout.groups["result"].members[0].name
    p.set(results, lists.parse_arrow_types(p.parser))
    p.set("no_inline", p.accepts("no_inline"))
    parse_body(p, "region")
    p.attr_dict()


@hooks.printer("scf.execute_region")
def print_execute_region(p: OpPrinter) -> None:
    lists.print_arrow_types(p.printer, p.op.result_types)
    p.text(" no_inline" * p.has("no_inline"))
    print_body(p.printer, p.op.regions[0])
    p.attr_dict("no_inline")


def parse_branches(p: OpParser[Any], terminator: str) -> None:
    """`-> (i32) { ... } else { ... }`, as in `scf.if` and `affine.if`."""
    p.set("results", lists.parse_arrow_types(p.parser))
    parse_body(p, "thenRegion", terminator=terminator)
    if p.accepts("else"):
        parse_body(p, "elseRegion", terminator=terminator)
    p.attr_dict()


def print_branches(p: OpPrinter) -> None:
    then, otherwise = p.op.regions
    print_body(p.printer, then, bool(p.op.results))
    if otherwise.first_block is not None:
        p.text(" else")
        print_body(p.printer, otherwise, bool(p.op.results))


@hooks.parser("scf.if")
def parse_if(p: OpParser[Any]) -> None:
    p.operand("condition")
    p.set_type("condition", builtin.i1)
    parse_branches(p, "scf.yield")


@hooks.printer("scf.if")
def print_if(p: OpPrinter) -> None:
    p.text(" ")
    p.operand("condition")
    lists.print_arrow_types(p.printer, p.op.result_types, always_bracket=True)
    print_branches(p)
    p.attr_dict()


@hooks.directive_parser("SwitchCases")
def parse_cases(parser: Parser) -> tuple[list[int], list[Region]]:
    numbers, regions = [], []
    while parser.parse_optional_keyword("case"):
        start = parser.pos
        numbers.append(parser.parse_integer(allow_boolean=False))
        if not -(2**63) <= numbers[-1] < 2**63:
            parser.raise_error("integer value too large", start)
        regions.append(parser.parse_region())
    return numbers, regions


@hooks.directive_printer("SwitchCases")
def print_cases(printer: Printer, op: Op, cases: Any, regions: Any) -> None:
    for number, region in zip(mlir.elements(cases), regions, strict=True):
        printer.print_string(f"\ncase {number}")
        print_body(printer, region)


def parse_carried(p: OpParser[Any], field: str) -> list[Parser.Argument]:
    """`iter_args(%a = %x) -> (i32)` or nothing, for the operands `field`."""
    if not p.accepts("iter_args"):
        return []
    names, inits = lists.parse_assignments(p.parser)
    if not p.follows("->"):
        p.parser.raise_error("expected '->'")
    types = lists.parse_arrow_types(p.parser)
    arguments = typed_arguments(p, names, types)
    lists.set_operands(p, field, inits, types)
    p.set("results", types)
    return arguments


def print_carried(p: OpPrinter, field: str) -> None:
    if inits := p.value(field):
        p.text(" iter_args")
        lists.print_assignments(p.printer, p.op.regions[0].block.args[1:], inits)
        lists.print_arrow_types(p.printer, p.op.result_types, always_bracket=True)


_BOUNDS = (("=", "lowerBound"), ("to", "upperBound"), ("step", "step"))


@hooks.parser("scf.for")
def parse_for(p: OpParser[Any]) -> None:
    p.set("unsignedCmp", p.accepts("unsigned"))
    counter = lists.parse_argument_name(p.parser)
    for word, field in _BOUNDS:
        p.literal(word)
        p.operand(field)
    carried = parse_carried(p, "initArgs")
    type_ = p.parser.parse_type() if p.accepts(":") else mlir.INDEX
    for _, field in _BOUNDS:
        p.set_type(field, type_)
    parse_body(p, "region", [counter.resolve(type_), *carried], "scf.yield")
    p.attr_dict()


@hooks.printer("scf.for")
def print_for(p: OpPrinter) -> None:
    body = p.op.regions[0]
    counter = body.block.args[0]
    p.text(" unsigned " if p.has("unsignedCmp") else " ")
    p.printer.print_ssa_value(counter)
    for word, field in _BOUNDS:
        p.text(f" {word} ")
        p.operand(field)
    print_carried(p, "initArgs")
    if not isinstance(counter.type, builtin.IndexType):
        p.text("  : ")
        p.printer.print_attribute(counter.type)
    print_body(p.printer, body, bool(p.op.results))
    p.attr_dict("unsignedCmp")


@hooks.parser("scf.while")
def parse_while(p: OpParser[Any]) -> None:
    names, inits = lists.parse_assignments(p.parser) if p.follows("(") else ([], [])
    p.literal(":")
    function = p.parser.parse_function_type()
    types = function.inputs.data
    mismatch = "expected as many input types as operands"
    mismatch += f" (expected {len(inits)} got {len(types)})"
    arguments = typed_arguments(p, names, types, mismatch)
    lists.set_operands(p, "inits", inits, types)
    p.set("results", function.outputs.data)
    parse_body(p, "before", arguments)
    p.literal("do")
    parse_body(p, "after")
    p.attr_dict(keyword=True)


@hooks.printer("scf.while")
def print_while(p: OpPrinter) -> None:
    op, (before, after) = p.op, p.op.regions
    if op.operands:
        p.text(" ")
        lists.print_assignments(p.printer, before.block.args, op.operands)
    p.text(" : ")
    p.printer.print_function_type(op.operand_types, op.result_types)
    print_body(p.printer, before)
    p.text(" do ")
    p.printer.print_region(after, print_empty_block=False)
    p.attr_dict(keyword=True)
