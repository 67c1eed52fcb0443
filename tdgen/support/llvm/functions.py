"""`llvm.func`, `llvm.mlir.global`, and the ops that return from or point at them."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.support.llvm import signatures, symbols, types
from tdgen.support.llvm.attributes import keyword
from tdgen.support.llvm.keywords import parse_keywords, print_keywords

hooks = Hooks()

_FUNCTION_KEYWORDS = ("linkage", "visibility_", "unnamed_addr", "CConv")
_SIGNATURE = ("sym_name", "function_type", "arg_attrs", "res_attrs")

# The kind of attribute that each parameter attribute is, and the type that it suits.
_PARAMETER_ATTRIBUTES: dict[str, tuple[str, str]] = {
    f"llvm.{name}": (kind, suits)
    for kind, suits, names in (
        ("unit", "pointer", "noalias readonly readnone writeonly nest nocapture"),
        ("unit", "pointer", "nofree nonnull"),
        ("type", "pointer", "sret byval byref inalloca preallocated elementtype"),
        ("unit", "integer", "signext zeroext"),
        ("integer", "pointer", "align dereferenceable dereferenceable_or_null"),
        ("unit", "", "noundef inreg returned"),
        ("integer", "", "alignstack"),
    )
    for name in names.split()
}
_NOT_ON_RESULTS = {
    f"llvm.{name}"
    for name in (
        *("allocalign", "allocptr", "byval", "byref", "inalloca", "nest", "nocapture"),
        *("nofree", "preallocated", "readnone", "readonly", "returned", "alignstack"),
        *("sret", "writeonly"),
    )
}
_KINDS: dict[str, type] = {
    "unit": builtin.UnitAttr,
    "integer": builtin.IntegerAttr,
    "type": rt.TypeAttribute,
}


@hooks.parser("llvm.func")
def parse_function(p: rt.OpParser[Any]) -> None:
    parse_keywords(p, *_FUNCTION_KEYWORDS)
    p.properties["sym_name"] = p.parser.parse_symbol_name()
    inputs = signatures.parse_parameters(p.parser, may_vary=True)
    outputs = signatures.parse_results(p)
    if len(outputs.types) > 1:
        p.fail(
            "failed to construct function type: expected zero or one function result"
        )
    for noun, listed in (("arguments", inputs), ("results", outputs)):
        if not all(map(rt.llvm_types.is_compatible, listed.types)):
            p.fail(
                "failed to construct function type: "
                f"expected LLVM type for function {noun}"
            )
    result = outputs.types[0] if outputs.types else rt.make("!llvm.void")
    p.set(
        "function_type", rt.make("!llvm.func", result, inputs.types, inputs.is_variadic)
    )
    inputs.store(p, "arg_attrs")
    outputs.store(p, "res_attrs")
    p.attr_dict(keyword=True)
    signatures.parse_body(p, inputs.named)


@hooks.printer("llvm.func")
def print_function(p: rt.OpPrinter) -> None:
    print_keywords(p, *_FUNCTION_KEYWORDS)
    p.text(" ")
    p.printer.print_symbol_name(symbols.symbol_name(p.op))
    signature, body = p.value("function_type"), p.value("body")
    arguments = body.first_block.args if body.blocks else ()
    signatures.print_parameters(
        p, signature.inputs.data, "arg_attrs", arguments, signature.is_variadic
    )
    if results := types.result_types(signature):
        signatures.print_results(p, results)
    p.attr_dict(*_FUNCTION_KEYWORDS, *_SIGNATURE, keyword=True)
    if body.blocks:
        p.text(" ")
        p.printer.print_region(body, False, False)


@hooks.verifier("FunctionOpInterface")
def verify_signature(op: rt.Op) -> None:
    signature = op.field("function_type")
    inputs, outputs = signature.inputs.data, types.result_types(signature)
    signatures.verify_function(op, inputs, outputs)
    for name, listed in (("arg_attrs", inputs), ("res_attrs", outputs)):
        for type_, entry in zip(
            listed, signatures.dictionaries(op, name), strict=False
        ):
            for key, value in entry.items():
                if name == "res_attrs" and key in _NOT_ON_RESULTS:
                    raise op.op_error(f"'{key}' is not a valid result attribute")
                _verify_parameter_attribute(op, type_, key, value)


def _verify_parameter_attribute(op: rt.Op, type_: Any, key: str, value: Any) -> None:
    if key not in _PARAMETER_ATTRIBUTES:
        return
    kind, suits = _PARAMETER_ATTRIBUTES[key]
    if not isinstance(value, _KINDS[kind]):
        article = "an" if kind == "integer" else "a"
        raise op.op_error(f"'{key}' should be {article} {kind} attribute")
    if suits and not (types.is_pointer if suits == "pointer" else mlir.is_integer)(
        type_
    ):
        raise op.op_error(f"'{key}' attribute attached to non-{suits} LLVM type")


@hooks.verifier("llvm.func")
def verify_function(op: rt.Op) -> None:
    linkage = keyword(op.field("linkage"), "external")
    if linkage == "common":
        raise op.op_error("functions cannot have 'common' linkage")
    if not op.field("body").blocks:
        if linkage not in ("external", "extern_weak"):
            raise op.op_error(
                "external functions must have 'external' or 'extern_weak' linkage"
            )
        return
    if {"no_inline", "always_inline"} <= op.properties.keys():
        raise op.op_error("no_inline and always_inline attributes are incompatible")
    if "optimize_none" in op.properties and "no_inline" not in op.properties:
        raise op.op_error("with optimize_none must also be no_inline")


@hooks.verifier("llvm.return")
def verify_return(op: rt.Op) -> None:
    parent: Any = op.parent_op()
    if not mlir.is_a(parent, "llvm.func"):
        return
    wanted = types.result_types(parent.properties["function_type"])
    if len(wanted) != len(op.operands):
        raise op.op_error("expected 1 operand" if wanted else "expected no operands")
    if wanted != tuple(op.operand_types):
        raise op.op_error("mismatching result types")


@hooks.parser("llvm.mlir.global")
def parse_global(p: rt.OpParser[Any]) -> None:
    parse_keywords(p, "linkage", "visibility_")
    p.set("thread_local_", p.accepts("thread_local"))
    parse_keywords(p, "unnamed_addr")
    p.set("constant", p.accepts("constant"))
    p.properties["sym_name"] = p.parser.parse_symbol_name()
    p.literal("(")
    if not p.follows(")"):
        p.properties["value"] = p.parser.parse_attribute()
    p.literal(")")
    p.attr_dict()
    if p.accepts(":"):
        p.set("global_type", p.parser.parse_type())
        p.set("initializer", p.parser.parse_optional_region())
    elif (text := string_bytes(p.value("value"))) is not None:
        p.set("global_type", rt.make("!llvm.array", builtin.i8, len(text)))
    else:
        p.fail("type can only be omitted for string globals")


def string_bytes(attribute: object) -> bytes | None:
    """xDSL holds a string that is not UTF-8 in a class of its own."""
    if isinstance(attribute, builtin.StringAttr):
        return attribute.data.encode(errors="surrogateescape")
    return attribute.data if isinstance(attribute, builtin.BytesAttr) else None


@hooks.printer("llvm.mlir.global")
def print_global(p: rt.OpPrinter) -> None:
    p.text(" " + keyword(p.value("linkage")))
    print_keywords(p, "visibility_")
    p.text(" thread_local" * p.has("thread_local_"))
    print_keywords(p, "unnamed_addr")
    p.text(" constant" * p.has("constant") + " ")
    p.printer.print_symbol_name(symbols.symbol_name(p.op))
    with p.printer.in_parens():
        if p.has("value"):
            p.printer.print_attribute(p.value("value"))
    shown = p.attr_dict_entries(
        *("linkage", "visibility_", "thread_local_", "unnamed_addr", "constant"),
        *("sym_name", "value", "global_type"),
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
    if not rt.llvm_types.is_compatible_outer(type_) or mlir.is_a(
        type_, "!llvm.void", "!llvm.token", "!llvm.metadata", "!llvm.label"
    ):
        raise op.op_error("expects type to be a valid element type for an LLVM global")
    text = string_bytes(value)
    if text is not None and type_ != rt.make("!llvm.array", builtin.i8, len(text)):
        raise op.op_error(
            "requires an i8 array type of the length equal to that of the string attribute"
        )
    linkage = keyword(op.field("linkage"))
    if linkage == "common" and value is not None and not _is_zero(value):
        raise op.op_error("expected zero value for 'common' linkage")
    if linkage == "appending" and not mlir.is_a(type_, "!llvm.array"):
        raise op.op_error("expected array type for 'appending' linkage")
    alignment = op.field("alignment")
    if alignment is not None and not mlir.is_power_of_two(mlir.value_of(alignment)):
        raise op.op_error("alignment attribute is not a power of 2")
    if block := op.field("initializer").first_block:
        returned = tuple(block.last_op.operand_types)
        if not returned:
            raise op.op_error("initializer region cannot return void")
        if returned[0] != type_:
            raise op.op_error(
                f"initializer region type '{returned[0]}' does not match "
                f"global type '{type_}'"
            )
        if value is not None:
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


@hooks.verifier("llvm.mlir.addressof")
def verify_address(op: rt.Op) -> None:
    if (table := symbols.enclosing_table(op)) is None:
        return
    target: Any = symbols.look_up(table, op.field("global_name").root_reference.data)
    if not mlir.is_a(
        target, "llvm.mlir.global", "llvm.func", "llvm.mlir.alias", "llvm.mlir.ifunc"
    ):
        raise op.op_error(
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' "
            "or 'llvm.func' or 'llvm.mlir.ifunc'"
        )
    space = mlir.value_of(target.properties.get("addr_space"))
    if space is not None and space != types.address_space(op.results[0].type):
        raise op.op_error(
            "pointer address space must match address space of the referenced "
            "global or alias"
        )
