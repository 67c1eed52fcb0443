"""The syntax of the debug attributes that name DWARF's constants."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import starts_number
from tdgen.runtime.text.tokens import peek
from tdgen.support.llvm import dwarf

hooks = Hooks()

# The parameters that are written by name, and how those names start.
_PREFIXES = {
    "tag": "DW_TAG_",
    "encoding": "DW_ATE_",
    "sourceLanguage": "DW_LANG_",
    "callingConvention": "DW_CC_",
    "opcode": "DW_OP_",
}
_NODES = [
    f"#llvm.di_{name}"
    for name in (
        *("basic_type", "composite_type", "derived_type", "string_type"),
        *("subroutine_type", "compile_unit", "imported_entity"),
    )
]


@hooks.function("isa<DIVariableAttr>")
def is_variable(node: object) -> bool:
    return mlir.is_a(node, "#llvm.di_local_variable", "#llvm.di_global_variable")


@hooks.function("isa<DIScopeAttr>")
def is_scope(node: object) -> bool:
    """Of the types, only a composite one has members of its own."""
    return mlir.implements(node, "DILocalScopeAttr") or mlir.implements(
        node, "DIScopeAttr", "#llvm.di_composite_type"
    )


@hooks.function("isa<DINodeAttr>")
def is_node(node: object) -> bool:
    return is_scope(node) or any(
        mlir.implements(node, kind) for kind in ("DINodeAttr", "DITypeAttr")
    )


def _parse_constant(parser: rt.AttrParser, parameter: str) -> int:
    word = peek(parser)
    if (number := dwarf.numbers(_PREFIXES[parameter]).get(word)) is None:
        parser.raise_error(f"invalid debug info {parameter} name: {word}")
    parser.parse_keyword(word)
    return number


def _name(number: int, parameter: str) -> str:
    return dwarf.names(_PREFIXES[parameter]).get(number, str(number))


@hooks.parser(*_NODES)
def parse_node(p: rt.DefinitionParser) -> None:
    def read(name: str) -> None:
        p.values[name] = _parse_constant(p.parser, name)

    p.literal("<")
    p.struct(*p.cls.fields, special={n: partial(read, n) for n in _PREFIXES})
    p.literal(">")


@hooks.printer(*_NODES)
def print_node(p: rt.DefinitionPrinter) -> None:
    def write(name: str) -> None:
        p.text(_name(p.value(name), name))

    p.text("<")
    p.struct(*p.definition.fields, special={n: partial(write, n) for n in _PREFIXES})
    p.text(">")


@hooks.directive_parser("ExpressionArg")
def parse_arguments(parser: rt.AttrParser, opcode: int) -> Sequence[int]:
    """Numbers; a conversion's second may be the name of an encoding."""

    def parse_one() -> int:
        if _name(opcode, "opcode") == "DW_OP_LLVM_convert" and not starts_number(
            parser
        ):
            return _parse_constant(parser, "encoding")
        return parser.parse_integer(allow_boolean=False) % (1 << 64)

    return parser.parse_comma_separated_list(parser.Delimiter.NONE, parse_one)


@hooks.directive_printer("ExpressionArg")
def print_arguments(printer: rt.Printer, _: Any, opcode: int, numbers: Any) -> None:
    texts = [str(number % (1 << 64)) for number in numbers]
    if _name(opcode, "opcode") == "DW_OP_LLVM_convert":
        texts[1:] = (_name(number, "encoding") for number in numbers[1:])
    printer.print_string(", ".join(texts))


@hooks.parser("#llvm.di_expression_elem")
def parse_operation(p: rt.DefinitionParser) -> None:
    p.values["opcode"] = _parse_constant(p.parser, "opcode")
    if p.accepts("("):
        p.values["arguments"] = parse_arguments(p.parser, p.value("opcode"))
        p.literal(")")


@hooks.printer("#llvm.di_expression_elem")
def print_operation(p: rt.DefinitionPrinter) -> None:
    p.text(_name(p.value("opcode"), "opcode"))
    if p.has("arguments"):
        with p.printer.in_parens():
            print_arguments(p.printer, None, p.value("opcode"), p.value("arguments"))
