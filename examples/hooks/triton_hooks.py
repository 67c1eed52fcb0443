"""Hooks that let tdgen read and print the IR of Triton's `tt`, `ttg` and `ttng` dialects.

They stand in for its C++ syntax. Layouts such as `#ttg.blocked` stay text, and its C++
verifiers remain gaps.
"""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Block, Region

from tdgen.hooks import Hooks
from tdgen.runtime import make

hooks = Hooks()

GLOBAL_MEMORY = 1


# Types


@hooks.parser("!tt.ptr")
def parse_pointer(p: Any) -> None:
    p.literal("<")
    p.parameter("pointeeType")
    p.values["addressSpace"] = GLOBAL_MEMORY
    if p.accepts(","):
        p.parameter("addressSpace")
    p.literal(">")


@hooks.printer("!tt.ptr")
def print_pointer(p: Any) -> None:
    space = p.value("addressSpace")
    p.text("<")
    p.parameter("pointeeType")
    p.text(">" if space == GLOBAL_MEMORY else f", {space}>")


@hooks.function("getPointeeType")
def pointee_type(type_: Any) -> Any:
    """What a pointer points to; for a tensor of pointers, a tensor of that."""
    if isinstance(type_, builtin.TensorType):
        element = pointee_type(type_.element_type)
        return builtin.TensorType(element, type_.shape, type_.encoding)
    return type_.pointee_type if type_.name == "tt.ptr" else type_


def parse_shaped(p: Any) -> None:
    p.literal("<")
    p.values["shape"], p.values["elementType"] = p.parser.parse_ranked_shape()


def print_shaped(p: Any) -> None:
    p.text("<" + "".join(f"{size}x" for size in p.value("shape")))
    p.parameter("elementType")


@hooks.parser("!tt.tensordesc")
def parse_tensor_descriptor(p: Any) -> None:
    parse_shaped(p)
    if p.accepts(","):
        p.parameter("sharedLayout")
    p.literal(">")


@hooks.printer("!tt.tensordesc")
def print_tensor_descriptor(p: Any) -> None:
    print_shaped(p)
    if p.has("sharedLayout"):
        p.text(", ")
        p.parameter("sharedLayout")
    p.text(">")


@hooks.parser("!ttg.memdesc")
def parse_memory_descriptor(p: Any) -> None:
    """`<2x4xf16, #layout, #space, mutable, 8x4>`; the last is the allocation's shape."""
    parse_shaped(p)
    for name in ("encoding", "memorySpace"):
        p.literal(",")
        p.parameter(name)
    p.values["mutableMemory"] = p.follows(",", "mutable")
    if p.values["mutableMemory"]:
        p.literal(",", "mutable")
    p.values["allocShape"] = p.values["shape"]
    if p.accepts(","):
        p.values["allocShape"] = p.parser.parse_dimension_list()
    p.literal(">")


@hooks.printer("!ttg.memdesc")
def print_memory_descriptor(p: Any) -> None:
    print_shaped(p)
    for name in ("encoding", "memorySpace"):
        p.text(", ")
        p.parameter(name)
    if p.value("mutableMemory"):
        p.text(", mutable")
    if p.value("allocShape") != p.value("shape"):
        p.text(", " + "x".join(map(str, p.value("allocShape"))))
    p.text(">")


# Directives


@hooks.directive_parser("Offsets")
def parse_offsets(parser: Any) -> Any:
    return parser.parse_comma_separated_list(
        parser.Delimiter.NONE, parser.parse_integer
    )


@hooks.directive_printer("Offsets")
def print_offsets(printer: Any, op: Any, offsets: Any) -> None:
    printer.print_string(", ".join(map(str, offsets.get_values())))


@hooks.directive_parser("Token")
def parse_token(parser: Any) -> Any:
    """`[%dependency]` or `[]` gives the op a token as a result."""
    if not parser.parse_optional_punctuation("["):
        return None
    dependency = parser.parse_optional_unresolved_operand()
    parser.parse_punctuation("]")
    return dependency, make("!ttg.async.token")


@hooks.directive_printer("Token")
def print_token(printer: Any, op: Any, dependency: Any, token_type: Any) -> None:
    if token_type is not None:
        printer.print_string("[")
        if dependency is not None:
            printer.print_ssa_value(dependency)
        printer.print_string("]")


