"""Verifying the `memref` ops that give the same memory another type."""

from math import prod
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir.affine import AffineMap

from tdgen.hooks import Hooks
from tdgen.runtime import casts, mlir, reassociation, slices
from tdgen.runtime.attributes import affine
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops import shaped
from tdgen.runtime.ops.shaped import quoted
from tdgen.runtime.strides import (
    Number,
    Strided,
    has_identity_layout,
    known,
    memref_type,
    row_major,
    strided,
)
from tdgen.support.memref.allocation import verify_same_kind

hooks = Hooks()

hooks.verifier("ShapedDimOpInterface")(shaped.verify_dim_op)
hooks.verifier("MemorySpaceCastOpInterface")(shaped.verify_memory_space_cast)


def _may_equal(one: Number, other: Number) -> bool:
    return one is None or other is None or one == other


def is_castable(source: Any, result: Any) -> bool:
    """Whether one buffer could have both memref types."""
    if source.element_type != result.element_type:
        return False
    if source.memory_space != result.memory_space:
        return False
    if not (mlir.has_rank(source) and mlir.has_rank(result)):
        return mlir.has_rank(source) or mlir.has_rank(result)
    if not mlir.compatible_shapes(source, result):
        return False
    if source.layout == result.layout:
        return True
    one, other = strided(source), strided(result)
    if one is None or other is None or not _may_equal(one.offset, other.offset):
        return False
    sizes = zip(source.get_shape(), result.get_shape(), strict=True)
    return all(
        1 in size or _may_equal(*strides)
        for size, *strides in zip(sizes, one.strides, other.strides, strict=True)
    )


def _differ_in_space_only(source: Any, result: Any) -> bool:
    return type(source) is type(result) and all(
        getattr(source, part, None) == getattr(result, part, None)
        for part in ("element_type", "shape", "layout")
    )


@hooks.verifier("CastOpInterface")
def verify_cast(op: Any) -> None:
    is_plain = op.name == "memref.cast"
    casts.verify_cast(op, is_castable if is_plain else _differ_in_space_only)


@hooks.verifier("OffsetSizeAndStrideOpInterface")
def verify_lists(op: Any) -> None:
    if op.name == "memref.subview":
        slices.verify(op, op.source.type.get_num_dims())
    else:
        slices.verify(op, op.result.type.get_num_dims(), offsets=1)


@hooks.verifier("memref.subview")
def verify_subview(op: Any) -> None:
    source, result, slice = op.source.type, op.result.type, slices.slice_of(op)
    if source.memory_space != result.memory_space:
        raise PlainError(
            op,
            f"different memory spaces specified for base memref type {quoted(source)} "
            f"and subview memref type {quoted(result)}",
        )
    if strided(source) is None:
        raise PlainError(op, f"base type {quoted(source)} is not strided")
    full = slices.view_type(source, slice)
    complaint = _wrong_view(full, result) or slices.overrun(source.get_shape(), slice)
    if complaint:
        raise PlainError(op, complaint)


def _wrong_view(full: Any, result: Any) -> str | None:
    if result.get_num_dims() > full.get_num_dims():
        return (
            "expected result rank to be smaller or equal to the source rank, "
            f"but got {quoted(result)}"
        )
    if slices.unit_dims(full.get_shape(), result.get_shape()) is None:
        part = "sizes"
    elif full.element_type != result.element_type:
        return (
            f"expected result element type to be {quoted(full.element_type)}, "
            f"but got {quoted(result)}"
        )
    elif strided(result) != _layout_without_dropped(full, result):
        part = "layout"
    else:
        return None
    return (
        f"expected result type to be {quoted(full)} or a rank-reduced version. "
        f"(mismatch of result {part}), but got {quoted(result)}"
    )


def _layout_without_dropped(full: Any, result: Any) -> object:
    layout, dropped = strided(full), slices.dropped_from_view(full, result)
    if layout is None or dropped is None:
        return False
    kept = (s for dim, s in enumerate(layout.strides) if dim not in dropped)
    return Strided(layout.offset, tuple(kept))


@hooks.verifier("memref.reinterpret_cast")
def verify_reinterpret_cast(op: Any) -> None:
    result, slice = op.result.type, slices.slice_of(op)
    verify_same_kind(op, op.source.type, result, "source")
    layout = strided(result)
    assert layout is not None
    for noun, claimed, given in (
        ("size", map(known, result.get_shape()), slice.sizes),
        ("offset", [layout.offset], slice.offsets),
        ("stride", layout.strides, slice.strides),
    ):
        for dim, (number, item) in enumerate(zip(claimed, given, strict=True)):
            if number is not None and number != item:
                wanted = item if isinstance(item, int) else "dynamic"
                raise PlainError(
                    op,
                    f"expected result type with {noun} = {wanted} instead of {number}"
                    + f" in dim = {dim}" * (noun != "offset"),
                )


@hooks.verifier("memref.view")
def verify_view(op: Any) -> None:
    source, result = op.source.type, op.results[0].type
    for noun, type_ in (("base", source), ("result", result)):
        if not has_identity_layout(type_):
            raise PlainError(
                op, f"unsupported map for {noun} memref type {quoted(type_)}"
            )
    if source.memory_space != result.memory_space:
        raise PlainError(
            op,
            f"different memory spaces specified for base memref type {quoted(source)} "
            f"and view memref type {quoted(result)}",
        )
    shaped.verify_dynamic_sizes(op, result, op.sizes)


