"""What the threads of a block or subgroup do together."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.pattern_rewriter import PatternRewriter

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import branches, mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.folding import defined_by
from tdgen.runtime.text.tokens import KEYWORD, peek
from tdgen.support.amdgpu.queries import repeated
from tdgen.support.gpu.attributes import case_of

hooks = Hooks()

_ON_FLOATS = ("minnumf", "maxnumf", "minimumf", "maximumf")
_ON_INTEGERS = ("minsi", "minui", "maxsi", "maxui", "and", "or", "xor")


@hooks.result_names(
    *(
        f"gpu.{name}_id"
        for name in ("thread", "block", "cluster", "cluster_block", "global")
    ),
    *(f"gpu.{name}_dim" for name in ("block", "cluster", "grid")),
    "gpu.cluster_dim_blocks",
)
def name_index(op: rt.Op) -> str:
    return f"{op.name.removeprefix('gpu.')}_{case_of(op.field('dimension'))}"


@hooks.directive_parser("AllReduceOperation")
def parse_reduction(parser: rt.Parser) -> Any:
    if not KEYWORD.fullmatch(word := peek(parser)):
        return None
    if word not in ("add", "mul", *_ON_FLOATS, *_ON_INTEGERS):
        parser.raise_error("invalid op kind")
    return rt.make("#gpu.all_reduce_op", parser.parse_keyword(word))


@hooks.directive_printer("AllReduceOperation")
def print_reduction(printer: rt.Printer, _op: object, reduction: Any) -> None:
    if reduction is not None:
        printer.print_string(" " + case_of(reduction))


def _verify_reduction(op: rt.Op) -> None:
    kind, type_ = case_of(op.field("op")), op.results[0].type
    is_float = mlir.is_float(mlir.element_type_or_self(type_))
    if kind in (_ON_INTEGERS if is_float else _ON_FLOATS):
        raise PlainError(
            op, f"`{kind}` reduction operation is not compatible with type '{type_}'"
        )


@hooks.region_verifier("gpu.all_reduce")
def verify_block_reduction(op: rt.Op) -> None:
    blocks, type_ = op.field("body").blocks, op.results[0].type
    if bool(blocks) == (op.field("op") is not None):
        raise PlainError(op, "expected either an op attribute or a non-empty body")
    if not blocks:
        _verify_reduction(op)
        return
    if len(blocks[0].args) != 2:
        raise PlainError(op, "expected two region arguments")
    if set(blocks[0].arg_types) != {type_}:
        raise PlainError(op, "incorrect region argument type")
    yields = [b.last_op for b in blocks if b.last_op.name == "gpu.yield"]
    for end in yields:
        if len(end.operands) != 1:
            raise PlainError(op, "expected one gpu.yield operand")
        if end.operands[0].type != type_:
            raise PlainError(op, "incorrect gpu.yield type")
    if not yields:
        raise PlainError(op, "expected gpu.yield op in region")


@hooks.verifier("gpu.subgroup_reduce")
def verify_subgroup_reduction(op: rt.Op) -> None:
    if mlir.is_scalable_vector(op.results[0].type):
        raise op.op_error("is not compatible with scalable vector types")
    _verify_reduction(op)
    size, stride = (mlir.value_of(op.field(f"cluster_{n}")) for n in ("size", "stride"))
    if size is not None and not mlir.is_power_of_two(size):
        raise op.op_error(f"cluster size {int(size)} is not a power of two")
    if stride != 1 and size is None:
        raise op.op_error(
            "cluster stride can only be specified if cluster size is specified"
        )
    if not mlir.is_power_of_two(stride):
        raise op.op_error(f"cluster stride {int(stride)} is not a power of two")


@hooks.fold("gpu.all_reduce", "gpu.subgroup_reduce")
def fold_reduction(op: rt.Op, _constants: object) -> Any:
    """Every thread of a launch runs its entry block, so a reduction there is uniform."""
    if mlir.value_of(op.properties.get("cluster_size")) == 1:
        return op.operands[0]
    owner: Any = op.parent_op()
    if "uniform" in op.properties or not mlir.is_a(owner, "gpu.launch"):
        return None
    if op.parent is not owner.regions[0].first_block:
        return None
    op.properties["uniform"] = builtin.UnitAttr()
    return True


@hooks.verifier("gpu.rotate")
def verify_rotation(op: rt.Op) -> None:
    offset, width = (int(mlir.value_of(op.field(n))) for n in ("offset", "width"))
    if offset >= width:
        raise op.op_error(f"offset must be in the range [0, {width})")


@hooks.verifier("gpu.subgroup_broadcast")
def verify_broadcast(op: rt.Op) -> None:
    has_lane = op.field("lane") is not None
    if has_lane != (case_of(op.field("broadcast_type")) == "specific_lane"):
        verb = "can only" if has_lane else "must"
        raise op.op_error(f"lane {verb} be specified for `specific_lane` broadcast")


@hooks.fold("gpu.subgroup_broadcast")
def fold_broadcast(op: rt.Op, _constants: object) -> Any:
    """Lanes that left a loop at different times may hold different broadcasts."""
    source = defined_by(op.field("src"), op.name)
    return op.field("src") if source and source.parent.is_ancestor(op) else None


@hooks.canonicalizer("gpu.barrier")
def erase_repeated_barrier(op: rt.Op, rewriter: PatternRewriter) -> None:
    if repeated(op):
        rewriter.erase(op)


@hooks.parser("gpu.warp_execute_on_lane_0")
def parse_single_lane(p: rt.OpParser[Any]) -> None:
    """`(%lane)[32] args(%a : f32) -> (f32) { ... }`."""
    with p.parser.in_parens():
        p.operand("laneid")
    p.set_type("laneid", mlir.INDEX)
    with p.parser.in_square_brackets():
        p.set("warp_size", p.parser.parse_integer())
    if p.accepts("args"):
        with p.parser.in_parens():
            p.operand("args")
            p.literal(":")
            p.type("args")
    if p.accepts("->"):
        is_listed = p.accepts("(")
        p.type("results")
        p.literal(*[")"] * is_listed)
    p.region("warpRegion")
    p.ensure_terminators("gpu.yield")
    p.attr_dict()


@hooks.printer("gpu.warp_execute_on_lane_0")
def print_single_lane(p: rt.OpPrinter) -> None:
    p.printer.print_operands([p.value("laneid")])
    p.text(f"[{int(mlir.value_of(p.value('warp_size')))}]")
    if p.has("args"):
        p.text(" args(")
        p.operand("args")
        p.text(" : ")
        p.type("args")
        p.text(")")
    if p.has("results"):
        p.text(" -> (")
        p.type("results")
        p.text(")")
    p.text(" ")
    p.region("warpRegion", implicit_terminator=True)
    p.attr_dict("warp_size")


@hooks.verifier("gpu.warp_execute_on_lane_0")
def verify_single_lane(op: rt.Op) -> None:
    body = op.field("warpRegion").block
    if len(op.field("args")) != len(body.args):
        raise op.op_error("expected same number op arguments and block arguments.")
    if len(body.last_op.operands) != len(op.results):
        raise op.op_error("expected same number of yield operands and return values.")
    inside, outside = (*body.args, *body.last_op.operands), (
        *op.field("args"),
        *op.results,
    )
    for whole, share in zip(inside, outside, strict=True):
        if whole.type != share.type:
            _verify_share(op, whole.type, share.type)


def _verify_share(op: rt.Op, whole: Any, share: Any) -> None:
    """A lane's share of a vector, times the number of lanes, must be the whole of it."""
    if not all(isinstance(type_, builtin.VectorType) for type_ in (whole, share)):
        raise op.op_error("expected vector type for distributed operands.")
    if mlir.rank(whole) != mlir.rank(share) or whole.element_type != share.element_type:
        raise op.op_error(
            "expected distributed vectors to have same rank and element type."
        )
    sizes = zip(mlir.shape(whole), mlir.shape(share), strict=True)
    for index, (large, small) in enumerate(sizes):
        if large % small:
            raise op.op_error(
                f"expected expanded vector dimension #{index} ({large}) to be a "
                f"multipler of the distributed vector dimension ({small})"
            )
    lanes = int(mlir.value_of(op.field("warp_size")))
    if mlir.element_count(whole) != mlir.element_count(share) * lanes:
        raise op.op_error(
            f"incompatible distribution dimensions from '{whole}' to '{share}' "
            f"with warp size = {lanes}"
        )


@hooks.verifier("RegionBranchOpInterface")
def verify_edges(op: rt.Op) -> None:
    """Types differ across the region's edges, so only the counts must agree."""
    for end in branches.exits(op.regions[0]):
        if len(end.operands) != len(op.results):
            branches.verify_edge(op, end, end.operands, None, op.results)
