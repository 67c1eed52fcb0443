"""MLIR's syntax for the two builtin ops, whose classes are xDSL's."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import ModuleOp, UnrealizedConversionCastOp
from xdsl.ir import Attribute, Block, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.ir.builtin_ops import MODULE_PROPERTIES
from tdgen.runtime.text.steps import expect
from tdgen.runtime.text.tokens import follows


def _parse_module(parser: Parser) -> Operation:
    properties: dict[str, Attribute] = {}
    if (name := parser.parse_optional_symbol_name()) is not None:
        properties["sym_name"] = name
    # After MLIR 22, `<sym_visibility = ...>` holds what the dictionary did.
    if follows(parser, "<", "{"):
        properties |= parser.parse_optional_properties_dict()
    elif parser.parse_optional_punctuation("<"):
        expect(parser, "sym_visibility", "=")
        properties["sym_visibility"] = parser.parse_attribute()
        expect(parser, ">")
    listed = parser.parse_optional_attr_dict_with_keyword(properties)
    attributes = {} if listed is None else dict(listed.data)
    for key in attributes.keys() & MODULE_PROPERTIES:
        properties[key] = attributes.pop(key)
    body = parser.parse_region()
    if not body.blocks:
        body.add_block(Block())
    return ModuleOp.create(properties=properties, attributes=attributes, regions=[body])


def _print_module(module: ModuleOp, printer: Printer) -> None:
    named = module.attributes | module.properties
    if (name := named.pop("sym_name", None)) is not None:
        printer.print_string(" ")
        printer.print_symbol_name(name)  # type: ignore[arg-type]
    printer.print_op_attributes(named, print_keyword=True)
    printer.print_string(" ")
    printer.print_region(module.body, print_empty_block=False)


def _parse_cast(parser: Parser) -> Operation:
    cast = UnrealizedConversionCastOp
    plain, inputs, uses = parser.Delimiter.NONE, [], []
    if parser.parse_optional_keyword("to") is None:
        uses = parser.parse_list(plain, parser.parse_unresolved_operand)
        parser.parse_punctuation(":")
        inputs = parser.parse_list(plain, parser.parse_type)
        parser.parse_keyword("to")
    operands = parser.resolve_operands(uses, inputs, parser.pos)
    outputs = parser.parse_optional_undelimited_comma_separated_list(
        parser.parse_optional_type, parser.parse_type
    )
    attributes = parser.parse_optional_attr_dict()
    return cast.create(
        operands=operands, result_types=outputs or (), attributes=attributes
    )


PARSERS: dict[type[Operation], Callable[[Parser], Operation]] = {
    ModuleOp: _parse_module,
    UnrealizedConversionCastOp: _parse_cast,
}
PRINTERS: dict[type[Operation], Callable[[Any, Printer], None]] = {
    ModuleOp: _print_module
}
