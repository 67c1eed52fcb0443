"""Folding the `memref` ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import SSAValue

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.folding import defined_by
from tdgen.runtime.known_fields import unknown_field
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops import shaped_folds
from tdgen.runtime.ops.shaped import dims_of
from tdgen.runtime.ops.shaped_folds import absorb_casts, index_attr
from tdgen.runtime.siblings import make_op
from tdgen.runtime.strides import known, strided

hooks = Hooks()

hooks.fold("memref.rank")(shaped_folds.fold_rank)


@hooks.fold(
    "memref.atomic_rmw",
    "memref.copy",
    "memref.dealloc",
    "memref.dma_start",
    "memref.dma_wait",
    "memref.load",
    "memref.prefetch",
    "memref.store",
)
def fold_access(op: Any, _constants: Any) -> bool:
    # A memref that is itself stored must keep the type of the elements.
    stores_memref = op.name == "memref.store" and mlir.is_memref(op.operands[0].type)
    return not stores_memref and absorb_casts(op)


@hooks.canonicalizer("memref.copy")
def erase_idle_copy(op: Any, rewriter: Any) -> None:
    is_empty = any(mlir.has_rank(t) and 0 in t.get_shape() for t in op.operand_types)
    if is_empty or op.source is op.target:
        rewriter.erase(op)


@hooks.canonicalizer("memref.alloc", "memref.alloca")
def erase_unread_buffer(op: Any, rewriter: Any) -> None:
    if all(
        (use.operation.name, use.index) in _UNSEEN and not unknown_field(use.operation)
        for use in op.memref.uses
    ):
        for user in [*(use.operation for use in op.memref.uses), op]:
            rewriter.erase(user)


# The operands through which nothing learns what a buffer holds.
_UNSEEN = {("memref.dealloc", 0), ("memref.store", 1)}


@hooks.fold("memref.assume_alignment")
def fold_assume_alignment(op: Any, _constants: Any) -> Any:
    inner = defined_by(op.memref, op.name)
    return op.memref if inner and inner.alignment == op.alignment else None


@hooks.fold("memref.cast", "memref.memory_space_cast")
def fold_cast(op: Any, _constants: Any) -> Any:
    inner = defined_by(op.source, op.name)
    if inner is not None and inner.source.type == op.dest.type:
        return inner.source
    # Past two casts, a size may be one that the last type contradicts.
    forgets = op.name == "memref.cast" and inner is not None
    if forgets and shaped_folds.only_forgets(inner.source.type, op.dest.type):
        op.operands = [inner.source]
        return True
    return None


def _sizes(memref: SSAValue) -> Sequence[int | SSAValue] | None:
    if op := defined_by(memref, "memref.alloc", "memref.alloca"):
        return shaped_folds.sizes_from(memref.type, op.dynamic_sizes)
    if op := defined_by(memref, "memref.view"):
        return shaped_folds.sizes_from(memref.type, op.sizes)
    if op := defined_by(memref, "memref.reinterpret_cast"):
        return slices.slice_of(op).sizes
    if op := defined_by(memref, "memref.subview"):
        return shaped_folds.slice_sizes(op)
    return None


@hooks.fold("memref.dim")
def fold_dim(op: Any, _constants: Any) -> Any:
    return shaped_folds.fold_dim(op, _sizes(op.source))


@hooks.canonicalizer("memref.extract_strided_metadata")
def use_known_metadata(op: Any, rewriter: Any) -> None:
    if absorb_casts(op):
        rewriter.notify_op_modified(op)
    type_ = op.source.type
    layout = strided(type_)
    assert layout is not None
    numbers = (layout.offset, *map(known, type_.get_shape()), *layout.strides)
    for result, number in zip(op.results[1:], numbers, strict=True):
        if number is not None and result.first_use is not None:
            value = index_attr(number)
            constant = make_op(op, "arith.constant", (), [result.type], value=value)
            rewriter.insert(constant)
            rewriter.replace_all_uses_with(result, constant.results[0])


@hooks.fold("memref.reinterpret_cast")
def fold_reinterpret_cast(op: Any, _constants: Any) -> Any:
    """Only the source's buffer counts, so a view in between changes nothing."""
    inner = defined_by(op.source, op.name, "memref.cast")
    if inner is None:
        return None
    op.operands[0] = inner.source
    return True


@hooks.fold("memref.subview")
def fold_subview(op: Any, _constants: Any) -> Any:
    is_whole = shaped_folds.is_whole(op, op.source.type, op.result.type)
    return op.source if is_whole else None


@hooks.fold("memref.expand_shape")
def fold_expand_shape(op: Any, _constants: Any) -> Any:
    return shaped_folds.fold_regrouping(op, "memref.collapse_shape")


@hooks.fold("memref.collapse_shape")
def fold_collapse_shape(op: Any, _constants: Any) -> Any:
    return shaped_folds.fold_regrouping(op, "memref.expand_shape")


@hooks.fold("memref.transpose")
def fold_transpose(op: Any, _constants: Any) -> Any:
    source, order = op.operands[0], dims_of(op.permutation.data) or []
    is_idle = order == sorted(order) and source.type == op.results[0].type
    return source if is_idle else None


@hooks.fold("memref.view")
def fold_view(op: Any, _constants: Any) -> Any:
    type_ = op.results[0].type
    is_same = type_ == op.source.type and type_.has_static_shape()
    return op.source if is_same and constant_integer(op.byte_shift) == 0 else None
