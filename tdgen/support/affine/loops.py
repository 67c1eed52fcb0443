"""The syntax and the checks of affine loops and conditions."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap
from xdsl.parser import UnresolvedOperand

from tdgen.hooks import Hooks
from tdgen.ir import bundled
from tdgen.runtime import affine_syntax, branches, lists, mlir
from tdgen.runtime.attributes import affine
from tdgen.runtime.bodies import parse_body, print_body
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter
from tdgen.support.affine.operands import (
    input_count,
    parse_inputs,
    print_inputs,
    verify_inputs,
)
from tdgen.support.scf import syntax as scf

hooks = Hooks()

_YIELD = "affine.yield"
# Each bound, and the word that combines several results of its map.
_SIDES = (("lower", "max"), ("upper", "min"))
_SYMBOL = AffineMap(0, 1, (affine.symbol(0),))


@hooks.region_verifier("RegionBranchOpInterface")
def verify_flow(op: Op) -> None:
    if op.name == "affine.for":
        branches.verify_loop_edges(op, op.field("inits"), 1)
        return
    if op.regions[1].first_block is None:
        branches.verify_edge(op, None, (), None, op.results)
    branches.verify_yields(op)


@hooks.region_verifier("LoopLikeOpInterface")
def verify_carried(op: Op) -> None:
    if op.name == "affine.for":
        body: Any = op.regions[0].block
        inits, yielded = op.field("inits"), body.last_op.operands
        branches.verify_loop(op, inits, body.args[1:], yielded)


@hooks.verifier(_YIELD)
def verify_yield(op: Op) -> None:
    owner: Any = op.parent_op()
    if not mlir.is_a(owner, "affine.if", "affine.for", "affine.parallel"):
        raise op.op_error("only terminates affine.if/for/parallel regions")
    if len(owner.results) != len(op.operands):
        raise op.op_error(
            "parent of yield must have same number of results as the yield operands"
        )
    if owner.result_types != op.operand_types:
        raise op.op_error("types mismatch between yield op and its parent")


# ---- affine.if


@hooks.parser("affine.if")
def parse_if(p: OpParser[Any]) -> None:
    start, condition = p.parser.pos, p.parser.parse_attribute()
    if not isinstance(condition, builtin.AffineSetAttr):
        p.parser.raise_error("invalid kind of attribute specified", start)
    operands, dims = parse_inputs(p)
    if dims != condition.data.num_dims:
        p.fail("dim operand count and integer set dim count must match")
    if len(operands) != input_count(condition.data):
        p.fail("symbol operand count and integer set symbol count must match")
    p.set("condition", condition)
    lists.set_operands(
        p, p.layout.groups["operand"].members[0].name, operands, mlir.INDEX
    )
    scf.parse_branches(p, _YIELD)


@hooks.printer("affine.if")
def print_if(p: OpPrinter) -> None:
    p.text(" ")
    p.printer.print_attribute(p.value("condition"))
    print_inputs(p.printer, p.op.operands, p.value("condition").data.num_dims)
    lists.print_arrow_types(p.printer, p.op.result_types)
    scf.print_branches(p)
    p.attr_dict("condition")


@hooks.verifier("affine.if")
def verify_if(op: Op) -> None:
    condition = op.field("condition").data
    if len(op.operands) != input_count(condition):
        raise op.op_error(
            "operand count and condition integer set dimension and symbol count "
            "must match"
        )
    verify_inputs(op, op.operands, condition.num_dims)


# ---- affine.for


def _parse_bound(p: OpParser[Any], side: str, word: str) -> None:
    has_word, start = p.accepts(word), p.parser.pos
    operands = lists.parse_operands(p.parser)
    if len(operands) > 1:
        p.fail("expected only one loop bound operand")
    found = builtin.AffineMapAttr(_SYMBOL) if operands else p.parser.parse_attribute()
    if isinstance(found, builtin.IntegerAttr):
        found = builtin.AffineMapAttr(AffineMap.point_map(found.value.data))
    elif not isinstance(found, builtin.AffineMapAttr):
        p.fail("expected valid affine map representation for loop bounds")
    elif not operands:
        operands, dims = parse_inputs(p)
        if dims != found.data.num_dims:
            p.fail("dim operand count and affine map dim count must match")
        if len(operands) != input_count(found.data):
            p.fail("symbol operand count and affine map symbol count must match")
        if len(found.data.results) > 1 and not has_word:
            p.parser.raise_error(
                f"custom op 'affine.for' {side} loop bound affine map with multiple "
                f"results requires '{word}' prefix",
                start,
            )
    p.set(f"{side}BoundMap", found)
    lists.set_operands(p, f"{side}BoundOperands", operands, mlir.INDEX)


def _print_bound(p: OpPrinter, side: str, word: str) -> None:
    stored, operands = p.value(f"{side}BoundMap"), p.value(f"{side}BoundOperands")
    map = stored.data
    if map == _SYMBOL:
        p.printer.print_ssa_value(operands[0])
    elif len(map.results) == 1 and not operands and _is_number(map.results[0]):
        p.text(str(map.results[0]))
    else:
        p.text(f"{word} " * (len(map.results) != 1))
        p.printer.print_attribute(stored)
        print_inputs(p.printer, operands, map.num_dims)


def _is_number(expr: AffineExpr) -> bool:
    return affine.value_of(expr) is not None


@hooks.parser("affine.for")
def parse_for(p: OpParser[Any]) -> None:
    counter = lists.parse_argument_name(p.parser).resolve(mlir.INDEX)
    counter.location = p.parser.parse_optional_location()
    for literal, side in zip(("=", "to"), _SIDES, strict=True):
        p.literal(literal)
        _parse_bound(p, *side)
    step = p.parser.parse_integer(allow_boolean=False) if p.accepts("step") else 1
    if not 0 <= step < 2**63:
        p.fail("expected step to be representable as a positive signed integer")
    p.set("step", step)
    carried = scf.parse_carried(p, "inits")
    parse_body(p, "region", [counter, *carried], _YIELD)
    p.attr_dict()


@hooks.printer("affine.for")
def print_for(p: OpPrinter) -> None:
    p.text(" ")
    p.printer.print_ssa_value(counter := p.op.regions[0].block.args[0])
    if p.printer.print_debuginfo:
        p.text(" ")
        p.printer.print_attribute(counter.location)
    for literal, side in zip((" = ", " to "), _SIDES, strict=True):
        p.text(literal)
        _print_bound(p, *side)
    if (step := p.value("step").value.data) != 1:
        p.text(f" step {step}")
    scf.print_carried(p, "inits")
    print_body(p.printer, p.op.regions[0], bool(p.op.results))
    p.attr_dict("lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes")


@hooks.region_verifier("affine.for")
def verify_for(op: Op) -> None:
    if op.regions[0].block.arg_types[:1] != (mlir.INDEX,):
        raise op.op_error(
            "expected body to have a single index argument for the induction variable"
        )
    for side, _ in _SIDES:
        map, operands = op.field(f"{side}BoundMap"), op.field(f"{side}BoundOperands")
        if len(operands) != input_count(map.data):
            raise op.op_error(f"expected an operand for each input of its {side} bound")
        verify_inputs(op, operands, map.data.num_dims)
    for side, _ in _SIDES:
        if not op.field(f"{side}BoundMap").data.results:
            raise op.op_error(f"expected {side} bound map to have at least one result")


# ---- affine.parallel


class Bounds(NamedTuple):
    """One side of an `affine.parallel`: some expressions for each of its loops."""

    groups: list[Sequence[AffineExpr]]
    dims: Sequence[SSAValue]
    symbols: Sequence[SSAValue]


def parallel_bounds(op: Any, side: str) -> Bounds:
    map = op.field(f"{side}BoundsMap").data
    skipped = input_count(op.field("lowerBoundsMap").data) if side == "upper" else 0
    inputs = op.operands[skipped : skipped + input_count(map)]
    sizes = mlir.elements(op.field(f"{side}BoundsGroups"))
    ends = zip(accumulate(sizes), sizes, strict=True)
    groups: list[Any] = [map.results[end - size : end] for end, size in ends]
    return Bounds(groups, inputs[: map.num_dims], inputs[map.num_dims :])


def reduction_kinds(op: Any) -> list[str]:
    return [_kind_names()[kind.value.data] for kind in op.field("reductions")]


def _kind_names() -> list[str]:
    """The spelling of each kind of reduction, by its number."""
    return [str(kind) for kind in sorted(bundled.arith.AtomicRMWKind)]


def _parse_bounds(p: OpParser[Any], side: str, word: str) -> list[UnresolvedOperand]:
    """`(0, max(%i, 4))`. Equal values of different expressions share one input."""
    dims: dict[tuple[str, int], UnresolvedOperand] = {}
    symbols: dict[tuple[str, int], UnresolvedOperand] = {}

    def positions(seen: dict[Any, Any], values: Sequence[Any]) -> list[int]:
        keys = [(value.operand_name, value.index) for value in values]
        for key, value in zip(keys, values, strict=True):
            seen.setdefault(key, value)
        return [list(seen).index(key) for key in keys]

    def parse_group() -> list[AffineExpr]:
        if p.accepts(word):
            parens = p.parser.Delimiter.PAREN
            map, inputs = affine_syntax.parse_map_of_values(p.parser, parens)
            exprs, own = map.results, (inputs[: map.num_dims], inputs[map.num_dims :])
        else:
            expr, own_dims, own_symbols = affine_syntax.parse_expr_of_values(p.parser)
            exprs, own = (expr,), (own_dims, own_symbols)
        new_dims = [affine.dim(i) for i in positions(dims, own[0])]
        new_symbols = [affine.symbol(i) for i in positions(symbols, own[1])]
        return [affine.substitute(e, new_dims, new_symbols) for e in exprs]

    groups = p.parser.parse_comma_separated_list(p.parser.Delimiter.PAREN, parse_group)
    results = tuple(expr for group in groups for expr in group)
    map = AffineMap(len(dims), len(symbols), results)
    p.set(f"{side}BoundsMap", builtin.AffineMapAttr(map))
    type_ = mlir.tensor_type(len(groups), builtin.i32)
    p.set(f"{side}BoundsGroups", mlir.dense_elements(type_, [len(g) for g in groups]))
    return [*dims.values(), *symbols.values()]


def _parse_reduction(p: OpParser[Any]) -> Attribute:
    start, text = p.parser.pos, p.parser.parse_str_literal()
    if text not in _kind_names():
        p.parser.raise_error(f'invalid reduction value: "{text}"', start)
    return mlir.integer_attr(builtin.i64, _kind_names().index(text))


@hooks.parser("affine.parallel")
def parse_parallel(p: OpParser[Any]) -> None:
    parser, parens = p.parser, p.parser.Delimiter.PAREN
    counters = [name.resolve(mlir.INDEX) for name in lists.parse_argument_names(parser)]
    operands = []
    for literal, side in zip(("=", "to"), _SIDES, strict=True):
        p.literal(literal)
        operands += _parse_bounds(p, *side)
    lists.set_operands(p, "mapOperands", operands, mlir.INDEX)
    steps: list[Any] = [1] * len(counters)
    if p.accepts("step"):
        exprs = affine_syntax.parse_map_of_values(parser, parens)[0].results
        if None in (steps := [affine.value_of(expr) for expr in exprs]):
            p.fail("steps must be constant integers")
    p.set("steps", mlir.number_array(builtin.i64, steps))
    reductions = []
    if p.accepts("reduce"):
        reductions = parser.parse_comma_separated_list(
            parens, lambda: _parse_reduction(p)
        )
    p.set("reductions", builtin.ArrayAttr(reductions))
    p.set("results", lists.parse_arrow_types(parser))
    parse_body(p, "region", counters, _YIELD)
    p.attr_dict()


def _print_bounds(p: OpPrinter, side: str, word: str) -> None:
    groups, dims, symbols = parallel_bounds(p.op, side)

    def print_group(exprs: Sequence[AffineExpr]) -> None:
        p.text("" if len(exprs) == 1 else f"{word}(")
        affine_syntax.print_exprs_of_values(p.printer, exprs, dims, symbols)
        p.text("" if len(exprs) == 1 else ")")

    with p.printer.in_parens():
        p.printer.print_list(groups, print_group)


@hooks.printer("affine.parallel")
def print_parallel(p: OpPrinter) -> None:
    op = p.op
    p.text(" ")
    lists.print_operands(p.printer, op.regions[0].block.args, "()")
    for literal, side in zip((" = ", " to "), _SIDES, strict=True):
        p.text(literal)
        _print_bounds(p, *side)
    steps = [step.value.data for step in p.value("steps")]
    if any(step != 1 for step in steps):
        p.text(f" step ({', '.join(map(str, steps))})")
    if op.results:
        kinds = ", ".join(f'"{kind}"' for kind in reduction_kinds(op))
        p.text(f" reduce ({kinds})")
        lists.print_arrow_types(p.printer, op.result_types, always_bracket=True)
    print_body(p.printer, op.regions[0], bool(op.results))
    p.attr_dict(*op.properties)


def _reduces(kind: str, type_: Attribute) -> bool:
    if kind.endswith("f"):
        return mlir.is_float(type_)
    if kind in ("maxs", "mins"):
        return mlir.is_signed_integer(type_)
    if kind in ("maxu", "minu"):
        return mlir.is_unsigned_integer(type_)
    return kind == "assign" or mlir.is_integer(type_)


@hooks.verifier("affine.parallel")
def verify_parallel(op: Op) -> None:
    rank, arguments = len(op.field("steps")), len(op.regions[0].block.args)
    sizes = {s: mlir.elements(op.field(f"{s}BoundsGroups")) for s, _ in _SIDES}
    if {arguments, *map(len, sizes.values())} != {rank}:
        raise op.op_error(
            f"the number of region arguments ({arguments}) and the number of map groups "
            f"for lower ({len(sizes['lower'])}) and upper bound "
            f"({len(sizes['upper'])}), and the number of steps ({rank}) must all match"
        )
    maps = {side: op.field(f"{side}BoundsMap").data for side in sizes}
    for side, groups in sizes.items():
        if 0 in groups:
            raise op.op_error(f"expected {side} bound map to have at least one result")
        if sum(groups) != len(maps[side].results):
            raise op.op_error(
                f"expected {side} bounds map to have {sum(groups)} results"
            )
    kinds = reduction_kinds(op)
    if len(kinds) != len(op.results):
        raise op.op_error("a reduction must be specified for each output")
    if not all(map(_reduces, kinds, op.result_types)):
        raise op.op_error("result type cannot match reduction attribute")
    if len(op.operands) != sum(map(input_count, maps.values())):
        raise op.op_error("expected an operand for each input of its bounds")
    for side in sizes:
        _, dims, symbols = parallel_bounds(op, side)
        verify_inputs(op, [*dims, *symbols], len(dims))
