"""Simplifying affine ops: known operands move into their maps, and known results out."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Operation, SSAValue
from xdsl.ir.affine import AffineConstraintKind, AffineExpr, AffineMap
from xdsl.pattern_rewriter import PatternRewriter

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.attributes import affine
from tdgen.runtime.folding import Constants, defined_by
from tdgen.runtime.numbers import constant_integer, integers_attr
from tdgen.runtime.ops.base import Op
from tdgen.support.affine.loops import parallel_bounds
from tdgen.support.affine.operands import Inputs
from tdgen.support.arith.folds import make_constant
from tdgen.support.scf.rewrites import forward_unchanged, take_branch

hooks = Hooks()

hooks.constant("affine")(make_constant)

_ACCESSES = ("load", "store", "vector_load", "vector_store", "prefetch")
# A larger expression is not copied into its users: along a chain it could keep doubling.
_MOST_TERMS = 100


class Applied(NamedTuple):
    map: AffineMap
    operands: tuple[SSAValue, ...]


class _Composer:
    """Rebuilds expressions over the values that remain, each of them listed once."""

    def __init__(self, user: Operation) -> None:
        self._inputs = Inputs(user)
        self._values: list[SSAValue] = []

    def composed(self, map: AffineMap, operands: Sequence[SSAValue]) -> Applied:
        results = self._results(map, operands, False)
        leaves = {leaf for result in results for leaf in affine.leaves(result)}
        dims: list[SSAValue] = []
        symbols: list[SSAValue] = []
        renamed = {}
        for index, value in enumerate(self._values):
            for old, values, make in (
                (affine.dim(index), dims, affine.dim),
                (affine.symbol(index), symbols, affine.symbol),
            ):
                if old in leaves:
                    renamed[old] = make(len(values))
                    values.append(value)
        positions = range(len(self._values))
        new_dims = [renamed.get(affine.dim(i), 0) for i in positions]
        new_symbols = [renamed.get(affine.symbol(i), 0) for i in positions]
        results = [affine.substitute(r, new_dims, new_symbols) for r in results]
        return Applied(
            AffineMap(len(dims), len(symbols), (*results,)), (*dims, *symbols)
        )

    def _results(
        self, map: AffineMap, operands: Sequence[SSAValue], as_symbols: bool
    ) -> list[AffineExpr]:
        count = map.num_dims
        terms = [
            self._term(v, as_symbols or i >= count) for i, v in enumerate(operands)
        ]
        return [affine.substitute(r, terms[:count], terms[count:]) for r in map.results]

    def _term(self, value: SSAValue, as_symbol: bool) -> affine.Term:
        if (number := constant_integer(value)) is not None:
            return number
        inner = defined_by(value, "affine.apply")
        if inner and _is_composable(inner):
            return self._results(inner.field("map").data, inner.operands, as_symbol)[0]
        if value not in self._values:
            self._values.append(value)
        is_symbol = as_symbol or self._inputs.is_symbol(value)
        return (affine.symbol if is_symbol else affine.dim)(self._values.index(value))


def _is_composable(apply: Any) -> bool:
    """Only one level at a time: an op further up has had its own turn, or will have."""
    if any(defined_by(value, apply.name) for value in apply.operands):
        return False
    terms = apply.field("map").data.results[0].dfs()
    return next(islice(terms, _MOST_TERMS, None), None) is None


def _composed(op: Op, map: AffineMap, operands: Sequence[SSAValue]) -> Applied:
    return _Composer(op).composed(map, tuple(operands))


def _numbers(map: AffineMap) -> list[int] | None:
    numbers: list[Any] = [affine.value_of(result) for result in map.results]
    return None if None in numbers else numbers


@hooks.canonicalizer("affine.apply", "affine.min", "affine.max")
@hooks.canonicalizer(*(f"affine.{name}" for name in _ACCESSES))
def compose_map(op: Op, rewriter: PatternRewriter) -> None:
    map, operands = op.field("map").data, tuple(op.operands)
    start = len(operands) - map.num_dims - map.num_symbols
    new = _composed(op, map, operands[start:])
    if new != (map, operands[start:]):
        op.properties["map"] = builtin.AffineMapAttr(new.map)
        op.operands = [*operands[:start], *new.operands]
        for use in op.results[0].uses if op.name == "affine.apply" else ():
            rewriter.notify_op_modified(use.operation)
        rewriter.notify_op_modified(op)


@hooks.fold("affine.apply", "affine.min", "affine.max")
def fold_evaluation(op: Op, constants: Constants) -> Any:
    map = op.field("map").data
    if numbers := _numbers(map):
        return integers_attr(
            mlir.INDEX, [(min if op.name == "affine.min" else max)(numbers)]
        )
    inputs = [affine.dim(i) for i in range(map.num_dims)]
    inputs += [affine.symbol(i) for i in range(map.num_symbols)]  # type: ignore[misc]
    if len({*map.results}) == 1 and map.results[0] in inputs:
        return op.operands[inputs.index(map.results[0])]
    return None


def _known_sizes(op: Op, count: int) -> list[int] | None:
    """The basis without its outermost size, which only bounds an index."""
    basis = slices.mixed(op.field("static_basis"), op.field("dynamic_basis"))
    sizes: list[Any] = [
        size if isinstance(size, int) else constant_integer(size)
        for size in basis[len(basis) - count + 1 :]
    ]
    return sizes if all(size is not None and size > 0 for size in sizes) else None


@hooks.fold("affine.delinearize_index")
def fold_delinearize(op: Op, constants: Constants) -> Any:
    if len(op.results) == 1:
        return op.operands[0]
    rest, sizes = constant_integer(op.operands[0]), _known_sizes(op, len(op.results))
    if rest is None or not sizes:
        return None
    indices = []
    for size in reversed(sizes):
        rest, index = divmod(rest, size)
        indices.append(index)
    return [integers_attr(mlir.INDEX, [index]) for index in (rest, *reversed(indices))]


@hooks.fold("affine.linearize_index")
def fold_linearize(op: Op, constants: Constants) -> Any:
    values = op.field("multi_index")
    if len(values) == 1:
        return values[0]
    indices: list[Any] = [*map(constant_integer, values)]
    if None in indices or not (sizes := _known_sizes(op, len(values))):
        return None
    flat = indices[0]
    for index, size in zip(indices[1:], sizes, strict=True):
        flat = flat * size + index
    return integers_attr(mlir.INDEX, [flat])


@hooks.canonicalizer("affine.if")
def simplify_if(op: Op, rewriter: PatternRewriter) -> None:
    set_ = op.field("condition").data
    excesses = tuple(affine.sub(rule.lhs, rule.rhs) for rule in set_.constraints)
    map = AffineMap(set_.num_dims, set_.num_symbols, excesses)
    known = [affine.value_of(r) for r in _composed(op, map, op.operands).map.results]
    verdicts = [
        None if number is None else _holds(rule.kind, number)
        for rule, number in zip(set_.constraints, known, strict=True)
    ]
    if (False in verdicts or all(verdicts)) and len(op.regions[1].blocks) < 2:
        take_branch(op, all(verdicts), rewriter)


def _holds(kind: AffineConstraintKind, excess: int) -> bool:
    return {"eq": excess == 0, "ge": excess >= 0, "le": excess <= 0}[kind.name]


@hooks.canonicalizer("affine.for")
def simplify_for(op: Op, rewriter: PatternRewriter) -> None:
    inits, body = tuple(op.field("inits")), op.regions[0].block
    sides = ("lowerBound", "upperBound")
    old = [(op.field(f"{s}Map").data, tuple(op.field(f"{s}Operands"))) for s in sides]
    lower, upper = new = [_composed(op, *bound) for bound in old]
    starts, stops = _numbers(lower.map), _numbers(upper.map)
    if starts and stops and max(starts) >= min(stops):
        rewriter.replace(op, (), inits)
    elif new != old:
        for side, bound in zip(sides, new, strict=True):
            op.properties[f"{side}Map"] = builtin.AffineMapAttr(bound.map)
        op.operands = [*lower.operands, *upper.operands, *inits]
        sizes = (len(lower.operands), len(upper.operands), len(inits))
        op.properties["operandSegmentSizes"] = mlir.dense_array(builtin.i32, sizes)
        rewriter.notify_op_modified(op)
    else:
        forward_unchanged(op, inits, body, rewriter)


@hooks.canonicalizer("affine.parallel")
def compose_bounds(op: Op, rewriter: PatternRewriter) -> None:
    old = {}
    for side in ("lower", "upper"):
        _, dims, symbols = parallel_bounds(op, side)
        old[f"{side}BoundsMap"] = (op.field(f"{side}BoundsMap").data, (*dims, *symbols))
    new = {name: _composed(op, *bound) for name, bound in old.items()}
    if new != old:
        for name, bound in new.items():
            op.properties[name] = builtin.AffineMapAttr(bound.map)
        op.operands = [value for bound in new.values() for value in bound.operands]
        rewriter.notify_op_modified(op)
