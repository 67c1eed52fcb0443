"""Folding the `vector` ops."""

from functools import cache
from math import prod
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, OpResult, SSAValue
from xdsl.ir.affine import AffineDimExpr
from xdsl.rewriter import InsertPoint

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.attributes import dense
from tdgen.runtime.folding import constant_of
from tdgen.runtime.numbers import constant_integer, uniform_number
from tdgen.runtime.ops.shaped_folds import absorb_casts, made_by, with_constants
from tdgen.runtime.siblings import make_op
from tdgen.support.vector import transfers
from tdgen.support.vector.arithmetic import kind_of
from tdgen.support.vector.dims import bits, dims
from tdgen.support.vector.moves import MOVES, Pick, picks_of, shape_of

hooks = Hooks()

# Folds look at each element, and back through this many ops.
_MOST_ELEMENTS = 4096
_FARTHEST = 8
# A larger constant is not written out again with a few elements changed.
_LARGEST_CONSTANT = 256


@hooks.fold(*MOVES)
def fold_move(op: Any, constants: list[Attribute | None]) -> Any:
    if op.name in ("vector.extract", "vector.insert") and op.dynamic_position:
        return _fix_positions(op) or _fold_splat(op, constants)
    if op.name == "vector.shape_cast" and (inner := made_by(op.source, op.name)):
        op.operands = [inner.source]
        return True
    picks = _picks(op)
    if picks is None:
        is_idle = op.name in ("vector.broadcast", "vector.shape_cast")
        if is_idle and op.operand_types == op.result_types:
            return op.operands[0]
        return _fold_splat(op, constants)
    step = len(picks) // len(op.results)
    folded = [
        _same_as(result, picks[index * step :][:step])
        for index, result in enumerate(op.results)
    ]
    return None if any(item is None for item in folded) else folded


def _picks(op: Any) -> list[Pick] | None:
    sizes = (prod(shape_of(value)) for value in (*op.operands, *op.results))
    return picks_of(op) if max(sizes) <= _MOST_ELEMENTS else None


def _fold_splat(op: Any, constants: list[Attribute | None]) -> Any:
    """Wherever the elements of a splat go, they make a splat."""
    moved = constants[: 1 if op.name == "vector.extract" else None]
    first, *others = map(dense.items_of, moved)
    if first is None or len(first) > 1 or any(other != first for other in others):
        return None
    found = [dense.constant_of_items(type_, first) for type_ in op.result_types]
    return None if any(item is None for item in found) else found


def _fix_positions(op: Any) -> bool:
    shape = shape_of(op.source if op.name == "vector.extract" else op.dest)
    given = slices.mixed(op.static_position, op.dynamic_position)
    position = [
        number if isinstance(number, int) and 0 <= number < size else item
        for item, number, size in zip(given, with_constants(given), shape, strict=False)
    ]
    static, values = slices.split(position)
    if len(values) == len(op.dynamic_position):
        return False
    op.operands = [*op.operands[: -len(op.dynamic_position)], *values]
    op.properties["static_position"] = mlir.dense_array(builtin.i64, static)
    return True


def _same_as(result: SSAValue, picks: list[Pick]) -> SSAValue | Attribute | None:
    """An earlier value or a constant that has just these elements."""
    for _ in range(_FARTHEST):
        if picks[0] is None or None in picks:
            return None
        source = picks[0][0]
        is_whole = picks == [(source, place) for place in range(len(picks))]
        if is_whole and source.type == result.type:
            return source
        if (constant := _constant(result.type, picks)) is not None:
            return constant
        if (earlier := _step_back(picks)) == picks:
            break
        picks = earlier
    return None


def _constant(type_: Attribute, picks: Any) -> Attribute | None:
    found = {}
    for value in {value for value, _ in picks}:
        if (items := dense.items_of(constant_of(value))) is None:
            return None
        found[value] = items
    items = [found[value][place % len(found[value])] for value, place in picks]
    is_splat = len(set(items)) == 1
    if not is_splat and len(items) > _LARGEST_CONSTANT:
        return None
    return dense.constant_of_items(type_, items[:1] if is_splat else items)


def _step_back(picks: Any) -> list[Pick]:
    @cache
    def origins(value: SSAValue) -> list[Pick] | None:
        if not isinstance(value, OpResult) or value.op.name not in MOVES:
            return None
        found = _picks(value.op)
        return found and found[value.index * prod(shape_of(value)) :]

    return [
        earlier[place] if (earlier := origins(value)) else (value, place)
        for value, place in picks
    ]


