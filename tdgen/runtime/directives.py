"""The custom directives that MLIR provides to every dialect."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.tokens import peek

hooks = Hooks()

_BRACKETS = {"Paren": "()", "Square": "[]", "Braces": "{}", "LessGreater": "<>"}


@hooks.directive_parser("DynamicIndexList")
def parse_mixed_indices(parser: Parser, brackets: str = "Square") -> tuple[Any, ...]:
    """`[%i, 4, [8]]`: the values, all sizes with a marker for each value, and then
    whichever of the scalable flags and the values' types the directive lists."""
    values, sizes, scalable = [], [], []

    def parse_index() -> None:
        scalable.append(parser.parse_optional_punctuation("[") is not None)
        if value := parser.parse_optional_unresolved_operand():
            values.append(value)
            sizes.append(mlir.DYNAMIC)
        else:
            sizes.append(parser.parse_integer(allow_boolean=False))
        if scalable[-1]:
            parser.parse_punctuation("]")

    parser.parse_comma_separated_list(
        parser.Delimiter(tuple(_BRACKETS[brackets])), parse_index
    )
    return values, sizes, scalable


@hooks.directive_printer("DynamicIndexList")
def print_mixed_indices(
    printer: Printer, _op: object, values: Any, sizes: Any, *rest: Any
) -> None:
    brackets = _BRACKETS[
        next((item for item in rest if isinstance(item, str)), "Square")
    ]
    flags = next((item for item in rest if mlir.is_dense_array(item, builtin.i1)), ())
    remaining, scalable = iter(values), iter(mlir.elements(flags))

    def print_index(size: int) -> None:
        with printer.delimited(*(("[", "]") if next(scalable, False) else ("", ""))):
            if size == mlir.DYNAMIC:
                printer.print_ssa_value(next(remaining))
            else:
                printer.print_string(str(size))

    with printer.delimited(brackets[0], brackets[1]):
        printer.print_list(() if sizes is None else mlir.elements(sizes), print_index)


@hooks.directive_parser("DimensionList")
def parse_dimensions(parser: Parser) -> list[int]:
    """`4x?x8`, or `[]` for none."""
    if parser.parse_optional_punctuation("["):
        parser.parse_punctuation("]")
        return []
    sizes = [parser.parse_shape_dimension()]
    while peek(parser).startswith("x"):
        parser.parse_shape_delimiter()
        sizes.append(parser.parse_shape_dimension())
    return sizes


@hooks.directive_printer("DimensionList")
def print_dimensions(printer: Printer, _owner: object, sizes: Any) -> None:
    texts = [
        "?" if size == mlir.DYNAMIC else str(size) for size in mlir.elements(sizes)
    ]
    printer.print_string("x".join(texts) or "[]")
