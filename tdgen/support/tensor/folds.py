"""Folding the `tensor` ops."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.attributes import dense
from tdgen.runtime.folding import defined_by
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops import shaped_folds
from tdgen.runtime.ops.shaped_folds import with_constants

hooks = Hooks()

hooks.fold("tensor.rank")(shaped_folds.fold_rank)


def _splat(op: Any, constant: Any) -> Any:
    """The result, if each of its elements is one of `constant` and those are all equal."""
    items = dense.items_of(constant)
    is_splat = items is not None and len(items) == 1
    return (
        dense.constant_of_items(op.results[0].type, items or ()) if is_splat else None
    )


def _reshaped(op: Any, constant: Any) -> Any:
    items = dense.items_of(constant)
    return dense.constant_of_items(op.result.type, items) if items else None


@hooks.fold("tensor.splat", "tensor.gather")
def fold_splat(op: Any, constants: Any) -> Any:
    return _splat(op, constants[0])


@hooks.fold("tensor.from_elements")
def fold_from_elements(op: Any, constants: Any) -> Any:
    found = [*map(dense.items_of, constants)]
    if not found or not dense.is_storable(op.result.type.element_type) or None in found:
        return None
    return dense.constant_of_items(op.result.type, [i for f in found for i in f or ()])


@hooks.canonicalizer("tensor.cast")
def undo_cast(op: Any, rewriter: Any) -> None:
    inner = defined_by(op.source, op.name)
    if inner is not None and inner.source.type == op.dest.type:
        rewriter.replace(op, (), [inner.source])


@hooks.fold("tensor.concat")
def fold_concat(op: Any, _constants: Any) -> Any:
    return op.operands[0] if op.operand_types == op.result_types else None


def _sizes(tensor: SSAValue) -> Sequence[int | SSAValue] | None:
    if op := defined_by(tensor, "tensor.empty", "tensor.generate"):
        return shaped_folds.sizes_from(tensor.type, op.operands)
    if op := defined_by(tensor, "tensor.extract_slice"):
        return shaped_folds.slice_sizes(op)
    return None


@hooks.fold("tensor.dim")
def fold_dim(op: Any, _constants: Any) -> Any:
    return shaped_folds.fold_dim(op, _sizes(op.source))


def _position(type_: Any, indices: Sequence[SSAValue]) -> int | None:
    """The row-major place of an element, if it is known and inside the tensor."""
    position = 0
    for size, index in zip(type_.get_shape(), indices, strict=True):
        number = constant_integer(index)
        if number is None or not 0 <= number < size:
            return None
        position = position * size + number
    return position


@hooks.fold("tensor.extract")
def fold_extract(op: Any, constants: Any) -> Any:
    inserted = defined_by(op.tensor, "tensor.insert")
    if inserted and with_constants(inserted.indices) == with_constants(op.indices):
        return inserted.scalar
    if splat := defined_by(op.tensor, "tensor.splat"):
        return splat.input
    position = _position(op.tensor.type, op.indices)
    if position is None:
        return _splat(op, constants[0])
    if listed := defined_by(op.tensor, "tensor.from_elements"):
        return listed.operands[position]
    items = dense.items_of(constants[0])
    item = items and items[position % len(items)]
    return dense.constant_of_items(op.result.type, [item]) if item else None


@hooks.fold("tensor.insert")
def fold_insert(op: Any, constants: Any) -> Any:
    scalar, whole = map(dense.items_of, constants[:2])
    return op.dest if scalar is not None and scalar == whole else None


def _same_slice(op: Any, other: Any) -> bool:
    one, two = ([*map(with_constants, slices.slice_of(o))] for o in (op, other))
    return one == two


@hooks.fold("tensor.extract_slice")
def fold_extract_slice(op: Any, constants: Any) -> Any:
    if shaped_folds.is_whole(op, op.source.type, op.result.type):
        return op.source
    inserted = defined_by(op.source, "tensor.insert_slice")
    if (
        inserted
        and inserted.source.type == op.result.type
        and _same_slice(op, inserted)
    ):
        return inserted.source
    return _splat(op, constants[0])


@hooks.fold("tensor.insert_slice")
def fold_insert_slice(op: Any, _constants: Any) -> Any:
    if shaped_folds.is_whole(op, op.dest.type, op.source.type):
        return op.source
    taken = defined_by(op.source, "tensor.extract_slice")
    if taken and taken.source is op.dest and _same_slice(op, taken):
        return op.dest
    if 0 in slices.slice_of(op).sizes:
        return op.dest
    overwritten = defined_by(op.dest, op.name)
    if overwritten and _same_slice(op, overwritten):
        op.operands[1] = overwritten.dest
        return True
    return None


@hooks.fold("tensor.reshape")
def fold_reshape(op: Any, constants: Any) -> Any:
    type_ = op.result.type
    if type_ == op.source.type and mlir.has_static_shape(type_):
        return op.source
    return (
        _reshaped(op, constants[0]) if isinstance(type_, builtin.TensorType) else None
    )


@hooks.fold("tensor.expand_shape")
def fold_expand_shape(op: Any, constants: Any) -> Any:
    same = shaped_folds.fold_regrouping(op, "tensor.collapse_shape")
    return same or _reshaped(op, constants[0])


@hooks.fold("tensor.collapse_shape")
def fold_collapse_shape(op: Any, constants: Any) -> Any:
    same = shaped_folds.fold_regrouping(op, "tensor.expand_shape")
    return same or _reshaped(op, constants[0])


@hooks.fold("tensor.pad")
def fold_pad(op: Any, _constants: Any) -> Any:
    type_ = op.result.type
    is_same = type_ == op.source.type and type_.has_static_shape()
    amounts = with_constants(
        (*slices.mixed(op.static_low, op.low), *slices.mixed(op.static_high, op.high))
    )
    return op.source if is_same and set(amounts) <= {0} and op.nofold is None else None