@hooks.fold("vector.bitcast")
def fold_bitcast(op: Any, constants: Any) -> Any:
    source, result = op.source.type, op.result.type
    if source == result:
        return op.source
    if inner := made_by(op.source, op.name):
        op.operands = [inner.source]
        return True
    widths = {bits(type_.element_type) for type_ in (source, result)}
    items = dense.items_of(constants[0])
    if not (
        items and widths <= {8, 16, 32, 64} and dense.is_storable(result.element_type)
    ):
        return None
    size = result.element_type.compile_time_size
    data = b"".join(items) * (max(size // len(items[0]), 1) if len(items) == 1 else 1)
    parts = [data[i : i + size] for i in range(0, len(data), size)]
    if len(set(parts)) == 1:
        return dense.constant_of_items(result, parts[:1])
    return dense.constant_of_items(result, parts) if len(items) > 1 else None


@hooks.fold("vector.multi_reduction")
def fold_multi_reduction(op: Any, constants: Any) -> Any:
    """Over no dimension it only combines the source with the accumulator."""
    is_idle = kind_of(op) in ("add", "or", "xor") and uniform_number(constants[1]) == 0
    is_exact = not mlir.is_float(op.source.type.element_type)
    is_same = not len(op.reduction_dims) and op.source.type == op.dest.type
    return op.source if is_idle and is_exact and is_same else None


# Masks


def _uniform_mask(type_: Any, is_set: bool) -> Attribute | None:
    return dense.constant_of_items(type_, [builtin.i1.pack((-is_set,))])


@hooks.fold("vector.constant_mask")
def fold_constant_mask(op: Any, _constants: Any) -> Any:
    type_, bounds = op.results[0].type, mlir.elements(op.mask_dim_sizes)
    if 0 in bounds or bounds == (type_.get_shape() or (1,)):
        return _uniform_mask(type_, 0 not in bounds)
    return None


@hooks.canonicalizer("vector.create_mask")
def fix_mask(op: Any, rewriter: Any) -> None:
    type_, given = op.results[0].type, [*map(constant_integer, op.operands)]
    bounds = [bound for bound in given if bound is not None]
    if bounds and min(bounds) <= 0:
        bounds = [0] * len(given)
    elif None in given or mlir.is_scalable_vector(type_):
        return
    sizes = map(min, bounds, type_.get_shape() or (1,))
    fixed = mlir.dense_array(builtin.i64, sizes)
    mask = make_op(op, "vector.constant_mask", (), [type_], mask_dim_sizes=fixed)
    rewriter.replace(op, mask)


def _is_always(mask: SSAValue, is_set: bool) -> bool:
    number = uniform_number(constant_of(mask))
    return number is not None and bool(number) == is_set


@hooks.canonicalizer("vector.mask")
def drop_idle_mask(op: Any, rewriter: Any) -> None:
    *masked, terminator = op.mask_region.block.ops
    if not _is_always(op.mask, True) and (masked or op.passthru is not None):
        return
    for inner in masked:
        inner.detach()
        rewriter.insert(inner, InsertPoint.before(op))
    rewriter.replace(op, (), [*terminator.operands])


# Memory


@hooks.fold("vector.load", "vector.store", "vector.maskedload", "vector.maskedstore")
def fold_access(op: Any, _constants: Any) -> bool:
    return absorb_casts(op)


@hooks.canonicalizer(
    "vector.compressstore",
    "vector.expandload",
    "vector.gather",
    "vector.maskedload",
    "vector.maskedstore",
    "vector.scatter",
)
def drop_unset_access(op: Any, rewriter: Any) -> None:
    if _is_always(op.mask, False):
        left = op.pass_thru if "pass_thru" in op.layout.fields else op.base
        rewriter.replace(op, (), [left][: len(op.results)])


@hooks.fold(*transfers.TRANSFERS)
def fold_transfer(op: Any, _constants: Any) -> bool:
    """Mark the dimensions that are known to stay inside the source."""
    if mlir.is_memref(op.base.type) and absorb_casts(op):
        return True
    stated = [bool(flag.value.data) for flag in op.in_bounds]
    found, shape = [*stated], op.base.type.get_shape()
    results = op.permutation_map.data.results
    for index, dim in enumerate(dims(transfers.vector_type(op))[: len(results)]):
        if isinstance(along := results[index], AffineDimExpr) and not dim.is_scalable:
            start = constant_integer(op.indices[along.position])
            fits = start is not None and 0 <= start <= shape[along.position] - dim.size
            found[index] |= fits
    if found != stated:
        flags = map(builtin.BoolAttr.from_bool, found)
        op.properties["in_bounds"] = builtin.ArrayAttr(flags)
    return found != stated
