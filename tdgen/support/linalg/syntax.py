"""The text of the loop nests, and of `linalg.yield`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Region

from tdgen.hooks import Hooks
from tdgen.runtime import functions, lists, mlir
from tdgen.runtime.errors import op_name
from tdgen.runtime.xdsl_private import no_implicit_builder
from tdgen.support.linalg import bodies, structure
from tdgen.support.linalg.structure import CACHED_MAPS, NESTS

hooks = Hooks()

_SEGMENTS = "operandSegmentSizes"
# What `linalg.generic` has in its first dictionary.
_GENERIC_FIELDS = ("doc", "indexing_maps", "iterator_types", "library_call")
_LIST_FIELDS = {
    "linalg.broadcast": "dimensions",
    "linalg.reduce": "dimensions",
    "linalg.transpose": "permutation",
}


@hooks.parser("linalg.yield")
def parse_yield(p: Any) -> None:
    values = lists.parse_operands(p.parser)
    p.attr_dict()
    if values:
        p.literal(":")
        lists.set_operands(p, "values", values, lists.parse_types(p.parser))


@hooks.printer("linalg.yield")
def print_yield(p: Any) -> None:
    if p.has("values"):
        p.text(" ")
        p.operand("values")
    p.attr_dict()
    if p.has("values"):
        p.text(" : ")
        p.type("values")


# ---- What all loop nests share


def _parse_operands(p: Any) -> list[Attribute]:
    """`<{...}> {...} ins(...) outs(...)`, each optional. Gives all the types."""
    p.prop_dict()
    p.attr_dict()
    every: list[Attribute] = []
    for keyword, member in zip(("ins", "outs"), p.layout.operands.members, strict=True):
        values, types = [], []
        if p.accepts(keyword):
            p.literal("(")
            values = lists.parse_operands(p.parser)
            p.literal(":")
            types = lists.parse_types(p.parser)
            p.literal(")")
        if member.arity != "single":
            lists.set_operands(p, member.name, values, types)
        elif len(values) == len(types) == 1:
            p.set(member.name, values[0])
            p.set_type(member.name, types[0])
        else:
            _refuse(p, f"expects one operand and its type in '{keyword}'")
        every += types
    return every


def _print_operands(p: Any) -> None:
    groups = structure.inputs_of(p.op), structure.outputs_of(p.op)
    for keyword, values in zip(("ins", "outs"), groups, strict=True):
        if values:
            p.text(f" {keyword}(")
            lists.print_operands(p.printer, values)
            p.text(" : ")
            lists.print_types(p.printer, (value.type for value in values))
            p.text(")")


def _print_entries(p: Any, op: Any, *elided: str, prefix: str = " ") -> None:
    """Unlike `attr-dict`, this shows a property that was set to its default."""
    entries = sorted((op.properties | op.attributes).items())
    if shown := {name: value for name, value in entries if name not in elided}:
        p.text(prefix)
        p.printer.print_attr_dict(shown)


def _refuse(p: Any, message: str) -> None:
    p.parser.raise_error(f"'{p.cls.name}' op {message}", p._start)


def _imply_body(p: Any, types: Sequence[Attribute]) -> None:
    try:
        body = bodies.implied(p.cls.name, p.properties, types)
    except bodies.NoBody as problem:
        _refuse(p, str(problem))
    p.set(p.layout.regions.members[0].name, body.make(p.parser.ctx.get_op))


# ---- Named ops


@hooks.parser(NESTS)
def parse_named(p: Any) -> None:
    if "kind" in p.layout.inherent:
        p.literal("kind", "=")
        kind = p.parser.parse_attribute()
        if kind.name != "linalg.elementwise_kind":
            p.fail("expected ElementwiseKind attribute")
        p.set("kind", kind)
    takes_maps = "indexing_maps" in p.layout.inherent
    if takes_maps and p.accepts("indexing_maps"):
        p.literal("=")
        p.set("indexing_maps", p.parser.parse_attribute())
    types = _parse_operands(p)
    p.attr_dict()
    p.set("result_tensors", lists.parse_arrow_types(p.parser))
    if takes_maps and "indexing_maps" not in p.properties:
        if (maps := structure.default_maps(p.cls.name, types)) is None:
            p.fail("expected 'indexing_maps' attribute")
        p.set("indexing_maps", maps)
    _imply_body(p, types)


@hooks.printer(NESTS)
def print_named(p: Any) -> None:
    op, elided = p.op, [_SEGMENTS, CACHED_MAPS]
    if not bodies.is_implied(op):
        p.generic()
        return
    if "kind" in op.layout.inherent:
        p.text(" kind=")
        p.printer.print_attribute(op.kind)
        elided.append("kind")
    if (maps := op.properties.get("indexing_maps")) is not None:
        elided.append("indexing_maps")
        if maps != structure.default_maps(op.name, op.operand_types):
            p.text(" indexing_maps = ")
            p.printer.print_attribute(maps)
    _print_entries(p, op, *elided)
    _print_operands(p)
    lists.print_arrow_types(p.printer, op.result_types)


# ---- linalg.generic


@hooks.parser("linalg.generic")
def parse_generic(p: Any) -> None:
    entries = p.parser.parse_attribute()
    if not isinstance(entries, builtin.DictionaryAttr):
        p.fail("invalid kind of attribute specified")
    kinds = entries.data.get("iterator_types")
    if not isinstance(kinds, builtin.ArrayAttr):
        p.fail('expected "iterator_types" array attribute')
    kinds = builtin.ArrayAttr(_iterator_type(p, kind) for kind in kinds)
    p.bind({**entries.data, "iterator_types": kinds}, "attr-dict")
    _parse_operands(p)
    if p.accepts("attrs"):
        p.literal("=")
        p.attr_dict()
    p.region("region")
    p.set("result_tensors", lists.parse_arrow_types(p.parser))


def _iterator_type(p: Any, written: Attribute) -> Attribute:
    cls = p.parser.ctx.get_attr("linalg.iterator_type")
    if not isinstance(written, builtin.StringAttr):
        return written
    if written.data not in ("parallel", "reduction"):
        p.fail(f"unexpected iterator_type ({written.data})")
    return cls(written.data)  # type: ignore[no-any-return]


@hooks.printer("linalg.generic")
def print_generic(p: Any) -> None:
    op = p.op
    kinds = [builtin.StringAttr(kind.value.name) for kind in op.iterator_types]
    fields = op.properties | {"iterator_types": builtin.ArrayAttr(kinds)}
    p.text(" ")
    p.printer.print_attr_dict({n: fields[n] for n in _GENERIC_FIELDS if n in fields})
    _print_operands(p)
    _print_entries(p, op, _SEGMENTS, *_GENERIC_FIELDS, prefix=" attrs =  ")
    p.text(" ")
    p.printer.print_region(op.region)
    lists.print_arrow_types(p.printer, op.result_types)


# ---- map, reduce, transpose and broadcast: their tensor outputs give their results


def _parse_destination_style(p: Any) -> list[Attribute]:
    types = _parse_operands(p)
    outputs = p.types[p.layout.operands.members[-1].name]
    tensors = [type_ for type_ in outputs if isinstance(type_, builtin.TensorType)]
    p.set(p.layout.results.members[0].name, tensors)
    if p.cls.name == "linalg.reduce" and len(types) != 2 * len(outputs):
        _refuse(p, "expects as many outputs as inputs")
    if field := _LIST_FIELDS.get(p.cls.name):
        p.literal(field, "=")
        p.attribute(field)
    p.attr_dict()
    return types


def _print_destination_style(p: Any) -> None:
    _print_operands(p)
    if field := _LIST_FIELDS.get(p.op.name, ""):
        p.text(f" {field} = {list(mlir.elements(p.value(field)))} ")
    _print_entries(p, p.op, field)


@hooks.parser("linalg.transpose", "linalg.broadcast")
def parse_move(p: Any) -> None:
    _imply_body(p, _parse_destination_style(p))


@hooks.printer("linalg.transpose", "linalg.broadcast")
def print_move(p: Any) -> None:
    if bodies.is_implied(p.op):
        _print_destination_style(p)
    else:
        p.generic()


def _payload_operands(name: str, block: Block) -> tuple[Any, ...]:
    """What the one op of a short form takes."""
    *inputs, output = block.args
    return (*inputs,) if name == "linalg.map" else (output, *inputs)


@hooks.parser("linalg.map", "linalg.reduce")
def parse_with_payload(p: Any) -> None:
    """The body is `{ arith.addf }` before the operands, or a region after them."""
    parser, payload = p.parser, None
    if p.accepts("{"):
        name, entries = parser.parse_identifier(), parser.parse_optional_attr_dict()
        p.literal("}")
        payload = parser.ctx.get_optional_op(name)
        if payload is None:
            p.fail(f"has the unknown op '{name}' as its body")
    types = _parse_destination_style(p)
    field = p.layout.regions.members[0].name
    if payload is None:
        p.region(field, functions.parse_parameters(parser).named)
        return
    if not types:
        _refuse(p, "expects operands")
    block = Block(arg_types=map(structure.element_of, types))
    with no_implicit_builder():
        inner = payload.create(
            operands=_payload_operands(p.cls.name, block),
            result_types=[block.args[-1].type],
            attributes=entries,
        )
        last = parser.ctx.get_op("linalg.yield").create(operands=inner.results)
    block.add_ops([inner, last])
    p.set(field, Region(block))


def _is_short(op: Any, block: Block) -> bool:
    if len(block.ops) != 2:
        return False
    inner, last = block.ops
    operands = _payload_operands(op.name, block)
    return (
        bool(operands)
        and tuple(inner.operands) == operands
        and len(inner.results) == 1
        and tuple(last.operands) == tuple(inner.results)
        and not (inner.regions or last.attributes)
    )


@hooks.printer("linalg.map", "linalg.reduce")
def print_with_payload(p: Any) -> None:
    region, printer = p.op.regions[0], p.printer
    if is_short := _is_short(p.op, region.block):
        inner = region.block.first_op
        p.text(" { " + op_name(inner))
        flags = inner.properties.get("fastmath")
        is_plain = flags is not None and not getattr(flags, "value", True)
        _print_entries(p, inner, "op_name__", *["fastmath"] * is_plain)
        p.text(" }")
    _print_destination_style(p)
    if not is_short:
        with printer.indented():
            p.text("\n(")
            printer.print_list(region.block.args, printer.print_block_argument)
            p.text(") ")
            printer.print_region(region, print_entry_block_args=False)
