"""`llvm.invoke` and `llvm.landingpad`."""

from typing import Any

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.support.llvm import calls
from tdgen.support.llvm.branches import parse_jump, print_jump
from tdgen.support.llvm.functions import enclosing_function
from tdgen.support.llvm.keywords import parse_keywords, print_keywords

hooks = Hooks()

_JUMPS = {"to": "normalDest", "unwind": "unwindDest"}


@hooks.parser("llvm.invoke")
def parse_invoke(p: rt.OpParser[Any]) -> None:
    """A call, with `to ^returned unwind ^thrown` after its arguments."""
    parse_keywords(p, "CConv")
    calls.parse_callee(p)
    for word, name in _JUMPS.items():
        p.literal(word)
        p.bind(parse_jump(p.parser), name, f"{name}Operands", f"type({name}Operands)")
    calls.parse_call_types(p)


@hooks.printer("llvm.invoke")
def print_invoke(p: rt.OpPrinter) -> None:
    print_keywords(p, "CConv")
    calls.print_callee(p)
    for word, name in _JUMPS.items():
        p.text(f" {word} ")
        print_jump(p.printer, p.value(name), p.value(f"{name}Operands"))
    calls.print_call_types(p)


@hooks.verifier("llvm.invoke")
def verify_invoke(op: rt.Op) -> None:
    calls.verify_call(op)
    first = op.field("unwindDest").first_op
    if first is None:
        raise PlainError(op, "must have at least one operation in unwind destination")
    if first.name != "llvm.landingpad":
        raise PlainError(
            op,
            "first operation in unwind destination should be a llvm.landingpad operation",
        )


@hooks.parser("llvm.landingpad")
def parse_landing_pad(p: rt.OpParser[Any]) -> None:
    """`cleanup (catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x ptr>) : type`."""
    p.set("cleanup", p.accepts("cleanup"))
    values, listed = [], []
    while p.accepts("("):
        p.literal("filter" if p.follows("filter") else "catch")
        values.append(p.parser.parse_unresolved_operand())
        p.literal(":")
        listed.append(p.parser.parse_type())
        p.literal(")")
    clauses = p.layout.groups["operand"].members[0].name
    p.bind((values, listed), clauses, f"type({clauses})")
    p.attr_dict()
    p.literal(":")
    p.type("res")


@hooks.printer("llvm.landingpad")
def print_landing_pad(p: rt.OpPrinter) -> None:
    p.text(" cleanup " if p.has("cleanup") else " ")
    for value in p.op.operands:
        p.text("(filter " if mlir.is_a(value.type, "!llvm.array") else "(catch ")
        p.printer.print_ssa_value(value)
        p.text(" : ")
        p.printer.print_attribute(value.type)
        p.text(") ")
    p.attr_dict("cleanup")
    p.text(": ")
    p.type("res")


@hooks.verifier("llvm.landingpad")
def verify_landing_pad(op: rt.Op) -> None:
    function = enclosing_function(op)
    if function is not None and "personality" not in function.properties:
        raise PlainError(
            op, "llvm.landingpad needs to be in a function with a personality"
        )
    if not op.operands and "cleanup" not in op.properties:
        raise PlainError(
            op,
            "landingpad instruction expects at least one clause or cleanup attribute",
        )
    for index, value in enumerate(op.operands):
        source: Any = value.owner
        if mlir.is_a(value.type, "!llvm.array"):
            continue
        if mlir.is_a(source, "llvm.bitcast"):
            if not mlir.is_a(source.operands[0].owner, "llvm.mlir.addressof"):
                raise PlainError(op, "constant clauses expected")
        elif not mlir.is_a(source, "llvm.mlir.zero", "llvm.mlir.addressof"):
            raise PlainError(
                op,
                f"clause #{index} is not a known constant - null, addressof, bitcast",
            )
