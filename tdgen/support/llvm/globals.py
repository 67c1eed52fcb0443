"""Globals, aliases, and the other ops that stand in a module."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.traits import IsolatedFromAbove, is_side_effect_free

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import keyword, string_bytes
from tdgen.runtime.symbol_tables import SymbolTables, is_symbol_table
from tdgen.runtime.text.tokens import peek
from tdgen.support.llvm.keywords import parse_keywords, print_keywords

hooks = Hooks()

_KEYWORDS = ("linkage", "visibility_", "thread_local_", "unnamed_addr")
_IFUNC_LINKAGES = (
    "private",
    "internal",
    "linkonce",
    "weak",
    "linkonce_odr",
    "weak_odr",
)
_LINKAGES = (
    *_IFUNC_LINKAGES,
    *("external", "available_externally", "appending", "extern_weak", "common"),
)


def parse_comdat(p: rt.OpParser[Any]) -> None:
    if p.accepts("comdat"):
        with p.parser.in_parens():
            p.attribute("comdat")


def print_comdat(p: rt.OpPrinter) -> None:
    if p.has("comdat"):
        p.text(" comdat(")
        p.attribute("comdat")
        p.text(")")


def verify_comdat(op: rt.Op) -> None:
    if (name := op.field("comdat")) is None or op.parent is None:
        return
    if not mlir.is_a(SymbolTables().lookup(op, name), "llvm.comdat_selector"):
        raise PlainError(op, "expected comdat symbol")


@hooks.region_verifier("llvm.comdat")
def verify_selectors(op: rt.Op) -> None:
    for inner in op.field("body").block.ops:
        if inner.name != "llvm.comdat_selector":
            raise PlainError(
                inner, "only comdat selector symbols can appear in a comdat region"
            )


def _parse_keywords(p: rt.OpParser[Any]) -> None:
    parse_keywords(p, "linkage", "visibility_")
    p.set("thread_local_", p.accepts("thread_local"))
    parse_keywords(p, "unnamed_addr")


def _print_keywords(p: rt.OpPrinter) -> None:
    p.text(" " + keyword(p.value("linkage")))
    print_keywords(p, "visibility_")
    p.text(" thread_local" * p.has("thread_local_"))
    print_keywords(p, "unnamed_addr")


def _verify_at_module_level(op: rt.Op) -> None:
    parent = op.parent_op()
    if parent and not (is_symbol_table(parent) and parent.has_trait(IsolatedFromAbove)):
        raise op.op_error("must appear at the module level")


def _verify_storable(op: rt.Op, type_: Any, noun: str) -> None:
    if not types.is_compatible_outer(type_) or mlir.is_a(
        type_, "!llvm.void", "!llvm.token", "!llvm.metadata", "!llvm.label"
    ):
        raise op.op_error(f"expects type to be a valid element type for an LLVM {noun}")


def _verify_pure(block: rt.Block, message: str) -> None:
    for inner in block.ops:
        if not is_side_effect_free(inner):
            raise PlainError(inner, message)


@hooks.parser("llvm.mlir.global")
def parse_global(p: rt.OpParser[Any]) -> None:
    _parse_keywords(p)
    p.set("constant", p.accepts("constant"))
    p.properties["sym_name"] = p.parser.parse_symbol_name()
    p.literal("(")
    if not p.follows(")"):
        p.properties["value"] = p.parser.parse_attribute()
    p.literal(")")
    parse_comdat(p)
    p.attr_dict()
    if p.accepts(":"):
        p.set("global_type", p.parser.parse_type())
        p.set("initializer", p.parser.parse_optional_region())
    elif (text := string_bytes(p.value("value"))) is not None:
        p.set("global_type", rt.make("!llvm.array", builtin.i8, len(text)))
    else:
        p.fail("type can only be omitted for string globals")


@hooks.printer("llvm.mlir.global")
def print_global(p: rt.OpPrinter) -> None:
    _print_keywords(p)
    p.text(" constant" * p.has("constant") + " ")
    p.printer.print_symbol_name(p.value("sym_name").data)
    with p.printer.in_parens():
        if p.has("value"):
            p.printer.print_attribute(p.value("value"))
    print_comdat(p)
    shown = p.attr_dict_entries(
        *_KEYWORDS, "constant", "sym_name", "value", "global_type", "comdat"
    )
    shown["addr_space"] = p.value("addr_space")
    p.text(" ")
    p.printer.print_attr_dict(dict(sorted(shown.items())))
    if string_bytes(p.value("value")) is None:
        p.text(" : ")
        p.printer.print_attribute(p.value("global_type"))
        if p.has("initializer"):
            p.text(" ")
            p.printer.print_region(p.value("initializer"), False)


@hooks.verifier("llvm.mlir.global")
def verify_global(op: rt.Op) -> None:
    type_, value = op.field("global_type"), op.field("value")
    _verify_storable(op, type_, "global")
    _verify_at_module_level(op)
    text = string_bytes(value)
    if text is not None and type_ != rt.make("!llvm.array", builtin.i8, len(text)):
        raise op.op_error(
            "requires an i8 array type of the length equal to that of the string attribute"
        )
    if not types.target_allows(type_, "global"):
        raise op.op_error("this target extension type cannot be used in a global")
    if mlir.is_a(type_, "!llvm.target") and value is not None:
        raise op.op_error(
            "global with target extension type can only be initialized with "
            "zero-initializer"
        )
    linkage = keyword(op.field("linkage"))
    if linkage == "common" and value is not None and not _is_zero(value):
        raise op.op_error("expected zero value for 'common' linkage")
    if linkage == "appending" and not mlir.is_a(type_, "!llvm.array"):
        raise op.op_error("expected array type for 'appending' linkage")
    verify_comdat(op)
    alignment = op.field("alignment")
    if alignment is not None and not mlir.is_power_of_two(mlir.value_of(alignment)):
        raise PlainError(op, "alignment attribute is not a power of 2")


@hooks.region_verifier("llvm.mlir.global")
def verify_initializer(op: rt.Op) -> None:
    type_ = op.field("global_type")
    if block := op.field("initializer").first_block:
        returned = tuple(block.last_op.operand_types)
        if not returned:
            raise op.op_error("initializer region cannot return void")
        if returned[0] != type_:
            raise op.op_error(
                f"initializer region type '{returned[0]}' does not match "
                f"global type '{type_}'"
            )
        _verify_pure(block, "ops with side effects not allowed in global initializers")
        if op.field("value") is not None:
            raise op.op_error("cannot have both initializer value and region")


def _is_zero(value: Any) -> bool:
    if isinstance(value, builtin.ArrayAttr):
        return all(map(_is_zero, value.data))
    if isinstance(value, builtin.DenseIntOrFPElementsAttr):
        return not any(value.get_values())
    return (
        isinstance(value, builtin.IntegerAttr | builtin.FloatAttr)
        and not value.value.data
    )


@hooks.parser("llvm.mlir.alias")
def parse_alias(p: rt.OpParser[Any]) -> None:
    _parse_keywords(p)
    p.properties["sym_name"] = p.parser.parse_symbol_name()
    p.attr_dict()
    p.literal(":")
    p.set("alias_type", p.parser.parse_type())
    p.region("initializer")


@hooks.printer("llvm.mlir.alias")
def print_alias(p: rt.OpPrinter) -> None:
    _print_keywords(p)
    p.text(" ")
    p.printer.print_symbol_name(p.value("sym_name").data)
    p.attr_dict(*_KEYWORDS, "sym_name", "alias_type")
    p.text(" : ")
    p.printer.print_attribute(p.value("alias_type"))
    p.text(" ")
    p.printer.print_region(p.value("initializer"), False)


@hooks.verifier("llvm.mlir.alias")
def verify_alias(op: rt.Op) -> None:
    _verify_storable(op, op.field("alias_type"), "global alias")
    linkage = keyword(op.field("linkage"))
    if linkage not in (*_IFUNC_LINKAGES, "external", "available_externally"):
        raise op.op_error(
            f"'{linkage}' linkage not supported in aliases, available options: "
            f"{', '.join(_IFUNC_LINKAGES)}, external or available_externally"
        )


@hooks.region_verifier("llvm.mlir.alias")
def verify_aliased(op: rt.Op) -> None:
    block = op.field("initializer").block
    if not any(map(types.is_pointer, block.last_op.operand_types)):
        raise op.op_error("initializer region must always return a pointer")
    _verify_pure(block, "ops with side effects are not allowed in alias initializers")


@hooks.directive_parser("LLVMLinkage")
def parse_linkage(parser: rt.Parser) -> Any:
    word = peek(parser)
    is_written = word in _LINKAGES and parser.parse_keyword(word)
    return rt.make("#llvm.linkage", word if is_written else "external")


@hooks.directive_printer("LLVMLinkage")
def print_linkage(printer: rt.Printer, _op: object, linkage: rt.Attribute) -> None:
    printer.print_string(keyword(linkage))


@hooks.verifier("llvm.mlir.ifunc")
def verify_ifunc(op: rt.Op) -> None:
    linkage = keyword(op.field("linkage"))
    if linkage not in (*_IFUNC_LINKAGES, "external"):
        raise op.op_error(
            f"'{linkage}' linkage not supported in ifuncs, available options: "
            f"{', '.join(_IFUNC_LINKAGES)}, or external linkage"
        )


@hooks.verifier("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def verify_structors(op: rt.Op) -> None:
    key, data = op.name.rpartition("_")[2], op.field("data")
    if not len(op.field(key)) == len(op.field("priorities")) == len(data):
        raise PlainError(
            op, f"{key}, priorities, and data must have the same number of elements"
        )
    if not all(mlir.is_flat_symbol_ref(d) or mlir.is_a(d, "#llvm.zero") for d in data):
        raise PlainError(op, "data element must be symbol or #llvm.zero")


@hooks.verifier("llvm.linker_options", "llvm.module_flags")
def verify_module_settings(op: rt.Op) -> None:
    _verify_at_module_level(op)
    flags: Any = op.properties.get("flags", ())
    if not all(mlir.is_a(flag, "#llvm.mlir.module_flag") for flag in flags):
        raise op.op_error("expected a module flag attribute")
