"""Folding the `vector` ops that compute, mask and access memory."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.ir.affine import AffineDimExpr
from xdsl.rewriter import InsertPoint

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes import dense
from tdgen.runtime.folding import constant_of, defined_by
from tdgen.runtime.known_fields import unknown_field
from tdgen.runtime.numbers import constant_integer, uniform_number
from tdgen.runtime.ops.shaped_folds import absorb_casts
from tdgen.runtime.siblings import make_op
from tdgen.support.vector import transfers
from tdgen.support.vector.arithmetic import kind_of
from tdgen.support.vector.dims import bits, dims

hooks = Hooks()


@hooks.fold("vector.bitcast")
def fold_bitcast(op: Any, constants: Any) -> Any:
    source, result = op.source.type, op.result.type
    if source == result:
        return op.source
    if inner := defined_by(op.source, op.name):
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


@hooks.fold("vector.mask")
def fold_masked_transfer(op: Any, _constants: Any) -> bool:
    """No fold sees a masked op. This one changes nothing that a mask bears on."""
    masked = op.mask_region.block.first_op
    is_known = masked.name in transfers.TRANSFERS and not unknown_field(masked)
    return is_known and fold_transfer(masked, ())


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
