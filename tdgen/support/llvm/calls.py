"""Calls, their operand bundles, and inline assembly."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import functions, mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import keyword, split_callee
from tdgen.runtime.symbol_tables import SymbolTables
from tdgen.runtime.text.tokens import peek
from tdgen.support.llvm.keywords import parse_keywords, print_keywords

hooks = Hooks()

_BUNDLES = ("op_bundle_operands", "type(op_bundle_operands)", "op_bundle_tags")
# What can be called by name, and the attribute that has its type.
_CALLABLE = {
    "llvm.func": "function_type",
    "llvm.mlir.ifunc": "i_func_type",
    "llvm.mlir.alias": "alias_type",
}
_SPELLED = (
    *("operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags"),
    *("arg_attrs", "res_attrs"),
)


def parse_typed_values(parser: rt.Parser) -> tuple[list[Any], list[Any]]:
    """`(%a, %b : i32, f32)` or `()`."""
    parser.parse_punctuation("(")
    if parser.parse_optional_punctuation(")"):
        return [], []
    start, plain = parser.pos, parser.Delimiter.NONE
    values = parser.parse_comma_separated_list(plain, parser.parse_unresolved_operand)
    parser.parse_punctuation(":")
    listed = parser.parse_comma_separated_list(plain, parser.parse_type)
    if len(values) != len(listed):
        parser.raise_error(
            f"expected {len(values)} types, but got {len(listed)}", start
        )
    parser.parse_punctuation(")")
    return list(values), list(listed)


def print_typed_values(printer: rt.Printer, values: Sequence[Any]) -> None:
    with printer.in_parens():
        printer.print_list(values, printer.print_ssa_value)
        printer.print_string(" : " if values else "")
        printer.print_list(mlir.types_of(values), printer.print_attribute)


@hooks.directive_parser("OpBundles")
def parse_bundles(parser: rt.Parser) -> tuple[Any, Any, Any]:
    """`["align"(%p, %n : !llvm.ptr, i32), "cold"()]`."""
    bundles = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE,
        lambda: (parser.parse_str_literal(), *parse_typed_values(parser)),
    )
    if not bundles:
        return (), (), None
    tags, values, listed = zip(*bundles, strict=True)
    return values, listed, builtin.ArrayAttr(map(builtin.StringAttr, tags))


@hooks.directive_printer("OpBundles")
def print_bundles(
    printer: rt.Printer, _op: object, bundles: Any, _types: object, tags: Any
) -> None:
    def print_bundle(bundle: tuple[Any, Any]) -> None:
        printer.print_attribute(bundle[0])
        print_typed_values(printer, bundle[1])

    with printer.in_square_brackets():
        printer.print_list(zip(tags or (), bundles, strict=True), print_bundle)


@hooks.verifier("llvm.intr.assume")
def verify_bundles(op: rt.Op) -> None:
    tags, count = op.field("op_bundle_tags") or (), len(op.field("op_bundle_operands"))
    if not all(isinstance(tag, builtin.StringAttr) for tag in tags):
        raise op.op_error("operand bundle tag must be a StringAttr")
    if len(tags) != count:
        raise op.op_error(
            f"expected {count} operand bundle tags, but actually got {len(tags)}"
        )


def _parse_arguments(parser: rt.Parser) -> list[Any]:
    read = parser.parse_unresolved_operand
    return list(parser.parse_comma_separated_list(parser.Delimiter.PAREN, read))


def _parse_tail(p: rt.OpParser[Any], operands: str, is_indirect: bool = False) -> None:
    """`[bundles] {attributes} : [pointer,] (types) -> type`."""
    p.bind(parse_bundles(p.parser), *_BUNDLES)
    p.attr_dict()
    p.literal(":")
    pointer = [p.parser.parse_type()] if is_indirect else []
    p.literal(*[","] * is_indirect)
    inputs = functions.parse_parameters(p.parser)
    if not p.follows("->"):
        p.literal("->")
    outputs = functions.parse_results(p.parser)
    if len(outputs.types) > 1:
        p.fail("expected function with 0 or 1 result")
    if any(map(types.is_void, outputs.types)):
        p.fail("expected a non-void result type")
    p.types[operands] = pointer + inputs.types
    p.types[p.layout.groups["result"].members[0].name] = outputs.types
    inputs.store(p, "arg_attrs")
    outputs.store(p, "res_attrs")


def _print_tail(p: rt.OpPrinter, pointer: Any, arguments: Any, *elided: str) -> None:
    if bundles := p.value("op_bundle_operands"):
        p.text(" ")
        print_bundles(p.printer, p.op, bundles, None, p.value("op_bundle_tags"))
    p.attr_dict(*_SPELLED, *elided)
    p.text(" : ")
    if pointer is not None:
        p.printer.print_attribute(pointer.type)
        p.text(", ")
    functions.print_parameters(
        p.printer, mlir.types_of(arguments), p.value("arg_attrs")
    )
    functions.print_results(p.printer, p.op.result_types, p.value("res_attrs"))
    p.text("" if p.op.results else " -> ()")


@hooks.parser("llvm.call")
def parse_call(p: rt.OpParser[Any]) -> None:
    parse_keywords(p, "CConv", "TailCallKind")
    parse_callee(p)
    parse_call_types(p)


def parse_callee(p: rt.OpParser[Any]) -> None:
    """`@name(%a, %b)` or `%pointer(%a, %b)`."""
    is_indirect = peek(p.parser).startswith("%")
    pointer = [p.parser.parse_unresolved_operand()] if is_indirect else []
    if not is_indirect:
        p.properties["callee"] = builtin.SymbolRefAttr(p.parser.parse_symbol_name())
    p.set("callee_operands", pointer + _parse_arguments(p.parser))


def parse_call_types(p: rt.OpParser[Any]) -> None:
    if p.accepts("vararg"):
        with p.parser.in_parens():
            p.properties["var_callee_type"] = p.parser.parse_type()
    _parse_tail(p, "callee_operands", "callee" not in p.properties)


@hooks.printer("llvm.call")
def print_call(p: rt.OpPrinter) -> None:
    print_keywords(p, "CConv", "TailCallKind")
    print_callee(p)
    print_call_types(p)


def print_callee(p: rt.OpPrinter) -> None:
    pointer, arguments = split_callee(p.op)
    p.text(" ")
    if pointer is None:
        p.printer.print_attribute(p.value("callee"))
    else:
        p.printer.print_ssa_value(pointer)
    p.printer.print_operands(arguments)


def print_call_types(p: rt.OpPrinter) -> None:
    pointer, arguments = split_callee(p.op)
    if p.has("var_callee_type"):
        p.text(" vararg(")
        p.printer.print_attribute(p.value("var_callee_type"))
        p.text(")")
    _print_tail(
        p, pointer, arguments, "callee", "CConv", "TailCallKind", "var_callee_type"
    )


@hooks.verifier("llvm.call")
def verify_call(op: rt.Op) -> None:
    verify_bundles(op)
    if "callee" not in op.properties:
        if not op.field("callee_operands"):
            raise op.op_error(
                "must have either a `callee` attribute or at least an operand"
            )
        pointer = op.field("callee_operands")[0].type
        # MLIR does not ask this of `llvm.invoke`.
        if op.name == "llvm.call" and not types.is_pointer(pointer):
            raise op.op_error(f"indirect call expects a pointer as callee: '{pointer}'")
    if (stated := op.field("var_callee_type")) is not None:
        _verify_variadic(op, stated)


def _verify_variadic(op: rt.Op, stated: Any) -> None:
    given, inputs = mlir.types_of(split_callee(op)[1]), stated.inputs.data
    if not stated.is_variadic:
        raise op.op_error("expected var_callee_type to be a variadic function type")
    if len(inputs) > len(given):
        raise op.op_error(
            f"expected var_callee_type to have at most {len(given)} parameters"
        )
    for wanted, found in zip(inputs, given, strict=False):
        if wanted != found:
            raise op.op_error(
                f"var_callee_type parameter type mismatch: '{wanted}' != '{found}'"
            )
    if not op.results and not types.is_void(stated.output):
        raise op.op_error("expected var_callee_type to return void")
    if op.results and op.results[0].type != stated.output:
        raise op.op_error(
            "var_callee_type return type mismatch: "
            f"'{stated.output}' != '{op.results[0].type}'"
        )


@hooks.symbol_uses("llvm.call")
def verify_callee(op: rt.Op, tables: SymbolTables) -> None:
    if (callee := op.field("callee")) is None:
        return
    name, function = callee.root_reference.data, tables.lookup(op, callee)
    if function is None:
        raise op.op_error(f"'{name}' does not reference a symbol in the current scope")
    if function.name not in _CALLABLE:
        raise op.op_error(
            f"'{name}' does not reference a valid LLVM function, IFunc, or alias"
        )
    signature: Any = function.properties[_CALLABLE[function.name]]
    if not mlir.is_a(signature, "!llvm.func"):
        raise op.op_error(f"callee does not have a functional type: '{signature}'")
    if signature.is_variadic and op.field("var_callee_type") is None:
        raise op.op_error("missing var_callee_type attribute for vararg call")
    _verify_against(op, op.field("callee_operands"), signature)


def _verify_against(op: rt.Op, arguments: Sequence[Any], signature: Any) -> None:
    inputs, count = signature.inputs.data, len(arguments)
    if signature.is_variadic and count < len(inputs):
        raise op.op_error(
            f"incorrect number of operands ({count}) for varargs callee "
            f"(expecting at least: {len(inputs)})"
        )
    if not signature.is_variadic and count != len(inputs):
        raise op.op_error(
            f"incorrect number of operands ({count}) for callee (expecting: {len(inputs)})"
        )
    for index, (argument, wanted) in enumerate(zip(arguments, inputs, strict=False)):
        if argument.type != wanted:
            raise op.op_error(
                f"operand type mismatch for operand {index}: "
                f"'{argument.type}' != '{wanted}'"
            )
    results = types.result_types(signature)
    if results and not op.results:
        raise op.op_error("expected function call to produce a value")
    if op.results and not results:
        raise op.op_error("calling function with void result must not produce values")
    if results and op.results[0].type != results[0]:
        raise op.op_error(
            f"result type mismatch: '{op.results[0].type}' != '{results[0]}'"
        )


@hooks.parser("llvm.call_intrinsic")
def parse_intrinsic_call(p: rt.OpParser[Any]) -> None:
    p.set("intrin", p.parser.parse_str_literal())
    p.set("args", _parse_arguments(p.parser))
    _parse_tail(p, "args")


@hooks.printer("llvm.call_intrinsic")
def print_intrinsic_call(p: rt.OpPrinter) -> None:
    p.text(" ")
    p.printer.print_attribute(p.value("intrin"))
    p.printer.print_operands(p.value("args"))
    _print_tail(p, None, p.value("args"), "intrin")


@hooks.verifier("llvm.call_intrinsic")
def verify_intrinsic_call(op: rt.Op) -> None:
    if not op.field("intrin").data.startswith("llvm."):
        raise op.op_error("intrinsic name must start with 'llvm.'")
    verify_bundles(op)


@hooks.verifier("llvm.inline_asm")
def verify_inline_assembly(op: rt.Op) -> None:
    if keyword(op.properties.get("tail_call_kind")) == "musttail":
        raise op.op_error(
            "tail call kind 'musttail' is not supported by this operation"
        )


@hooks.effects("llvm.inline_asm")
def assembly_effects(op: rt.Op) -> list[tuple[str, None]]:
    return [("write", None), ("read", None)] * ("has_side_effects" in op.properties)
