"""The syntax and the checks of the affine ops that compute indices."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import lists, mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter
from tdgen.support.affine.operands import (
    Inputs,
    input_count,
    parse_inputs,
    print_inputs,
)

hooks = Hooks()

_EVALUATE = ("affine.apply", "affine.min", "affine.max")


@hooks.parser(*_EVALUATE)
def parse_evaluation(p: OpParser[Any]) -> None:
    start, map = p.parser.pos, p.parser.parse_attribute()
    if not isinstance(map, builtin.AffineMapAttr):
        p.parser.raise_error("invalid kind of attribute specified", start)
    operands, dims = parse_inputs(p)
    p.attr_dict()
    counts = (map.data.num_dims, input_count(map.data))
    if p.cls.name == "affine.apply" and counts != (dims, len(operands)):
        p.fail("dimension or symbol index mismatch")
    p.set("map", map)
    inputs, result = (p.layout.groups[r].members[0].name for r in ("operand", "result"))
    lists.set_operands(p, inputs, operands, mlir.INDEX)
    p.set(result, mlir.INDEX)


@hooks.printer(*_EVALUATE)
def print_evaluation(p: OpPrinter) -> None:
    p.text(" ")
    p.printer.print_attribute(p.value("map"))
    print_inputs(p.printer, p.op.operands, p.value("map").data.num_dims)
    p.attr_dict("map")


def _verify_operand_count(op: Op) -> Any:
    map = op.field("map").data
    if len(op.operands) != input_count(map):
        raise op.op_error(
            "operand count and affine map dimension and symbol count must match"
        )
    return map


@hooks.verifier("affine.apply")
def verify_apply(op: Op) -> None:
    map = _verify_operand_count(op)
    if len(map.results) != 1:
        raise op.op_error("mapping must produce one value")
    inputs = Inputs(op)
    for value in op.operands[map.num_dims :]:
        if not inputs.is_symbol(value) and inputs.is_dim(value):
            raise PlainError(op, "dimensional operand cannot be used as a symbol")


@hooks.verifier("affine.min", "affine.max")
def verify_extreme(op: Op) -> None:
    if not _verify_operand_count(op).results:
        raise op.op_error("affine map expect at least one result")


def _verify_dynamic_basis(op: Op) -> tuple[int, ...]:
    basis = mlir.elements(op.field("static_basis"))
    if basis.count(mlir.DYNAMIC) != len(op.field("dynamic_basis")):
        raise op.op_error(
            "mismatch between dynamic and static basis (kDynamic marker but no "
            "corresponding dynamic basis entry) -- this can only happen due to an "
            "incorrect fold/rewrite"
        )
    return basis


@hooks.verifier("affine.delinearize_index")
def verify_delinearize(op: Op) -> None:
    if len(op.results) - len(op.field("static_basis")) not in (0, 1):
        raise op.op_error(
            "should return an index for each basis element and up to one extra index"
        )
    if any(mlir.DYNAMIC != size <= 0 for size in _verify_dynamic_basis(op)):
        raise op.op_error("no basis element may be statically non-positive")


@hooks.verifier("affine.linearize_index")
def verify_linearize(op: Op) -> None:
    if len(op.field("multi_index")) - len(op.field("static_basis")) not in (0, 1):
        raise op.op_error(
            "should be passed a basis element for each index except possibly the first"
        )
    _verify_dynamic_basis(op)