@hooks.directive_parser("BarriersAndPreds")
def parse_barriers(parser: Any) -> Any:
    """`, %barrier[%predicate]` for each."""
    barriers, predicates = [], []
    while parser.parse_optional_punctuation(","):
        barriers.append(parser.parse_unresolved_operand())
        with parser.in_square_brackets():
            predicates.append(parser.parse_unresolved_operand())
    return barriers, predicates


@hooks.directive_printer("BarriersAndPreds")
def print_barriers(printer: Any, op: Any, barriers: Any, predicates: Any) -> None:
    for barrier, predicate in zip(barriers, predicates, strict=True):
        printer.print_string(", ")
        printer.print_ssa_value(barrier)
        with printer.in_square_brackets():
            printer.print_ssa_value(predicate)


# Ops


@hooks.parser("tt.fp_to_fp")
def parse_conversion(p: Any) -> None:
    p.operand("src")
    if p.accepts(","):
        p.literal("rounding", "=")
        p.attribute("rounding")
    p.attr_dict()
    p.literal(":")
    p.type("src")
    p.literal("->")
    p.type("result")


@hooks.printer("tt.fp_to_fp")
def print_conversion(p: Any) -> None:
    if p.has("rbits"):
        p.generic()
        return
    p.text(" ")
    p.operand("src")
    if p.has("rounding"):
        p.text(", rounding = ")
        p.attribute("rounding")
    p.attr_dict("rounding")
    p.text(" : ")
    p.type("src")
    p.text(" -> ")
    p.type("result")


@hooks.parser("tt.make_tensor_descriptor")
def parse_make_descriptor(p: Any) -> None:
    p.operand("base")
    for name, type_ in (("shape", builtin.i32), ("strides", builtin.i64)):
        p.literal(",", "[")
        p.operand(name)
        p.set_type(name, type_)
        p.literal("]")
    p.attr_dict()
    p.literal(":")
    p.type("base")
    p.literal(",")
    p.type("result")


@hooks.printer("tt.make_tensor_descriptor")
def print_make_descriptor(p: Any) -> None:
    if p.has("descPtr"):
        p.generic()
        return
    p.text(" ")
    p.operand("base")
    for name in ("shape", "strides"):
        p.text(", [")
        p.operand(name)
        p.text("]")
    p.attr_dict("operandSegmentSizes")
    p.text(" : ")
    p.type("base")
    p.text(", ")
    p.type("result")


@hooks.parser("ttg.warp_specialize")
def parse_warp_specialize(p: Any) -> None:
    """The text shows the operands and regions of an op that its second region holds."""
    parser = p.parser
    captures = parser.parse_comma_separated_list(
        parser.Delimiter.PAREN, parser.parse_unresolved_operand
    )
    p.attr_dict(keyword=True)
    p.literal("default")
    p.region("defaultRegion")
    partitions: list[Region] = []
    warps = []
    while p.accepts(f"partition{len(partitions)}"):
        arguments = parser.parse_comma_separated_list(
            parser.Delimiter.PAREN, parser.parse_argument
        )
        p.literal("num_warps", "(")
        warps.append(parser.parse_integer())
        p.literal(")")
        partitions.append(parser.parse_region(arguments))
    p.literal(":")
    signature = parser.parse_function_type()
    holder = parser.ctx.get_op("ttg.warp_specialize.partitions").create(
        operands=parser.resolve_operands(captures, signature.inputs.data, parser.pos),
        regions=partitions,
    )
    p.set("partitionNumWarps", warps)
    p.set("partitionOpHolder", Region(Block([holder])))
    p.set_type("defaultPassthrough", signature.outputs.data)


@hooks.printer("ttg.warp_specialize")
def print_warp_specialize(p: Any) -> None:
    printer, holder = p.printer, p.op.partition_op_holder.block.first_op
    warps: Sequence[int] = p.op.partition_num_warps.get_values()
    if holder.attributes or len(warps) != len(holder.regions):
        p.generic()
        return
    printer.print_operands(holder.operands)
    p.attr_dict("partitionNumWarps", keyword=True)
    p.text("\ndefault ")
    p.region("defaultRegion")
    for number, (region, count) in enumerate(zip(holder.regions, warps, strict=True)):
        p.text(f"\npartition{number}(")
        printer.print_list(region.blocks[0].args, printer.print_block_argument)
        p.text(f") num_warps({count}) ")
        printer.print_region(region, print_entry_block_args=False)
    p.text(" : ")
    printer.print_function_type(holder.operand_types, p.op.result_types)
