"""The syntax and the checks of the affine ops that access memory."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.ir.affine import AffineMap
from xdsl.parser import UnresolvedOperand

from tdgen.hooks import Hooks
from tdgen.runtime import affine_syntax, lists, mlir
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter
from tdgen.support.affine.operands import Inputs, input_count, verify_inputs

hooks = Hooks()

_LOADS = ("affine.load", "affine.vector_load")
_STORES = ("affine.store", "affine.vector_store")
_DMA_MAPS = {
    "affine.dma_start": ("src_map", "dst_map", "tag_map"),
    "affine.dma_wait": ("tag_map",),
}


class Place(NamedTuple):
    """`%memref[%i + 1]`."""

    memref: SSAValue
    map: AffineMap
    inputs: Sequence[SSAValue]


def place_of(op: Any) -> Place:
    return Place(op.field("memref"), op.field("map").data, op.field("indices"))


def _print_place(p: OpPrinter, place: Place) -> None:
    p.printer.print_ssa_value(place.memref)
    with p.printer.in_square_brackets():
        affine_syntax.print_map_of_values(p.printer, place.map, place.inputs)


def _parse_place(p: OpParser[Any]) -> None:
    p.operand("memref")
    map, inputs = affine_syntax.parse_map_of_values(p.parser)
    p.set("map", builtin.AffineMapAttr(map))
    lists.set_operands(p, "indices", inputs, mlir.INDEX)


def _parse_memref_type(p: OpParser[Any]) -> Any:
    p.attr_dict()
    p.literal(":")
    start, type_ = p.parser.pos, p.parser.parse_type()
    if not isinstance(type_, builtin.MemRefType):
        p.parser.raise_error("invalid kind of type specified", start)
    p.set_type("memref", type_)
    return type_


@hooks.parser(*_LOADS, *_STORES)
def parse_access(p: OpParser[Any]) -> None:
    is_store = p.cls.name in _STORES
    if is_store:
        p.operand("value")
        p.literal(",")
    _parse_place(p)
    type_ = _parse_memref_type(p).element_type
    if "vector" in p.cls.name:
        p.literal(",")
        type_ = p.parser.parse_type()
    p.set_type("value" if is_store else "result", type_)


@hooks.printer(*_LOADS, *_STORES)
def print_access(p: OpPrinter) -> None:
    p.text(" ")
    if p.op.name in _STORES:
        p.operand("value")
        p.text(", ")
    _print_place(p, place_of(p.op))
    p.attr_dict("map")
    p.text(" : ")
    p.type("memref")
    if "vector" in p.op.name:
        p.text(", ")
        p.printer.print_attribute(_moved_type(p.op))


def _moved_type(op: Op) -> Attribute:
    return (op.results or op.operands)[0].type


@hooks.verifier(*_LOADS, *_STORES)
def verify_access(op: Op) -> None:
    memref, map, inputs = place_of(op)
    element, moved = mlir.element_type(memref.type), _moved_type(op)
    if op.name == "affine.load" and moved != element:
        raise op.op_error("result type must match element type of memref")
    if op.name == "affine.store" and moved != element:
        raise op.op_error(
            "value to store must have the same type as memref element type"
        )
    if len(map.results) != mlir.rank(memref.type):
        raise op.op_error("affine map num results must equal memref rank")
    if input_count(map) != len(inputs):
        raise op.op_error("expects as many subscripts as affine map inputs")
    verify_inputs(op, inputs, map.num_dims)
    if "vector" in op.name and mlir.element_type(moved) != element:
        raise op.op_error("requires memref and vector types of the same elemental type")


def _parse_choice(p: OpParser[Any], no: str, yes: str, what: str) -> bool:
    word = p.parser.parse_identifier()
    if word not in (no, yes):
        p.fail(f"{what} has to be {' or '.join(map(repr, sorted((no, yes))))}")
    return word == yes


@hooks.parser("affine.prefetch")
def parse_prefetch(p: OpParser[Any]) -> None:
    _parse_place(p)
    p.literal(",")
    p.set("isWrite", _parse_choice(p, "read", "write", "rw specifier"))
    p.literal(",", "locality", "<")
    p.set("localityHint", p.parser.parse_integer(allow_boolean=False))
    p.literal(">", ",")
    p.set("isDataCache", _parse_choice(p, "instr", "data", "cache type"))
    _parse_memref_type(p)


@hooks.printer("affine.prefetch")
def print_prefetch(p: OpPrinter) -> None:
    names = ("isWrite", "localityHint", "isDataCache")
    writes, locality, is_data = (p.value(name).value.data for name in names)
    p.text(" ")
    _print_place(p, place_of(p.op))
    p.text(f", {'write' if writes else 'read'}, locality<{locality}>")
    p.text(", data" if is_data else ", instr")
    p.attr_dict("map", *names)
    p.text(" : ")
    p.type("memref")


@hooks.verifier("affine.prefetch")
def verify_prefetch(op: Op) -> None:
    memref, map, inputs = place_of(op)
    if len(map.results) != mlir.rank(memref.type):
        raise op.op_error(
            "affine.prefetch affine map num results must equal memref rank"
        )
    if input_count(map) != len(inputs):
        raise op.op_error("too few operands")
    if not all(Inputs(op).is_dim(value) for value in inputs):
        raise op.op_error("index must be a valid dimension or symbol identifier")


def dma_parts(op: Any) -> tuple[list[Place], Sequence[SSAValue]]:
    """The places that a DMA op names, and the counts that follow them."""
    places, rest = [], tuple(op.operands)
    for name in _DMA_MAPS[op.name]:
        map = op.attributes.get(name)
        if not isinstance(map, builtin.AffineMapAttr):
            raise op.op_error(f"requires the affine map '{name}'")
        end = 1 + input_count(map.data)
        if len(rest) <= end:
            raise op.op_error("incorrect number of operands")
        places.append(Place(rest[0], map.data, rest[1:end]))
        rest = rest[end:]
    return places, rest


@hooks.parser(*_DMA_MAPS)
def parse_dma(p: OpParser[Any]) -> None:
    groups: list[list[UnresolvedOperand]] = []
    for name in _DMA_MAPS[p.cls.name]:
        memref = p.parser.parse_unresolved_operand()
        map, inputs = affine_syntax.parse_map_of_values(p.parser)
        p.attributes[name] = builtin.AffineMapAttr(map)
        groups.append([memref, *inputs])
        p.literal(",")
    counts = [p.parser.parse_unresolved_operand()]
    if p.accepts(","):
        counts += lists.parse_operands(p.parser)
    if p.cls.name == "affine.dma_start" and len(counts) not in (1, 3):
        p.fail("expected two stride related operands")
    p.literal(":")
    memrefs = lists.parse_types(p.parser)
    if len(memrefs) != len(groups):
        p.fail("expected three types" if len(groups) == 3 else "expected one type")
    types: list[Attribute] = []
    for group, type_ in zip(groups, memrefs, strict=True):
        types += [type_, *[mlir.INDEX] * (len(group) - 1)]
    operands = [operand for group in (*groups, counts) for operand in group]
    lists.set_operands(p, "operands", operands, [*types, *[mlir.INDEX] * len(counts)])


@hooks.printer(*_DMA_MAPS)
def print_dma(p: OpPrinter) -> None:
    if p.op.attributes.keys() - _DMA_MAPS[p.op.name]:
        p.generic()
        return
    places, counts = dma_parts(p.op)
    p.text(" ")
    for place in places:
        _print_place(p, place)
        p.text(", ")
    lists.print_operands(p.printer, counts)
    p.text(" : ")
    lists.print_types(p.printer, [place.memref.type for place in places])


@hooks.verifier(*_DMA_MAPS)
def verify_dma(op: Op) -> None:
    places, counts = dma_parts(op)
    roles = (("source", "src "), ("destination", "dst "), ("tag", "tag "))
    if op.name == "affine.dma_wait":
        roles = (("tag", ""),)  # type: ignore[assignment]
    for place, (noun, _) in zip(places, roles, strict=True):
        if not isinstance(place.memref.type, builtin.MemRefType):
            raise op.op_error(f"expected DMA {noun} to be of memref type")
    if len(counts) not in ((1, 3) if len(places) == 3 else (1,)):
        raise op.op_error("incorrect number of operands")
    inputs, mnemonic = Inputs(op), op.name.partition(".")[2]
    for place, (_, which) in zip(places, roles, strict=True):
        for value in place.inputs:
            if value.type != mlir.INDEX:
                raise op.op_error(f"{which}index to {mnemonic} must have 'index' type")
            if not inputs.is_dim(value):
                raise op.op_error(
                    f"{which}index must be a valid dimension or symbol identifier"
                )
