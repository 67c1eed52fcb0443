"""The syntax of `arith.select`, and the names of arith's results."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import OpResult

from tdgen.hooks import Hooks
from tdgen.runtime import lists, mlir
from tdgen.runtime.numbers import constant_integer, signed, width_of
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter

hooks = Hooks()


@hooks.parser("arith.select")
def parse_select(p: OpParser[Any]) -> None:
    p.operand("condition")
    for field in ("true_value", "false_value"):
        p.literal(",")
        p.operand(field)
    p.attr_dict()
    p.literal(":")
    condition, type_ = builtin.i1, p.parser.parse_type()
    if p.accepts(","):
        condition, type_ = type_, p.parser.parse_type()  # type: ignore[assignment]
    p.set_type("condition", condition)
    for field in ("true_value", "false_value", "result"):
        p.set_type(field, type_)


@hooks.printer("arith.select")
def print_select(p: OpPrinter) -> None:
    p.text(" ")
    lists.print_operands(p.printer, p.op.operands)
    p.attr_dict()
    p.text(" : ")
    condition, type_, _ = p.op.operand_types
    shown = (condition, type_) if mlir.is_shaped(condition) else (type_,)
    lists.print_types(p.printer, shown)


@hooks.result_names("arith.constant")
def name_constant(op: Op) -> str:
    value = op.properties["value"]
    if not isinstance(value, builtin.IntegerAttr):
        return "cst"
    type_ = value.type
    if isinstance(type_, builtin.IndexType):
        return f"c{value.value.data}"
    if width_of(type_) == 1:
        return "true" if value.value.data else "false"
    return f"c{signed(value.value.data, width_of(type_))}_{type_}"


@hooks.result_names("arith.muli")
def name_product(op: Op) -> str | None:
    """A multiple of `vector.vscale` is named for its factor."""
    if not isinstance(op.results[0].type, builtin.IndexType):
        return None
    lhs, rhs = op.operands
    for scale, other in ((lhs, rhs), (rhs, lhs)):
        is_scale = isinstance(scale, OpResult) and scale.op.name == "vector.vscale"
        if is_scale and (factor := constant_integer(other)) is not None:
            return f"c{factor}_vscale"
    return None
