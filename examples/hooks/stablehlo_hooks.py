"""Hooks that let tdgen read and print the IR of the `stablehlo` and `chlo` dialects.

They stand in for their C++ syntax. Their C++ verifiers remain gaps.
"""

from typing import Any

import stablehlo_dimensions
from xdsl.dialects import builtin
from xdsl.ir import Block, Region

from tdgen.hooks import Hooks

hooks = Hooks(stablehlo_dimensions.hooks)


# Types: each directive has a short form, and otherwise takes a function type.


def parse_types(parser: Any, count: int) -> tuple[Any, ...] | None:
    """The types of `count` operands and of the result, if a function type comes next."""
    signature = parser.parse_optional_function_type()
    if signature is None:
        return None
    if (len(signature.inputs), len(signature.outputs)) != (count, 1):
        parser.raise_error(f"expected {count} operand types and one result type")
    return (*signature.inputs, *signature.outputs)


def print_types(printer: Any, types: Any, short: Any) -> None:
    """`short` lists the types of the short form, or is empty if that does not apply."""
    if short:
        printer.print_list(short, printer.print_attribute)
    else:
        printer.print_function_type(types[:-1], types[-1:])


@hooks.directive_parser("SameOperandsAndResultType")
def parse_same_types(parser: Any, *, returns: Any) -> Any:
    return parse_types(parser, len(returns) - 1) or (parser.parse_type(),) * len(
        returns
    )


@hooks.directive_printer("SameOperandsAndResultType")
def print_same_types(printer: Any, op: Any, *types: Any) -> None:
    print_types(printer, types, types[:1] if len(set(types)) == 1 else ())


@hooks.directive_parser("VariadicSameOperandsAndResultType")
def parse_variadic_types(parser: Any, operands: Any) -> Any:
    count = len(operands)
    types = parse_types(parser, count) or (parser.parse_type(),) * (count + 1)
    return types[:-1], types[-1]


@hooks.directive_printer("VariadicSameOperandsAndResultType")
def print_variadic_types(
    printer: Any, op: Any, operands: Any, types: Any, result: Any
) -> None:
    print_same_types(printer, op, *types, result)


def real_part(tensor: Any) -> Any:
    """The tensor of a complex tensor's parts, or None for any other type."""
    element = getattr(tensor, "element_type", None)
    if isinstance(tensor, builtin.TensorType) and isinstance(
        element, builtin.ComplexType
    ):
        return builtin.TensorType(element.element_type, tensor.shape, tensor.encoding)
    return None


@hooks.directive_parser("ComplexOpType")
def parse_complex_types(parser: Any) -> Any:
    if types := parse_types(parser, 2):
        return types
    result = parser.parse_type()
    if real_part(result) is None:
        parser.raise_error("expected a tensor of complex numbers")
    return real_part(result), real_part(result), result


@hooks.directive_printer("ComplexOpType")
def print_complex_types(printer: Any, op: Any, *types: Any) -> None:
    is_short = types[0] == types[1] == real_part(types[2])
    print_types(printer, types, types[2:] if is_short else ())


@hooks.directive_parser("SelectOpType")
def parse_select_types(parser: Any) -> Any:
    if types := parse_types(parser, 3):
        return types
    condition = parser.parse_type()
    parser.parse_punctuation(",")
    return condition, *[parser.parse_type()] * 3


@hooks.directive_printer("SelectOpType")
def print_select_types(printer: Any, op: Any, *types: Any) -> None:
    print_types(printer, types, types[:2] if len(set(types[1:])) == 1 else ())


@hooks.directive_parser("TupleOpType")
def parse_tuple_type(parser: Any) -> Any:
    result = parser.parse_type()
    if not isinstance(result, builtin.TupleType):
        parser.raise_error("expected a tuple type")
    return result.types.data, result


@hooks.directive_printer("TupleOpType")
def print_tuple_type(printer: Any, op: Any, types: Any, result: Any) -> None:
    printer.print_attribute(result)


@hooks.directive_parser("PairwiseOpType")
def parse_pairwise_types(parser: Any) -> Any:
    types = parser.parse_comma_separated_list(parser.Delimiter.NONE, parser.parse_type)
    return types, types


@hooks.directive_printer("PairwiseOpType")
def print_pairwise_types(printer: Any, op: Any, types: Any, results: Any) -> None:
    printer.print_list(types, printer.print_attribute)


# Other directives


@hooks.directive_parser("VariadicOperandWithAttribute")
def parse_operands_and_comma(parser: Any) -> Any:
    operands = []
    while operand := parser.parse_optional_unresolved_operand():
        operands.append(operand)
        parser.parse_punctuation(",")
    return operands


@hooks.directive_printer("VariadicOperandWithAttribute")
def print_operands_and_comma(printer: Any, op: Any, operands: Any) -> None:
    printer.print_list(operands, printer.print_ssa_value)
    printer.print_string("," if operands else "")


@hooks.directive_parser("CustomCallTarget")
def parse_target(parser: Any) -> Any:
    return parser.parse_symbol_name()


@hooks.directive_printer("CustomCallTarget")
def print_target(printer: Any, op: Any, target: Any) -> None:
    printer.print_symbol_name(target.data)


