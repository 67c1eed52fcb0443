"""The syntax of `memref` ops that no format describes, and the names of results."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.parser import Parser

from tdgen.asm.attribute_parser import AttributeParser
from tdgen.asm.attribute_printer import attribute_text
from tdgen.hooks import Hooks
from tdgen.runtime import lists, mlir
from tdgen.runtime.affine_syntax import map_text
from tdgen.runtime.ops.shaped import quoted
from tdgen.support.memref.access import dma_places

hooks = Hooks()

_NAMED_AFTER_THE_OP = (
    "alloc alloca assume_alignment cast collapse_shape dim expand_shape "
    "reinterpret_cast reshape subview transpose view"
)
_RESULT_NAMES = {
    **{f"memref.{name}": name for name in _NAMED_AFTER_THE_OP.split()},
    "memref.assume_alignment": "assume_align",
    "memref.extract_aligned_pointer_as_index": "intptr",
    "memref.memory_space_cast": "memspacecast",
}


@hooks.result_names(*_RESULT_NAMES)
def name_result(op: Any) -> list[str]:
    return [_RESULT_NAMES[op.name]]


@hooks.result_names("memref.extract_strided_metadata")
def name_metadata(op: Any) -> list[str | None]:
    rest = [None] * (len(op.sizes) - 1)
    lists = ["sizes", *rest, "strides", *rest] if op.sizes else []
    return ["base_buffer", "offset", *lists]


@hooks.directive_parser("GlobalMemrefOpTypeAndInitialValue")
def parse_global(parser: Parser) -> tuple[Attribute, Attribute | None]:
    start, type_ = parser.pos, parser.parse_type()
    if not (isinstance(type_, builtin.MemRefType) and type_.has_static_shape()):
        parser.raise_error(
            "custom op 'memref.global' type should be static shaped memref, "
            f"but got {quoted(type_)}",
            start,
        )
    if not parser.parse_optional_punctuation("="):
        return type_, None
    if parser.parse_optional_keyword("uninitialized"):
        return type_, builtin.UnitAttr()
    return type_, parse_elements(parser, _tensor_like(type_))


def parse_elements(parser: Any, type_: Any) -> Any:
    """An elements attribute whose type is not written."""
    if isinstance(parser, AttributeParser):
        return parser.parse_elements(type_)
    parser.parse_keyword("dense")
    return parser.parse_dense_int_or_fp_elements_attr(type_)


@hooks.directive_printer("GlobalMemrefOpTypeAndInitialValue")
def print_global(printer: Any, _op: Any, type_: Any, value: Any) -> None:
    printer.print_attribute(type_)
    if isinstance(value, builtin.UnitAttr):
        printer.print_string(" = uninitialized")
    elif value is not None:
        suffix = " : " + attribute_text(value.type)
        printer.print_string(" = " + attribute_text(value).removesuffix(suffix))


def _tensor_like(memref: Any) -> Any:
    return mlir.tensor_type(memref.get_shape(), memref.element_type)


@hooks.parser("memref.alloca_scope")
def parse_alloca_scope(p: Any) -> None:
    p.set_type("results", lists.parse_arrow_types(p.parser))
    p.region("bodyRegion")
    p.ensure_terminators("memref.alloca_scope.return")
    p.attr_dict()


@hooks.printer("memref.alloca_scope")
def print_alloca_scope(p: Any) -> None:
    p.text(" ")
    lists.print_arrow_types(p.printer, p.op.result_types, always_bracket=True)
    p.text(" ")
    p.region("bodyRegion", implicit_terminator=True)
    p.attr_dict()


def _parse_place(p: Any) -> None:
    p.operand("memref")
    p.literal("[")
    p.operand("indices")
    p.literal("]")
    p.set_type("indices", mlir.INDEX)


def _print_place(p: Any) -> None:
    p.text(" ")
    p.operand("memref")
    p.text("[")
    p.operand("indices")
    p.text("]")


@hooks.parser("memref.generic_atomic_rmw")
def parse_generic_atomic_rmw(p: Any) -> None:
    _parse_place(p)
    p.literal(":")
    p.type("memref")
    if not isinstance(memref := p.type_of("memref"), builtin.MemRefType):
        p.fail("invalid kind of type specified")
    p.set_type("result", memref.element_type)
    p.region("atomic_body")
    p.attr_dict()


@hooks.printer("memref.generic_atomic_rmw")
def print_generic_atomic_rmw(p: Any) -> None:
    _print_place(p)
    p.text(" : ")
    p.type("memref")
    p.text(" ")
    p.region("atomic_body")
    p.attr_dict()


@hooks.parser("memref.prefetch")
def parse_prefetch(p: Any) -> None:
    _parse_place(p)
    p.literal(",")
    if (access := p.parser.parse_identifier()) not in ("read", "write"):
        p.fail("rw specifier has to be 'read' or 'write'")
    p.literal(",", "locality", "<")
    p.attribute("localityHint")
    p.literal(">", ",")
    if (cache := p.parser.parse_identifier()) not in ("data", "instr"):
        p.fail("cache type has to be 'data' or 'instr'")
    p.set("isWrite", access == "write")
    p.set("isDataCache", cache == "data")
    p.attr_dict()
    p.literal(":")
    p.type("memref")


@hooks.printer("memref.prefetch")
def print_prefetch(p: Any) -> None:
    if p.op.attributes:
        # mlir-opt prints them here, but cannot read them back.
        p.generic()
        return
    _print_place(p)
    access = "write" if p.value("isWrite").value.data else "read"
    cache = "data" if p.value("isDataCache").value.data else "instr"
    p.text(f", {access}, locality<{p.value('localityHint').value.data}>, {cache} : ")
    p.type("memref")


@hooks.parser("memref.dma_start")
def parse_dma_start(p: Any) -> None:
    """`%from[...], %to[...], %count, %tag[...]`, and perhaps a stride and a run length."""
    parser, memrefs = p.parser, []
    operands: list[Any] = []
    for is_place in (True, True, False, True):
        p.literal(*"," * bool(operands))
        operands.append(parser.parse_unresolved_operand())
        if is_place:
            memrefs.append(len(operands) - 1)
            operands += lists.parse_operands(parser, "[]")
    required = len(operands)
    while p.accepts(","):
        operands.append(parser.parse_unresolved_operand())
    if len(operands) - required not in (0, 2):
        p.fail("expected two stride related operands")
    p.attr_dict()
    p.literal(":")
    types = lists.parse_types(parser)
    if len(types) != 3:
        p.fail("fewer/more types expected")
    written = dict(zip(memrefs, types, strict=True))
    p.set("operands", operands)
    p.set_type("operands", [written.get(i, mlir.INDEX) for i in range(len(operands))])


@hooks.printer("memref.dma_start")
def print_dma_start(p: Any) -> None:
    if p.op.attributes:
        # mlir-opt prints them here, but cannot read them back.
        p.generic()
        return
    printer, places, operands = p.printer, dma_places(p.op), list(p.op.operands)
    separator = " "
    while operands:
        p.text(separator)
        position, separator = len(p.op.operands) - len(operands), ", "
        printer.print_ssa_value(value := operands.pop(0))
        if position in places:
            indices = [operands.pop(0) for _ in range(mlir.rank(value.type))]
            lists.print_operands(printer, indices, "[]")
    p.text(" : ")
    types = (p.op.operands[position].type for position in places)
    printer.print_list(types, printer.print_attribute)


@hooks.parser("memref.transpose")
def parse_transpose(p: Any) -> None:
    p.operand("in")
    p.set("permutation", builtin.AffineMapAttr(p.parser.parse_affine_map()))
    p.attr_dict()
    p.literal(":")
    p.type("in")
    p.literal("to")
    p.all_types("result")


@hooks.printer("memref.transpose")
def print_transpose(p: Any) -> None:
    p.text(" ")
    p.operand("in")
    p.text(" " + map_text(p.op.permutation.data))
    p.attr_dict("permutation")
    p.text(" : ")
    p.type("in")
    p.text(" to ")
    p.all_types("result")
