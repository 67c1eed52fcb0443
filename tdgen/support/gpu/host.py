"""Launching kernels, waiting for them, and device memory."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.pattern_rewriter import PatternRewriter

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import functions, mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.symbol_tables import SymbolTables
from tdgen.runtime.text.tokens import peek
from tdgen.support.gpu import functions as kernels

hooks = Hooks()

# For each keyword of a launch: its operands' stem, and where its indices and its sizes
# begin among the body's arguments.
_LEVELS = {
    "clusters": ("clusterSize", 12, 15),
    "blocks": ("gridSize", 0, 6),
    "threads": ("blockSize", 3, 9),
}
_KNOWN_SIZES = [f"gpu.known_{level}_size" for level in ("block", "grid", "cluster")]
_CONTAINER = "gpu.container_module"


@hooks.directive_parser("AsyncDependencies")
def parse_dependencies(parser: rt.Parser) -> tuple[Any, Sequence[Any]]:
    """`async [%a, %b]`; either part may be left out."""
    is_async = parser.parse_optional_keyword("async")
    tokens = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE, parser.parse_unresolved_operand
    )
    return rt.make("!gpu.async.token") if is_async else None, tokens or ()


@hooks.directive_printer("AsyncDependencies")
def print_dependencies(printer: rt.Printer, _op: Any, token: Any, waited: Any) -> None:
    if token is not None:
        printer.print_string("async " if waited else "async")
    if waited:
        with printer.in_square_brackets():
            printer.print_list(waited, printer.print_ssa_value)


def _parse_level(p: rt.OpParser[Any], stem: str) -> list[rt.Parser.Argument]:
    """`(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)`: the indices, then the sizes."""
    names = []
    for is_size in (False, True):
        p.literal(*["in"] * is_size)
        for axis in "XYZ":
            p.literal("(" if axis == "X" else ",")
            names.append(p.parser.parse_argument(expect_type=False))
            if is_size:
                p.literal("=")
                p.operand(stem + axis)
                p.set_type(stem + axis, mlir.INDEX)
        p.literal(")")
    return [name.resolve(mlir.INDEX) for name in names]


@hooks.parser("gpu.launch")
def parse_launch(p: rt.OpParser[Any]) -> None:
    p.bind(parse_dependencies(p.parser), "type(asyncToken)", "asyncDependencies")
    p.set_type("asyncDependencies", rt.make("!gpu.async.token"))
    placed: dict[int, rt.Parser.Argument] = {}
    for keyword, (stem, indices, sizes) in _LEVELS.items():
        if keyword != "clusters" or p.follows(keyword):
            p.literal(keyword)
            places = (*range(indices, indices + 3), *range(sizes, sizes + 3))
            placed.update(zip(places, _parse_level(p, stem), strict=True))
    if p.accepts("dynamic_shared_memory_size"):
        p.set("dynamicSharedMemorySize", p.parser.parse_unresolved_operand())
        p.set_type("dynamicSharedMemorySize", builtin.i32)
    for name in ("module", "function"):
        if p.accepts(name):
            with p.parser.in_parens():
                p.attribute(name)
    p.region(
        "body", [*map(placed.__getitem__, sorted(placed)), *kernels.parse_buffers(p)]
    )
    p.attr_dict()


def _cluster_sizes(op: rt.Op) -> list[Any]:
    found = (op.field("clusterSize" + axis) for axis in "XYZ")
    return [size for size in found if size is not None]


def _first_buffer(launch: rt.Op) -> int:
    return 18 if _cluster_sizes(launch) else 12


@hooks.printer("gpu.launch")
def print_launch(p: rt.OpPrinter) -> None:
    printer, body = p.printer, p.value("body")
    if not body.blocks:
        p.generic()
        return
    if p.has("asyncToken", "asyncDependencies"):
        p.text(" ")
        print_dependencies(
            printer, p.op, p.value("asyncToken"), p.value("asyncDependencies")
        )
    arguments = body.first_block.args
    for keyword, (stem, indices, sizes) in _LEVELS.items():
        if p.has(stem + "X"):
            p.text(f" {keyword}")
            printer.print_operands(arguments[indices : indices + 3])
            for at, axis in enumerate("XYZ", sizes):
                p.text(" in (" if axis == "X" else ", ")
                printer.print_ssa_value(arguments[at])
                p.text(" = ")
                p.operand(stem + axis)
            p.text(")")
    if p.has("dynamicSharedMemorySize"):
        p.text(" dynamic_shared_memory_size ")
        p.operand("dynamicSharedMemorySize")
    for name in filter(p.has, ("module", "function")):
        p.text(f" {name}(")
        p.attribute(name)
        p.text(")")
    kernels.print_buffers(p, _first_buffer(p.op))
    p.text(" ")
    printer.print_region(body, print_entry_block_args=False)
    p.attr_dict("operandSegmentSizes", "module", "function", kernels.BUFFER_COUNT)


@hooks.verifier("gpu.launch")
def verify_cluster(op: rt.Op) -> None:
    if len(_cluster_sizes(op)) not in (0, 3):
        raise op.op_error("cluster size must be all present")


@hooks.region_verifier("gpu.launch")
def verify_launch(op: rt.Op) -> None:
    if not (blocks := op.field("body").blocks):
        return
    if kernels.lacks_arguments(op, _first_buffer(op)):
        raise op.op_error("unexpected number of region arguments")
    kernels.verify_buffers(op, _first_buffer(op))
    for last in (block.last_op for block in blocks):
        if not last.successors and last.name != "gpu.terminator":
            raise PlainError(
                last, "expected 'gpu.terminator' or a terminator with successors"
            )


@hooks.directive_parser("LaunchDimType")
def parse_size_type(parser: rt.Parser, cluster: Any) -> tuple[Any, ...]:
    is_written = parser.parse_optional_punctuation(":")
    type_ = parser.parse_type() if is_written else mlir.INDEX
    return type_, *[None if cluster is None else type_] * 3


@hooks.directive_printer("LaunchDimType")
def print_size_type(printer: rt.Printer, _op: object, type_: Any, *_rest: Any) -> None:
    if type_ != mlir.INDEX:
        printer.print_string(": ")
        printer.print_attribute(type_)


@hooks.directive_parser("LaunchFuncOperands")
def parse_kernel_operands(parser: rt.Parser) -> tuple[list[Any], list[Any]]:
    """`args(%a : f32, %b : i32)`, or nothing."""
    values, types = [], []

    def parse_one() -> None:
        values.append(parser.parse_unresolved_operand())
        parser.parse_punctuation(":")
        types.append(parser.parse_type())

    if peek(parser) == "args":
        parser.parse_keyword("args")
        parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_one)
    return values, types


@hooks.directive_printer("LaunchFuncOperands")
def print_kernel_operands(printer: rt.Printer, _op: Any, values: Any, _: Any) -> None:
    for index, value in enumerate(values):
        printer.print_string(", " if index else "args(")
        printer.print_ssa_value(value)
        printer.print_string(" : ")
        printer.print_attribute(value.type)
    printer.print_string(")" if values else "")


@hooks.verifier("gpu.launch_func")
def verify_launch_of_function(op: rt.Op) -> None:
    module = op.parent_op()
    while module is not None and module.name != "builtin.module":
        module = module.parent_op()
    if module is None:
        raise op.op_error("expected to belong to a module")
    if not isinstance(module.attributes.get(_CONTAINER), builtin.UnitAttr):
        raise op.op_error(
            f"expected the closest surrounding module to have the '{_CONTAINER}' attribute"
        )
    if len(set(mlir.types_of(_cluster_sizes(op)))) > 1:
        raise op.op_error("expects types of the cluster dimensions must be the same")


@hooks.attribute_verifier("gpu")
def verify_attribute(op: rt.Operation, name: str, value: Any) -> None:
    if name in _KNOWN_SIZES:
        if not mlir.is_dense_array(value, builtin.i32):
            raise rt.OpError(op, f"{name} must be a dense i32 array")
        if len(value) != 3:
            raise rt.OpError(op, f"{name} must contain exactly 3 elements")
    if name != _CONTAINER or not isinstance(value, builtin.UnitAttr):
        return
    if op.name != "builtin.module":
        raise PlainError(
            op, f"expected '{name}' attribute to be attached to 'builtin.module'"
        )
    tables = SymbolTables()
    for launch in op.walk():
        function = launch.parent_op() if launch.name == "gpu.launch_func" else None
        if function and function.parent_op() is op:
            _verify_kernel(launch, op, tables)


def _verify_kernel(launch: Any, module: rt.Operation, tables: SymbolTables) -> None:
    """The launch has not been verified yet. Faults of its own are reported when it is."""
    kernel = launch.properties.get("kernel")
    if not isinstance(kernel, builtin.SymbolRefAttr):
        return
    name = kernel.root_reference.data
    if (container := tables.lookup_in(module, name)) is None:
        raise launch.op_error(f"kernel container '{name}' is undefined")
    if container.name == "gpu.binary":
        return
    if container.name != "gpu.module":
        raise launch.op_error(f"kernel module '{name}' is undefined")
    if (function := tables.lookup_in(module, kernel)) is None:
        raise launch.op_error(f"kernel function '{kernel}' is undefined")
    if function.get_attr_or_prop("function_type") is None:
        raise launch.op_error(f"referenced kernel '{kernel}' is not a function")
    if "gpu.kernel" not in function.attributes:
        raise launch.op_error("kernel function is missing the 'gpu.kernel' attribute")
    if function.name != "gpu.func":
        return
    given = mlir.types_of(launch.field("kernelOperands"))
    wanted = functions.signature(function)[0]
    if len(given) != len(wanted):
        raise launch.op_error(
            f"got {len(given)} kernel operands but expected {len(wanted)}"
        )
    for index, (one, other) in enumerate(zip(given, wanted, strict=True)):
        if one != other:
            raise launch.op_error(f"type of function argument {index} does not match")


@hooks.verifier("gpu.alloc")
def verify_allocation(op: rt.Op) -> None:
    type_ = op.field("memref").type
    given, wanted = len(op.field("dynamicSizes")), mlir.shape(type_).count(mlir.DYNAMIC)
    if given != wanted:
        raise op.op_error(
            f"incorrect number of dynamic sizes, has {given}, expected {wanted}"
        )
    layout, symbols = type_.layout, 0
    if isinstance(layout, builtin.AffineMapAttr):
        symbols = layout.data.num_symbols
    elif isinstance(layout, builtin.StridedLayoutAttr):
        symbols = [layout.get_offset(), *layout.get_strides()].count(None)
    if len(op.field("symbolOperands")) != symbols:
        raise op.op_error("symbol operand count does not equal memref symbol count")


@hooks.verifier("gpu.memcpy")
def verify_copy(op: rt.Op) -> None:
    source, target = op.field("src").type, op.field("dst").type
    if source.element_type != target.element_type:
        raise op.op_error("arguments have incompatible element type")
    if not mlir.compatible_shapes(source, target):
        raise op.op_error("arguments have incompatible shape")


@hooks.fold("gpu.memcpy", "gpu.memset")
def look_through_casts(op: rt.Op, _constants: object) -> bool:
    is_changed = False
    for index, value in enumerate(op.operands):
        cast: Any = value.owner
        if mlir.is_a(cast, "memref.cast") and mlir.has_rank(cast.operands[0].type):
            op.operands[index], is_changed = cast.operands[0], True
    return is_changed


@hooks.canonicalizer("gpu.wait")
def erase_idle_wait(op: rt.Op, rewriter: PatternRewriter) -> None:
    waited, token = op.field("asyncDependencies"), op.field("asyncToken")
    if not waited if token is None else not token.uses:
        rewriter.erase(op)
    elif token is not None and len(waited) == 1:
        rewriter.replace(op, (), waited)
