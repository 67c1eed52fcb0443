"""Reshaping by groups: `[[0, 1], [2]]` makes two dimensions of three, or three of two."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Any

from xdsl.dialects import builtin

from tdgen.runtime import mlir
from tdgen.runtime.strides import (
    Number,
    Strided,
    has_identity_layout,
    known,
    memref_type,
    strided,
    times,
)

Groups = Sequence[Sequence[int]]


def groups(attribute: Any) -> tuple[tuple[int, ...], ...]:
    """The numbers in a `reassociation` attribute."""
    return tuple(tuple(n.value.data for n in group) for group in attribute)


def collapsed_shape(shape: Sequence[int], groups: Groups) -> tuple[int, ...]:
    runs = ([shape[dim] for dim in group] for group in groups)
    return tuple(mlir.DYNAMIC if mlir.DYNAMIC in run else prod(run) for run in runs)


def expanded_type(
    memref: Any, shape: Sequence[int], groups: Groups
) -> builtin.MemRefType | None:
    """The view of a memref as `shape`; None if the memref is not strided."""
    if has_identity_layout(memref):
        return memref_type(shape, memref.element_type, None, memref.memory_space)
    if (layout := strided(memref)) is None:
        return None
    strides: list[Number] = [1] * len(shape)
    for group, stride in zip(groups, layout.strides, strict=True):
        for dim in reversed(group):
            strides[dim], stride = stride, times(stride, known(shape[dim]))
    layout = Strided(layout.offset, tuple(strides))
    return memref_type(shape, memref.element_type, layout, memref.memory_space)


def collapsed_type(memref: Any, groups: Groups) -> builtin.MemRefType | None:
    """The view with each group as one; None if a group is known to have gaps."""
    shape, layout = memref.get_shape(), None
    if not has_identity_layout(memref):
        if (layout := strided(memref)) is None or not all(groups):
            return None
        strides = tuple(_group_stride(shape, layout, group) for group in groups)
        for group, stride in zip(groups, strides, strict=True):
            if _has_gaps(shape, layout, group, stride):
                return None
        layout = Strided(layout.offset, strides)
    shape = collapsed_shape(shape, groups)
    return memref_type(shape, memref.element_type, layout, memref.memory_space)


def verify_output_shape(op: Any, noun: str) -> None:
    """`output_shape` has a number or a value for each dimension of the result."""
    static, rank = mlir.elements(op.static_output_shape), mlir.rank(op.result.type)
    if len(static) != rank:
        raise op.op_error(
            f"expected number of static shape {noun} to be equal to the output rank "
            f"({rank}) but found {len(static)} inputs instead"
        )
    if (markers := static.count(mlir.DYNAMIC)) != len(op.output_shape):
        raise op.op_error(
            "mismatch in dynamic dims in output_shape and static_output_shape: "
            f"static_output_shape has {markers} dynamic dims while output_shape has "
            f"{len(op.output_shape)} values"
        )


def _group_stride(
    shape: Sequence[int], layout: Strided, group: Sequence[int]
) -> Number:
    """That of the innermost dimension that moves. One of unknown size may not."""
    inner = next((dim for dim in reversed(group) if shape[dim] != 1), group[0])
    is_sure = inner == group[0] or shape[inner] != mlir.DYNAMIC
    return layout.strides[inner] if is_sure else None


def _has_gaps(
    shape: Sequence[int], layout: Strided, group: Sequence[int], stride: Number
) -> bool:
    for index, dim in enumerate(group[:-1]):
        dense = reduce(times, (known(shape[d]) for d in group[index + 1 :]), stride)
        actual = layout.strides[dim]
        if shape[dim] != 1 and None not in (dense, actual) and dense != actual:
            return True
    return False
