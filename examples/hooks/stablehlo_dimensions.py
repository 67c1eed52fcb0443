"""The part of `stablehlo_hooks` that spells dimensions, windows and precisions."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import make

hooks = Hooks()


def parse_list(parser: Any, parse_item: Any = None) -> list[Any]:
    """`[1, 2]`."""
    return list(
        parser.parse_comma_separated_list(
            parser.Delimiter.SQUARE, parse_item or parser.parse_integer
        )
    )


def spelled(items: Any) -> str:
    return "[" + ", ".join(map(str, items)) + "]"


@hooks.directive_parser("SliceRanges")
def parse_ranges(parser: Any) -> Any:
    """`[start:limit:stride, ...]`, where a stride of 1 may be left out."""

    def parse_range() -> tuple[int, int, int]:
        start = parser.parse_integer()
        parser.parse_punctuation(":")
        limit = parser.parse_integer()
        has_stride = parser.parse_optional_punctuation(":")
        return start, limit, parser.parse_integer() if has_stride else 1

    ranges = parse_list(parser, parse_range)
    return tuple([each[part] for each in ranges] for part in range(3))


@hooks.directive_printer("SliceRanges")
def print_ranges(printer: Any, op: Any, *parts: Any) -> None:
    ranges = zip(*(part.get_values() for part in parts), strict=True)
    printer.print_string(
        spelled(f"{a}:{b}" if step == 1 else f"{a}:{b}:{step}" for a, b, step in ranges)
    )


# Dot products

DOT_KEYS = {
    "lhs_batching_dimensions": "lhsBatchingDimensions",
    "rhs_batching_dimensions": "rhsBatchingDimensions",
    "lhs_contracting_dimensions": "lhsContractingDimensions",
    "rhs_contracting_dimensions": "rhsContractingDimensions",
}


@hooks.parser("#stablehlo.dot")
def parse_dot(p: Any) -> None:
    p.values.update(dict.fromkeys(DOT_KEYS.values(), ()))
    p.literal("<")
    while not p.accepts(">"):
        name = DOT_KEYS[p.parser.parse_keyword_in(DOT_KEYS)]
        p.literal("=")
        p.values[name] = parse_list(p.parser)
        if not p.follows(">"):
            p.literal(",")


@hooks.printer("#stablehlo.dot")
def print_dot(p: Any) -> None:
    pairs = ((key, p.value(name)) for key, name in DOT_KEYS.items())
    p.text("<" + ", ".join(f"{k} = {spelled(v)}" for k, v in pairs if v) + ">")


def parse_sides(parser: Any) -> tuple[list[int], list[int]]:
    """`= [0] x [1]`."""
    parser.parse_punctuation("=")
    left = parse_list(parser)
    parser.parse_keyword("x")
    return left, parse_list(parser)


@hooks.directive_parser("DotDimensionNumbers")
def parse_dot_dimensions(parser: Any) -> Any:
    batching: tuple[list[int], list[int]] = [], []
    if parser.parse_optional_keyword("batching_dims"):
        batching = parse_sides(parser)
        parser.parse_punctuation(",")
    parser.parse_keyword("contracting_dims")
    return make("#stablehlo.dot", *batching, *parse_sides(parser))


@hooks.directive_printer("DotDimensionNumbers")
def print_dot_dimensions(printer: Any, op: Any, numbers: Any) -> None:
    sides = [spelled(numbers.values[name]) for name in DOT_KEYS.values()]
    if sides[:2] != ["[]", "[]"]:
        printer.print_string(f"batching_dims = {sides[0]} x {sides[1]}, ")
    printer.print_string(f"contracting_dims = {sides[2]} x {sides[3]}")


@hooks.directive_parser("PrecisionConfigAndAlgorithm")
def parse_precision_and_algorithm(parser: Any) -> Any:
    precision = algorithm = None
    while parser.parse_optional_punctuation(","):
        key = parser.parse_keyword_in(("precision", "algorithm"))
        parser.parse_punctuation("=")
        if key == "precision":
            words = parse_list(parser, parser.parse_identifier)
            precision = builtin.ArrayAttr(
                make("#stablehlo.precision", w) for w in words
            )
        else:
            cls = parser.ctx.get_attr("stablehlo.dot_algorithm")
            algorithm = cls.new(cls.parse_parameters(parser))
    return precision, algorithm


@hooks.directive_parser("PrecisionConfig")
def parse_precision(parser: Any) -> Any:
    precision, algorithm = parse_precision_and_algorithm(parser)
    if algorithm is not None:
        parser.raise_error("this op takes no algorithm")
    return precision


@hooks.directive_printer("PrecisionConfig", "PrecisionConfigAndAlgorithm")
def print_precision(
    printer: Any, op: Any, precision: Any, algorithm: Any = None
) -> None:
    if precision is not None:
        printer.print_string(f", precision = {spelled(x.value for x in precision)}")
    if algorithm is not None:
        printer.print_string(", algorithm = ")
        algorithm.print_parameters(printer)


# Convolutions

# For the input, the kernel and the output: the letters of the two special dimensions.
LETTERS = ("bf", "io", "bf")
CONV_PARAMETERS = (
    *("inputBatchDimension", "inputFeatureDimension", "inputSpatialDimensions"),
    *("kernelInputFeatureDimension", "kernelOutputFeatureDimension"),
    "kernelSpatialDimensions",
    *("outputBatchDimension", "outputFeatureDimension", "outputSpatialDimensions"),
)


@hooks.directive_parser("ConvolutionDimensions")
def parse_layouts(parser: Any) -> Any:
    """`[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`."""
    values: list[Any] = []
    for letters, after in zip(LETTERS, ("x", "->", ""), strict=True):
        labels = parse_list(
            parser,
            lambda: parser.parse_optional_identifier() or str(parser.parse_integer()),
        )
        wanted = [*letters, *map(str, range(len(labels) - 2))]
        if sorted(labels) != sorted(wanted):
            parser.raise_error(f"expected each of {spelled(wanted)} once")
        first, second, *spatial = map(labels.index, wanted)
        values += [first, second, spatial]
        if after:
            parser.parse_characters(after)
    return make("#stablehlo.conv", *values)


def layouts_text(values: list[Any]) -> str:
    layouts = []
    for number, letters in enumerate(LETTERS):
        first, second, spatial = values[3 * number : 3 * number + 3]
        labels = {first: letters[0], second: letters[1]}
        labels |= {position: str(index) for index, position in enumerate(spatial)}
        layouts.append(spelled(label for _, label in sorted(labels.items())))
    return "{}x{}->{}".format(*layouts)


@hooks.directive_printer("ConvolutionDimensions")
def print_layouts(printer: Any, op: Any, numbers: Any) -> None:
    printer.print_string(layouts_text(list(numbers.values.values())))


@hooks.parser("#stablehlo.conv")
def parse_conv(p: Any) -> None:
    p.literal("<")
    p.values.update(parse_layouts(p.parser).values)
    p.literal(">")


@hooks.printer("#stablehlo.conv")
def print_conv(p: Any) -> None:
    p.text(f"<{layouts_text([p.value(name) for name in CONV_PARAMETERS])}>")


WINDOW_KEYS = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")


@hooks.directive_parser("WindowAttributes")
def parse_window(parser: Any) -> Any:
    found: dict[str, Any] = dict.fromkeys(WINDOW_KEYS)
    while key := parser.parse_optional_keyword_in(WINDOW_KEYS):
        parser.parse_punctuation("=")
        if key == "pad":
            pairs = parse_list(parser, lambda: parse_list(parser))
            found[key] = builtin.DenseIntOrFPElementsAttr.from_list(
                builtin.TensorType(builtin.i64, [len(pairs), 2]),
                [amount for pair in pairs for amount in pair],
            )
        else:
            found[key] = parse_list(parser)
        if not parser.parse_optional_punctuation(","):
            break
    return tuple(found.values())


@hooks.directive_printer("WindowAttributes")
def print_window(printer: Any, op: Any, *attributes: Any) -> None:
    entries = []
    for key, attribute in zip(WINDOW_KEYS, attributes, strict=True):
        if attribute is None:
            continue
        items = attribute.get_values()
        if key == "pad":
            items = [spelled(items[at : at + 2]) for at in range(0, len(items), 2)]
        elif key == "reverse":
            items = ["true" if item else "false" for item in items]
        entries.append(f"{key} = {spelled(items)}")
    printer.print_string(", ".join(entries))
