"""The `func` dialect. xDSL's syntax drops a declaration's argument attributes."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.asm.attribute_printer import attribute_text
from tdgen.ir.hosts import Repair
from tdgen.ir.hosts.builtin import verify_shape, verify_symbol
from tdgen.ir.places import op_error
from tdgen.runtime.errors import OpError

_SIGNATURE = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")
_CALL_PROPERTIES = ("callee", "arg_attrs", "res_attrs", "no_inline")
_Entry = tuple[Attribute, dict[str, Attribute]]


def _parse_function(parser: Parser) -> FuncOp:
    properties: dict[str, Attribute] = {}
    if visibility := parser.parse_optional_keyword_in(("public", "private", "nested")):
        properties["sym_visibility"] = StringAttr(visibility)
    properties["sym_name"] = parser.parse_symbol_name()
    named: list[Parser.Argument] = []

    def parameter() -> _Entry:
        argument = parser.parse_optional_argument()
        type = argument.type if argument else parser.parse_type()
        attributes = parser.parse_optional_attr_dict()
        location = parser.parse_optional_location()
        if argument:
            argument.location = location
            named.append(argument)
        return type, attributes

    start = parser.pos
    inputs = parser.parse_list(parser.Delimiter.PAREN, parameter)
    if 0 < len(named) < len(inputs):
        parser.raise_error("expected all arguments to be named, or none", start)
    outputs = _parse_results(parser)
    types = ([type for type, _ in entries] for entries in (inputs, outputs))
    properties["function_type"] = FunctionType.from_lists(*types)
    for name, entries in ("arg_attrs", inputs), ("res_attrs", outputs):
        if any(attributes for _, attributes in entries):
            properties[name] = ArrayAttr(DictionaryAttr(a) for _, a in entries)
    extra = parser.parse_optional_attr_dict_with_keyword(properties)
    start = parser.pos
    body = parser.parse_optional_region(named or None)
    if body is not None and not body.blocks:
        parser.raise_error("expected non-empty function body", start)
    attributes = dict(extra.data) if extra else {}
    for name in attributes.keys() & (*_SIGNATURE, "no_inline"):
        properties[name] = attributes.pop(name)
    regions = [Region() if body is None else body]
    return FuncOp.create(properties=properties, attributes=attributes, regions=regions)


def _parse_results(parser: Parser) -> list[_Entry]:
    if not parser.parse_optional_punctuation("->"):
        return []
    results = parser.parse_optional_comma_separated_list(
        parser.Delimiter.PAREN,
        lambda: (parser.parse_type(), parser.parse_optional_attr_dict()),
    )
    return [(parser.parse_type(), {})] if results is None else list(results)


def _print_function(op: FuncOp, printer: Printer) -> None:
    if op.sym_visibility:
        printer.print_string(" " + op.sym_visibility.data)
    printer.print_string(" ")
    printer.print_symbol_name(op.sym_name)
    entry = op.body.first_block

    def print_entries(types: Sequence[Attribute], lists: Any, values: Any = ()) -> None:
        printer.print_string("(")
        for index, type in enumerate(types):
            printer.print_string(", " if index else "")
            if values:
                printer.print_ssa_value(values[index])
                printer.print_string(": ")
            printer.print_attribute(type)
            if lists:
                printer.print_op_attributes(lists.data[index].data)
        printer.print_string(")")

    print_entries(op.function_type.inputs.data, op.arg_attrs, entry and entry.args)
    if outputs := op.function_type.outputs.data:
        printer.print_string(" -> ")
        decorated = any(attributes.data for attributes in op.res_attrs or ())
        if len(outputs) > 1 or decorated or isinstance(outputs[0], FunctionType):
            print_entries(outputs, op.res_attrs)
        else:
            printer.print_attribute(outputs[0])
    printer.print_op_attributes(
        op.attributes | op.properties,
        reserved_attr_names=_SIGNATURE,
        print_keyword=True,
    )
    if entry:
        printer.print_string(" ")
        printer.print_region(op.body, False, False)


def _verify_function(op: FuncOp) -> None:
    verify_shape(op, 1, (*_SIGNATURE, "no_inline"))
    for name in ("function_type", "sym_name"):
        if name not in op.properties:
            raise OpError(op, f"requires attribute '{name}'")
    verify_symbol(op)
    signature = op.properties["function_type"]
    if not isinstance(signature, FunctionType):
        message = "attribute 'function_type' failed to satisfy constraint"
        raise OpError(op, f"{message}: type attribute of function type")
    _verify_dictionaries(op, "arg_attrs", "argument", len(signature.inputs))
    _verify_dictionaries(op, "res_attrs", "result", len(signature.outputs))
    entry = op.body.first_block
    if entry is None:
        if not op.sym_visibility or op.sym_visibility.data == "public":
            raise OpError(op, "symbol declaration cannot have public visibility")
        return
    if len(entry.args) != len(signature.inputs):
        message = f"entry block must have {len(signature.inputs)} arguments"
        raise OpError(op, f"{message} to match function signature")
    if mismatch := _mismatch(entry.arg_types, signature.inputs.data):
        index, found, wanted = mismatch
        message = (
            f"type of entry block argument #{index}('{found}') must match the type"
        )
        raise OpError(
            op,
            f"{message} of the corresponding argument in function signature('{wanted}')",
        )


def _verify_dictionaries(op: FuncOp, name: str, noun: str, count: int) -> None:
    lists: Any = op.properties.get(name)
    if lists is None:
        return
    if not (
        isinstance(lists, ArrayAttr)
        and all(isinstance(a, DictionaryAttr) for a in lists)
    ):
        message = f"attribute '{name}' failed to satisfy constraint"
        raise OpError(op, f"{message}: Array of dictionary attributes")
    if len(lists) != count:
        message = f"expects {noun} attribute array to have {count} elements"
        raise OpError(op, f"{message}, got {len(lists)}")
    if any("." not in key for attributes in lists for key in attributes.data):
        raise OpError(op, f"{noun}s may only have dialect attributes")


def _verify_return(op: ReturnOp) -> None:
    verify_shape(op, 0, ())
    if op.results:
        raise OpError(op, "requires zero results")
    function: Any = op.parent_op()
    if function is None or function.name != "func.func":
        raise OpError(op, "expects parent op 'func.func'")
    outputs = function.properties["function_type"].outputs.data
    name = function.properties["sym_name"].data
    if len(op.operands) != len(outputs):
        message = f"has {len(op.operands)} operands, but enclosing function (@{name})"
        raise OpError(op, f"{message} returns {len(outputs)}")
    if mismatch := _mismatch(op.operand_types, outputs):
        index, found, wanted = mismatch
        message = f"type of return operand {index} ('{found}') doesn't match function"
        raise OpError(op, f"{message} result type ('{wanted}') in function @{name}")


def _parse_call(parser: Parser) -> CallOp:
    op = CallOp.parse(parser)
    for name in op.attributes.keys() & _CALL_PROPERTIES:
        op.properties[name] = op.attributes.pop(name)
    return op


def _print_call(op: CallOp, printer: Printer) -> None:
    printer.print_string(" ")
    printer.print_attribute(op.callee)
    printer.print_operands(op.operands)
    printer.print_op_attributes(
        op.attributes | op.properties, reserved_attr_names=("callee",)
    )
    printer.print_string(" : ")
    printer.print_function_type(op.operand_types, op.result_types)


def _verify_call(op: CallOp) -> None:
    verify_shape(op, 0, _CALL_PROPERTIES)
    callee = op.properties.get("callee")
    if not isinstance(callee, SymbolRefAttr) or callee.nested_references:
        raise OpError(op, "requires a flat symbol reference in attribute 'callee'")


def _verify_callee(op: CallOp, symbols: Mapping[str, Operation]) -> None:
    name = op.callee.root_reference.data
    function: Any = symbols.get(name)
    if function is None or function.name != "func.func":
        raise op_error(op, f"'{name}' does not reference a valid function")
    signature = function.properties["function_type"]
    for noun, types, expected in (
        ("operand", op.operand_types, signature.inputs.data),
        ("result", op.result_types, signature.outputs.data),
    ):
        if len(types) != len(expected):
            raise op_error(op, f"incorrect number of {noun}s for callee")
        if mismatch := _mismatch(types, expected):
            index, found, wanted = mismatch
            message = f"{noun} type mismatch: expected {noun} type '{wanted}'"
            raise op_error(
                op, f"{message}, but provided '{found}' for {noun} number {index}"
            )


def _mismatch(
    found: Sequence[Attribute], wanted: Sequence[Attribute]
) -> tuple[int, str, str] | None:
    for index, (a, b) in enumerate(zip(found, wanted, strict=True)):
        if a is not b and a != b:
            return index, attribute_text(a), attribute_text(b)
    return None


REPAIRS = {
    FuncOp: Repair(_parse_function, _print_function, _verify_function),
    ReturnOp: Repair(verify=_verify_return),
    CallOp: Repair(_parse_call, _print_call, _verify_call, _verify_callee),
}