def _verify_groups(op: Any, narrow: Any, wide: Any) -> reassociation.Groups:
    groups = reassociation.groups(op.reassociation)
    collapsed, expanded, count = narrow.get_shape(), wide.get_shape(), 0
    if len(groups) != len(collapsed):
        raise op.op_error(
            f"invalid number of reassociation groups: found {len(groups)}, "
            f"expected {len(collapsed)}"
        )
    for index, (group, size) in enumerate(zip(groups, collapsed, strict=True)):
        for dim in group:
            if dim != count:
                raise op.op_error("reassociation indices must be contiguous")
            if dim >= len(expanded):
                raise op.op_error(f"reassociation index {dim} is out of bounds")
            count += 1
        sizes = [expanded[dim] for dim in group]
        if (size == mlir.DYNAMIC) != (mlir.DYNAMIC in sizes):
            raise op.op_error(
                f"collapsed dim ({index}) must be dynamic if and only if "
                "reassociation group is dynamic"
            )
        if size not in (mlir.DYNAMIC, prod(sizes)):
            raise op.op_error(
                f"collapsed dim size ({size}) must equal reassociation group size "
                f"({prod(sizes)})"
            )
    if not groups and any(size != 1 for size in expanded):
        raise op.op_error(
            "rank 0 memrefs can only be extended/collapsed with/from ones"
        )
    if groups and count != len(expanded):
        raise op.op_error(
            f"expanded rank ({len(expanded)}) inconsistent with number of "
            f"reassociation indices ({count})"
        )
    return groups


def _verify_result(op: Any, adjective: str, expected: Any) -> None:
    if expected != op.result.type:
        raise op.op_error(
            f"expected {adjective} type to be {quoted(expected)} but found "
            f"{quoted(op.result.type)}"
        )


@hooks.verifier("memref.expand_shape")
def verify_expand_shape(op: Any) -> None:
    source, result = op.src.type, op.result.type
    if (before := source.get_num_dims()) > (after := result.get_num_dims()):
        raise op.op_error(
            f"has source rank {before} and result rank {after}. "
            f"This is not an expansion ({before} > {after})."
        )
    groups, shape = _verify_groups(op, source, result), result.get_shape()
    _verify_result(op, "expanded", reassociation.expanded_type(source, shape, groups))
    reassociation.verify_output_shape(op, "bounds")
    for dim, given in enumerate(mlir.elements(op.static_output_shape)):
        if shape[dim] not in (mlir.DYNAMIC, given):
            raise op.op_error(f"invalid output shape provided at pos {dim}")


@hooks.verifier("memref.collapse_shape")
def verify_collapse_shape(op: Any) -> None:
    source, result = op.src.type, op.result.type
    if (before := source.get_num_dims()) < (after := result.get_num_dims()):
        raise op.op_error(
            f"has source rank {before} and result rank {after}. "
            f"This is not a collapse ({before} < {after})."
        )
    expected = reassociation.collapsed_type(source, _verify_groups(op, result, source))
    if expected is None:
        raise op.op_error("invalid source layout map or collapsing non-contiguous dims")
    _verify_result(op, "collapsed", expected)


@hooks.verifier("memref.reshape")
def verify_reshape(op: Any) -> None:
    source, result = op.source.type, op.result.type
    if source.element_type != result.element_type:
        raise op.op_error(
            "element types of source and destination memref types should be the same"
        )
    for noun, type_ in (("source", source), ("result", result)):
        if mlir.has_rank(type_) and not has_identity_layout(type_):
            raise op.op_error(f"{noun} memref type should have identity affine map")
    if mlir.has_rank(result):
        shaped.verify_reshape_by_operand(op, op.shape.type, "memref")


def transposed_type(source: Any, order: list[int]) -> builtin.MemRefType:
    layout, shape = strided(source), source.get_shape()
    assert layout is not None
    layout = Strided(layout.offset, tuple(layout.strides[dim] for dim in order))
    sizes = [shape[dim] for dim in order]
    return memref_type(sizes, source.element_type, layout, source.memory_space)


def _canonical(memref: Any) -> builtin.MemRefType:
    """One spelling for all equal layouts: none, or else an affine map."""
    layout, shape = strided(memref), memref.get_shape()
    assert layout is not None
    if layout == (0, row_major(shape)):
        return memref_type(shape, memref.element_type, None, memref.memory_space)
    numbers = [layout.offset, *layout.strides]
    symbols = map(affine.symbol, range(numbers.count(None)))
    offset, *strides = (next(symbols) if n is None else n for n in numbers)
    expr = affine.add(0, offset)
    for dim, stride in enumerate(strides):
        expr = affine.add(expr, affine.mul(affine.dim(dim), stride))
    spelled = builtin.AffineMapAttr(AffineMap(len(shape), numbers.count(None), (expr,)))
    return builtin.MemRefType(memref.element_type, shape, spelled, memref.memory_space)


@hooks.verifier("memref.transpose")
def verify_transpose(op: Any) -> None:
    source, result = op.operands[0].type, op.results[0].type
    permutation = op.permutation.data
    order = shaped.dims_of(permutation)
    if order is None or len(order) != permutation.num_dims:
        raise op.op_error("expected a permutation map")
    if len(order) != source.get_num_dims():
        raise op.op_error("expected a permutation map of same rank as the input")
    expected = _canonical(transposed_type(source, order))
    if _canonical(result) != expected:
        raise op.op_error(
            f"result type {quoted(result)} is not equivalent to the canonical "
            f"transposed input type {quoted(expected)}"
        )
