"""The syntax of `vector` ops that no format describes, transfers aside."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Block

from tdgen.hooks import Hooks
from tdgen.runtime import lists
from tdgen.support.vector.dims import dims, vector_of

hooks = Hooks()

_CONTRACTION = ("indexing_maps", "iterator_types", "kind")
ITERATORS = ("parallel", "reduction")


@hooks.result_names("vector.vscale")
def name_vscale(op: Any) -> list[str]:
    return ["vscale"]


@hooks.parser("vector.contract")
def parse_contract(p: Any) -> None:
    # The dictionary may be an alias.
    traits = p.parser.parse_attribute()
    if not isinstance(traits, builtin.DictionaryAttr):
        p.fail("invalid kind of attribute specified")
    p.bind(traits.data, "attr-dict")
    for name in ("lhs", "rhs", "acc"):
        p.literal(*"," * (name != "lhs"))
        p.operand(name)
    p.attr_dict()
    p.literal(":")
    p.type("lhs")
    p.literal(",")
    p.type("rhs")
    # MLIR takes further types here, and ignores them.
    while p.accepts(","):
        p.parser.parse_type()
    p.literal("into")
    p.set_type("acc", result := p.parser.parse_type())
    p.bind([result], "type(*result)")
    if not isinstance(words := p.value("iterator_types"), builtin.ArrayAttr):
        p.fail('expected "iterator_types" array attribute')
    p.set("iterator_types", builtin.ArrayAttr(_iterator(p, word) for word in words))


def _iterator(p: Any, word: Any) -> Any:
    text = word.data if isinstance(word, builtin.StringAttr) else str(word)
    if text not in ITERATORS:
        p.fail(f"unexpected iterator_type ({text})")
    return p.parser.ctx.get_attr("vector.iterator_type")(ITERATORS.index(text))


@hooks.printer("vector.contract")
def print_contract(p: Any) -> None:
    traits = {name: p.value(name) for name in _CONTRACTION}
    traits["iterator_types"] = builtin.ArrayAttr(
        builtin.StringAttr(iterator.value.name) for iterator in p.op.iterator_types
    )
    p.text(" ")
    p.printer.print_attribute(builtin.DictionaryAttr(traits))
    p.text(" ")
    p.all("operand")
    p.attr_dict(*_CONTRACTION)
    p.text(" : ")
    p.type("lhs")
    p.text(", ")
    p.type("rhs")
    p.text(" into ")
    p.all_types("result")


@hooks.parser("vector.outerproduct")
def parse_outerproduct(p: Any) -> None:
    p.operand("lhs")
    if not p.accepts(","):
        p.fail("expected at least 2 operands")
    p.operand("rhs")
    if p.accepts(","):
        p.set("acc", p.parser.parse_unresolved_operand())
    p.attr_dict()
    p.literal(":")
    p.type("lhs")
    p.literal(",")
    p.type("rhs")
    lhs, rhs = p.type_of("lhs"), p.type_of("rhs")
    if not dims(lhs):
        p.fail("expected vector type for operand #1")
    result = vector_of(dims(lhs)[:1] + dims(rhs)[:1], lhs.element_type)
    p.set_type("acc", result)
    p.bind([result], "type(*result)")


@hooks.printer("vector.outerproduct")
def print_outerproduct(p: Any) -> None:
    op = p.op
    if dims(op.results[0].type) != dims(op.lhs.type) + dims(op.rhs.type):
        p.generic()
        return
    p.text(" ")
    p.all("operand")
    if op.acc is None:
        p.attr_dict()
    else:
        p.text(" ")
        p.printer.print_attr_dict(dict(sorted((op.attributes | op.properties).items())))
    p.text(" : ")
    p.type("lhs")
    p.text(", ")
    p.type("rhs")


@hooks.parser("vector.mask")
def parse_mask(p: Any) -> None:
    parser = p.parser
    p.operand("mask")
    if has_passthru := p.accepts(","):
        p.set("passthru", parser.parse_unresolved_operand())
    p.set("maskRegion", region := parser.parse_region())
    if not region.blocks:
        region.add_block(Block())
    last = (block := region.blocks[0]).last_op
    if last is None or last.name != "vector.yield":
        is_alone = last is not None and last is block.first_op
        yielded = last.results if is_alone else ()
        block.add_op(parser.ctx.get_op("vector.yield").create(operands=yielded))
    p.attr_dict()
    p.literal(":")
    p.type("mask")
    p.set_type("results", results := lists.parse_arrow_types(parser))
    if has_passthru and not results:
        p.fail("expects a result if passthru operand is provided")
    p.set_type("passthru", results[:1])


@hooks.printer("vector.mask")
def print_mask(p: Any) -> None:
    op, printer = p.op, p.printer
    inner = op.mask_region.block.first_op
    p.text(" ")
    p.all("operand")
    p.text(" { ")
    if getattr(inner, "has_syntax", False):
        p.text(inner.name)
        inner.print(printer)
    else:
        p.text(f'"{inner.name}"')
        printer.print_op_with_default_format(inner)
    p.text(" }")
    p.attr_dict()
    p.text(" : ")
    p.type("mask")
    lists.print_arrow_types(printer, op.result_types)
