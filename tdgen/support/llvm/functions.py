"""`llvm.func`, the attributes of its parameters, and `llvm.return`."""

from itertools import chain
from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.ir.walks import blocks_of
from tdgen.runtime import functions, mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import keyword
from tdgen.runtime.xdsl_private import ops_of
from tdgen.support.llvm.globals import parse_comdat, print_comdat, verify_comdat
from tdgen.support.llvm.keywords import parse_keywords, print_keywords

hooks = Hooks()

_FUNCTION_KEYWORDS = ("linkage", "visibility_", "unnamed_addr", "CConv")
_SIGNATURE = ("sym_name", "function_type", "arg_attrs", "res_attrs")
_CLAUSES = ("vscale_range", "comdat")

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
    inputs = functions.parse_parameters(p.parser, may_vary=True)
    outputs = functions.parse_results(p.parser)
    if len(outputs.types) > 1:
        p.fail(
            "failed to construct function type: expected zero or one function result"
        )
    for noun, listed in (("arguments", inputs), ("results", outputs)):
        if not all(map(types.is_compatible, listed.types)):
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
    if p.accepts("vscale_range"):
        p.literal("(")
        low = builtin.IntegerAttr(p.parser.parse_integer(), 32, truncate_bits=True)
        p.literal(",")
        high = builtin.IntegerAttr(p.parser.parse_integer(), 32, truncate_bits=True)
        p.literal(")")
        p.set("vscale_range", rt.make("#llvm.vscale_range", low, high))
    parse_comdat(p)
    p.attr_dict(keyword=True)
    # Empty braces make a declaration, unlike those of other functions.
    p.set("body", p.parser.parse_optional_region(inputs.named or None))


@hooks.printer("llvm.func")
def print_function(p: rt.OpPrinter) -> None:
    print_keywords(p, *_FUNCTION_KEYWORDS)
    p.text(" ")
    p.printer.print_symbol_name(p.value("sym_name").data)
    signature, body = p.value("function_type"), p.value("body")
    arguments = body.first_block.args if body.first_block else ()
    inputs, outputs = signature.inputs.data, types.result_types(signature)
    functions.print_parameters(
        p.printer, inputs, p.value("arg_attrs"), arguments, signature.is_variadic
    )
    functions.print_results(p.printer, outputs, p.value("res_attrs"))
    if p.has("vscale_range"):
        low, high = map(mlir.value_of, p.value("vscale_range").values.values())
        p.text(f" vscale_range({int(low)}, {int(high)})")
    print_comdat(p)
    p.attr_dict(*_FUNCTION_KEYWORDS, *_SIGNATURE, *_CLAUSES, keyword=True)
    functions.print_body(p)


@hooks.verifier("FunctionOpInterface")
def verify_signature(op: rt.Op) -> None:
    signature = op.field("function_type")
    inputs, outputs = signature.inputs.data, types.result_types(signature)
    functions.verify_signature_attributes(op, len(inputs), len(outputs))
    for role, name in (("argument", "arg_attrs"), ("result", "res_attrs")):
        for index, entry in enumerate(op.field(name) or ()):
            for key, value in entry.data.items():
                verify_function_attribute(op, role, index, key, value)
    functions.verify_entry_block(op, inputs)


@hooks.method("llvm::verifyRegionArgAttribute")
def verify_function_attribute(
    op: Any, role: str, index: int, key: str, value: Any
) -> None:
    if role == "result" and key in _NOT_ON_RESULTS:
        raise PlainError(op, f'"{key}" is not a valid result attribute')
    signature = op.get_attr_or_prop("function_type")
    if role == "argument":
        listed = signature.inputs.data
    elif isinstance(signature, builtin.FunctionType):
        listed = signature.outputs.data
    else:
        listed = types.result_types(signature)
    _verify_parameter_attribute(op, listed[index], key, value)


def _verify_parameter_attribute(op: rt.Op, type_: Any, key: str, value: Any) -> None:
    if key not in _PARAMETER_ATTRIBUTES:
        return
    kind, suits = _PARAMETER_ATTRIBUTES[key]
    if not isinstance(value, _KINDS[kind]):
        article = "an" if kind == "integer" else "a"
        raise PlainError(op, f'"{key}" should be {article} {kind} attribute')
    # A function of another dialect may have types that are yet to be converted.
    suits *= types.is_compatible(type_)
    if suits and not (types.is_pointer if suits == "pointer" else mlir.is_integer)(
        type_
    ):
        raise PlainError(op, f'"{key}" attribute attached to non-{suits} LLVM type')


@hooks.verifier("llvm.func")
def verify_function(op: rt.Op) -> None:
    linkage = keyword(op.field("linkage"), "external")
    if linkage == "common":
        raise op.op_error("functions cannot have 'common' linkage")
    verify_comdat(op)
    if op.field("body").first_block is None:
        if linkage not in ("external", "extern_weak"):
            raise op.op_error(
                "external functions must have 'external' or 'extern_weak' linkage"
            )
        return
    if {"no_inline", "always_inline"} <= op.properties.keys():
        raise PlainError(op, "no_inline and always_inline attributes are incompatible")
    if "optimize_none" in op.properties and "no_inline" not in op.properties:
        raise op.op_error("with optimize_none must also be no_inline")


@hooks.region_verifier("llvm.func")
def verify_body(op: rt.Op) -> None:
    blocks = blocks_of(op.field("body"))
    for index, type_ in enumerate(op.field("function_type").inputs.data):
        if blocks and not types.is_compatible(type_):
            raise op.op_error(f"entry block argument #{index} is not of LLVM type")
    thrown, tags = None, set()
    for inner in chain(*map(ops_of, blocks)):
        if inner.name in ("llvm.landingpad", "llvm.resume"):
            type_ = (inner.results or inner.operands)[0].type
            if type_ != (thrown := thrown or type_):
                role = "result" if inner.results else "input"
                raise PlainError(
                    op,
                    f"'{inner.name}' should have a consistent {role} type inside a function",
                )
        elif inner.name == "llvm.blocktag":
            if (tag := mlir.parameter(inner.properties["tag"], "id")) in tags:
                raise PlainError(
                    inner, f"duplicate block tag '{tag}' in the same function: "
                )
            tags.add(tag)


def enclosing_function(op: rt.Operation) -> Any:
    parent = op.parent_op()
    while parent is not None and parent.name != "llvm.func":
        parent = parent.parent_op()
    return parent


@hooks.verifier("llvm.return")
def verify_return(op: rt.Op) -> None:
    if (parent := enclosing_function(op)) is None:
        return
    wanted = types.result_types(parent.properties["function_type"])
    if len(wanted) != len(op.operands):
        raise op.op_error("expected 1 operand" if wanted else "expected no operands")
    if wanted != tuple(op.operand_types):
        raise op.op_error("mismatching result types")
