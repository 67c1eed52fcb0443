"""The `memref` dialect: custom forms and properties that xDSL lacks."""

from typing import Any

from xdsl.dialects import memref
from xdsl.dialects.builtin import (
    DenseIntOrFPElementsAttr,
    IndexType,
    IntegerAttr,
    MemRefType,
    StringAttr,
    TensorType,
    UnitAttr,
    UnrankedMemRefType,
    i64,
)
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.asm.attribute_printer import attribute_text
from tdgen.ir.hosts import Repair
from tdgen.ir.hosts.builtin import verify_shape, verify_symbol
from tdgen.ir.hosts.forms import CAST, Form, Signature
from tdgen.runtime.errors import OpError

_COPY = Signature("to", lambda inputs, _: inputs, lambda t: (t, ()), (2,))
_QUERY = Signature(",", lambda inputs, _: inputs, lambda t: (t, (IndexType(),)))
_ADDRESS = Signature("->", CAST.shown, CAST.implied, (2,))
_GLOBAL = (
    "sym_visibility",
    "constant",
    "sym_name",
    "type",
    "initial_value",
    "alignment",
)
_Address = memref.ExtractAlignedPointerAsIndexOp


def _verify_rank(op: memref.RankOp) -> None:
    """xDSL refuses an unranked operand, which is the op's purpose."""
    verify_shape(op, 0, ())
    operands = [
        isinstance(t, MemRefType | UnrankedMemRefType) for t in op.operand_types
    ]
    if operands != [True] or op.result_types != (IndexType(),):
        raise OpError(op, "requires one memref operand and one index result")


def _tensor_like(type: MemRefType) -> TensorType:
    return TensorType(type.element_type, type.shape)


def _parse_global(parser: Parser) -> memref.GlobalOp:
    named: dict[str, Attribute] = {}
    if (visibility := parser.parse_optional_str_literal()) is not None:
        named["sym_visibility"] = StringAttr(visibility)
    if parser.parse_optional_keyword("constant"):
        named["constant"] = UnitAttr()
    named["sym_name"] = parser.parse_symbol_name()
    parser.parse_punctuation(":")
    start = parser.pos
    type = named["type"] = parser.parse_type()
    if not (isinstance(type, MemRefType) and type.has_static_shape()):
        parser.raise_error("type should be static shaped memref", start)
    if parser.parse_optional_punctuation("="):
        if parser.parse_keyword_in(("uninitialized", "dense")) == "dense":
            tensor: Any = _tensor_like(type)
            named["initial_value"] = parser.parse_dense_int_or_fp_elements_attr(tensor)
        else:
            named["initial_value"] = UnitAttr()
    named |= parser.parse_optional_attr_dict()
    properties = {name: named.pop(name) for name in _GLOBAL if name in named}
    return memref.GlobalOp.create(properties=properties, attributes=named)


def _print_global(op: memref.GlobalOp, printer: Printer) -> None:
    named = op.attributes | op.properties
    if "sym_visibility" in named:
        printer.print_string(" " + attribute_text(named["sym_visibility"]))
    printer.print_string(" constant " if "constant" in named else " ")
    printer.print_symbol_name(op.sym_name)
    printer.print_string(" : ")
    printer.print_attribute(op.type)
    if isinstance(value := named.get("initial_value"), UnitAttr):
        printer.print_string(" = uninitialized")
    elif value is not None:
        suffix = " : " + attribute_text(_tensor_like(op.type))
        printer.print_string(" = " + attribute_text(value).removesuffix(suffix))
    printer.print_op_attributes(named, reserved_attr_names=_GLOBAL[:-1])


def _is_dense_or_unset(op: memref.GlobalOp) -> bool:
    value = op.properties.get("initial_value")
    return value is None or isinstance(value, UnitAttr | DenseIntOrFPElementsAttr)


def _verify_global(op: memref.GlobalOp) -> None:
    """xDSL requires a visibility and an initial value, and does not check its type."""
    verify_shape(op, 0, _GLOBAL)
    if "sym_name" not in op.properties:
        raise OpError(op, "requires attribute 'sym_name'")
    verify_symbol(op)
    type = op.properties.get("type")
    if not (isinstance(type, MemRefType) and type.has_static_shape()):
        raise OpError(op, "type should be static shaped memref")
    value, tensor = op.properties.get("initial_value", UnitAttr()), _tensor_like(type)
    if not isinstance(value, UnitAttr) and getattr(value, "type", None) != tensor:
        message = f"initial value expected to be of type '{attribute_text(tensor)}'"
        raise OpError(op, message)
    alignment = op.properties.get("alignment", IntegerAttr(1, i64))
    size = alignment.value.data if isinstance(alignment, IntegerAttr) else 0
    if size <= 0 or size & (size - 1) or alignment != IntegerAttr(size, i64):
        raise OpError(op, "alignment must be a 64-bit integer and a power of 2")


REPAIRS = {
    memref.GlobalOp: Repair(
        _parse_global, _print_global, _verify_global, is_printable=_is_dense_or_unset
    ),
    memref.CastOp: Form(memref.CastOp, CAST).repair(),
    memref.MemorySpaceCastOp: Form(memref.MemorySpaceCastOp, CAST).repair(),
    memref.CopyOp: Form(memref.CopyOp, _COPY).repair(),
    memref.RankOp: Form(memref.RankOp, _QUERY).repair(_verify_rank),
    _Address: Form(_Address, _ADDRESS, attributes_last=True).repair(),
    memref.LoadOp: Repair(extra_properties=("alignment",)),
    memref.StoreOp: Repair(extra_properties=("alignment",)),
    # xDSL would print the attributes where mlir-opt does not look for them.
    memref.DimOp: Repair(is_printable=lambda op: not op.attributes),
}