@hooks.directive_parser("ExponentMantissa")
def parse_float_format(parser: Any) -> Any:
    """`e5m10`."""
    exponent, _, mantissa = parser.parse_identifier().removeprefix("e").partition("m")
    if not (exponent.isdigit() and mantissa.isdigit()):
        parser.raise_error("expected a format such as e5m10")
    return int(exponent), int(mantissa)


@hooks.directive_printer("ExponentMantissa")
def print_float_format(printer: Any, op: Any, exponent: Any, mantissa: Any) -> None:
    printer.print_string(f"e{exponent.value.data}m{mantissa.value.data}")


# Ops


@hooks.parser("stablehlo.constant", "chlo.constant")
def parse_constant(p: Any) -> None:
    """`dense<1> : type`, or `() {value = ...} : () -> type` where the types differ."""
    if p.accepts("("):
        p.literal(")")
        p.attr_dict()
        p.literal(":", "(", ")", "->")
        p.type("output")
        return
    p.attr_dict()
    value = p.parser.parse_attribute()
    if not hasattr(value, "get_type"):
        p.fail("expected elements with a type")
    p.set("value", value)
    p.set_type("output", value.get_type())


@hooks.printer("stablehlo.constant", "chlo.constant")
def print_constant(p: Any) -> None:
    if p.op.value.get_type() != p.op.output.type:
        p.generic()
        return
    p.attr_dict("value")
    p.text(" ")
    p.attribute("value")


@hooks.parser("stablehlo.while")
def parse_while(p: Any) -> None:
    """`(%name = %start) : type cond {...} do {...}`; both regions take the names."""
    parser = p.parser

    def parse_pair() -> tuple[Any, Any]:
        name = parser.parse_argument(expect_type=False)
        p.literal("=")
        return name, parser.parse_unresolved_operand()

    pairs = parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_pair)
    types = []
    if pairs:
        p.literal(":")
        types = parser.parse_comma_separated_list(
            parser.Delimiter.NONE, parser.parse_type
        )
    if len(types) != len(pairs):
        p.fail("expected a type for each operand")
    p.set("operand", [start for _, start in pairs])
    p.set_type("operand", types)
    p.set_type("result", types)
    p.attr_dict(keyword=True)
    arguments = [name.resolve(t) for (name, _), t in zip(pairs, types, strict=True)]
    for keyword, region in (("cond", "cond"), ("do", "body")):
        p.literal(keyword)
        p.region(region, arguments)


@hooks.printer("stablehlo.while")
def print_while(p: Any) -> None:
    """Two regions cannot print their arguments under the same names."""
    p.generic()


@hooks.parser("stablehlo.reduce")
def parse_reduce(p: Any) -> None:
    """The body follows `reducer`, unless `applies` names its only op."""
    parser = p.parser

    def parse_pair() -> tuple[Any, Any]:
        with parser.in_parens():
            operand = parser.parse_unresolved_operand()
            p.literal("init", ":")
            return operand, parser.parse_unresolved_operand()

    pairs = parser.parse_comma_separated_list(parser.Delimiter.NONE, parse_pair)
    p.set("inputs", [operand for operand, _ in pairs])
    p.set("init_values", [start for _, start in pairs])
    applied = parser.parse_identifier() if p.accepts("applies") else None
    p.literal("across", "dimensions", "=")
    p.attribute("dimensions")
    p.attr_dict()
    p.literal(":")
    signature = parser.parse_function_type()
    types = signature.inputs.data
    p.set_type("inputs", types[: len(pairs)])
    p.set_type("init_values", types[len(pairs) :])
    p.set_type("result", signature.outputs.data)
    if applied:
        p.set("body", body_that_applies(parser.ctx, applied, types[-1]))
        return
    p.literal("reducer")
    arguments = [
        parser.parse_comma_separated_list(parser.Delimiter.PAREN, parser.parse_argument)
        for _ in pairs
    ]
    if any(len(pair) != 2 for pair in arguments):
        p.fail("expected two arguments of the reducer for each input")
    p.region("body", [pair[side] for side in (0, 1) for pair in arguments])


def body_that_applies(context: Any, name: str, type_: Any) -> Region:
    block = Block(arg_types=[type_, type_])
    applied = context.get_op(name).create(operands=block.args, result_types=[type_])
    end = context.get_op("stablehlo.return").create(operands=applied.results)
    block.add_ops([applied, end])
    return Region(block)


@hooks.printer("stablehlo.reduce")
def print_reduce(p: Any) -> None:
    op, printer = p.op, p.printer
    arguments, count = op.body.block.args, len(op.inputs)
    if not count or len(arguments) != 2 * count:
        p.generic()
        return
    for index, (operand, start) in enumerate(
        zip(op.inputs, op.init_values, strict=True)
    ):
        p.text(", (" if index else "(")
        printer.print_ssa_value(operand)
        p.text(" init: ")
        printer.print_ssa_value(start)
        p.text(")")
    p.text(" across dimensions = ")
    p.attribute("dimensions")
    p.attr_dict("dimensions")
    p.text(" : ")
    printer.print_function_type(op.operand_types, op.result_types)
    p.text("\n reducer")
    for index in range(count):
        p.text("(")
        printer.print_list(arguments[index::count], printer.print_block_argument)
        p.text(") ")
    printer.print_region(op.body, print_entry_block_args=False)
