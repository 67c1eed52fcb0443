"""The custom directives that MLIR provides to every dialect."""

from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.hooks import Hooks
from tdgen.runtime import functions, mlir
from tdgen.runtime.text.tokens import peek

hooks = Hooks()

_BRACKETS = {"Paren": "()", "Square": "[]", "Braces": "{}", "LessGreater": "<>"}


class MixedIndices(NamedTuple):
    """`[%i, 4, [8]]`. `sizes` has a marker in the place of each value."""

    values: list[Any]
    sizes: list[int]
    scalable: list[bool]
    types: list[Attribute]


def _brackets(options: tuple[Any, ...]) -> str:
    return _BRACKETS[next((o for o in options if isinstance(o, str)), "Square")]


@hooks.directive_parser("DynamicIndexList")
def parse_mixed_indices(parser: Parser, *options: Any) -> MixedIndices | None:
    found, brackets = MixedIndices([], [], [], []), _brackets(options)

    def parse_index() -> None:
        found.scalable.append(parser.parse_optional_punctuation("[") is not None)
        if value := parser.parse_optional_unresolved_operand():
            found.values.append(value)
            found.sizes.append(mlir.DYNAMIC)
            if parser.parse_optional_punctuation(":"):
                found.types.append(parser.parse_type())
        else:
            found.sizes.append(parser.parse_integer(allow_boolean=False))
        if found.scalable[-1]:
            parser.parse_punctuation("]")

    if peek(parser) != brackets[0]:
        return None
    parser.parse_comma_separated_list(parser.Delimiter(tuple(brackets)), parse_index)
    return found


@hooks.directive_printer("DynamicIndexList")
def print_mixed_indices(
    printer: Printer, _op: object, values: Any, sizes: Any, *options: Any
) -> None:
    flags = next((o for o in options if mlir.is_dense_array(o, builtin.i1)), ())
    has_types = any(isinstance(option, tuple) and option for option in options)
    remaining, scalable = iter(values), iter(mlir.elements(flags))

    def print_index(size: int) -> None:
        if is_scalable := next(scalable, False):
            printer.print_string("[")
        if size != mlir.DYNAMIC:
            printer.print_string(str(size))
        else:
            printer.print_ssa_value(value := next(remaining))
            if has_types:
                printer.print_string(" : ")
                printer.print_attribute(value.type)
        if is_scalable:
            printer.print_string("]")

    brackets = _brackets(options)
    printer.print_string(brackets[0])
    printer.print_list(() if sizes is None else mlir.elements(sizes), print_index)
    printer.print_string(brackets[1])


@hooks.directive_parser("DimensionList")
def parse_dimensions(parser: Parser) -> list[int]:
    """`4x?x8`, or `[]` for none."""
    if parser.parse_optional_punctuation("["):
        parser.parse_punctuation("]")
        return []
    return parser.parse_dimension_list() or [parser.parse_shape_dimension()]


@hooks.directive_printer("DimensionList")
def print_dimensions(printer: Printer, _owner: object, sizes: Any) -> None:
    texts = [
        "?" if size == mlir.DYNAMIC else str(size) for size in mlir.elements(sizes)
    ]
    printer.print_string("x".join(texts) or "[]")


@hooks.directive_parser("SymbolVisibility")
def parse_visibility(parser: Parser) -> builtin.StringAttr | None:
    return functions.parse_visibility(parser)


@hooks.directive_printer("SymbolVisibility")
def print_visibility(printer: Printer, _owner: object, visibility: Any) -> None:
    if visibility is not None:
        printer.print_string(getattr(visibility, "data", visibility))
