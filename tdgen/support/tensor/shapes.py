"""Verifying the `tensor` ops that cast, slice, join and reshape."""

from math import prod
from typing import Any

from tdgen.hooks import Hooks
from tdgen.runtime import casts, mlir, reassociation, slices
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops import shaped
from tdgen.runtime.ops.shaped import quoted

hooks = Hooks()

hooks.verifier("ShapedDimOpInterface")(shaped.verify_dim_op)


def is_castable(source: Any, result: Any) -> bool:
    is_same = source.element_type == result.element_type
    return is_same and mlir.compatible_shapes(source, result)


def _has_same_bits(source: Any, result: Any) -> bool:
    is_same = source.element_type.bitwidth == result.element_type.bitwidth
    return is_same and mlir.compatible_shapes(source, result)


@hooks.verifier("CastOpInterface")
def verify_cast(op: Any) -> None:
    casts.verify_cast(op, is_castable if op.name == "tensor.cast" else _has_same_bits)


def _whole_and_part(op: Any) -> tuple[Any, Any]:
    if op.name == "tensor.extract_slice":
        return op.source.type, op.result.type
    return op.dest.type, op.source.type


@hooks.verifier("OffsetSizeAndStrideOpInterface")
def verify_lists(op: Any) -> None:
    slices.verify(op, _whole_and_part(op)[0].get_num_dims())


@hooks.verifier("tensor.extract_slice", "tensor.insert_slice")
def verify_slice(op: Any) -> None:
    (whole, part), slice = _whole_and_part(op), slices.slice_of(op)
    sizes = slices.numbers(slice.sizes)
    if part.get_num_dims() > len(sizes):
        raise PlainError(op, "expected rank to be smaller or equal to the other rank. ")
    if slices.unit_dims(sizes, part.get_shape()) is None:
        raise PlainError(
            op,
            f"expected type to be {quoted(mlir.clone(whole, sizes))} or a rank-reduced "
            "version. (size mismatch) ",
        )
    if part.element_type != whole.element_type:
        raise PlainError(
            op, f"expected element type to be {quoted(whole.element_type)}"
        )
    if complaint := slices.overrun(whole.get_shape(), slice):
        raise PlainError(op, complaint)


@hooks.verifier("tensor.parallel_insert_slice")
def verify_parallel_insert_slice(op: Any) -> None:
    if not mlir.implements(parent := op.parent_op(), "InParallelOpInterface"):
        found = parent.name if parent else "none"
        raise PlainError(op, f"expected InParallelOpInterface parent, got: {found}")
    verify_slice(op)


def joined_shape(op: Any, along: int, shapes: list[tuple[int, ...]]) -> list[int]:
    joined = []
    for dim, sizes in enumerate(zip(*shapes, strict=True)):
        static = set(sizes) - {mlir.DYNAMIC}
        if dim == along:
            joined.append(mlir.DYNAMIC if mlir.DYNAMIC in sizes else sum(sizes))
        elif len(static) > 1:
            raise op.op_error(
                "static concatenation size mismatch along non-concatenated "
                f"dimension {dim}"
            )
        else:
            joined.append(static.pop() if static else mlir.DYNAMIC)
    return joined


@hooks.verifier("tensor.concat")
def verify_concat(op: Any) -> None:
    types, result, along = op.operand_types, op.result.type, op.dim.value.data
    if not types:
        raise op.op_error("requires at least one input")
    if any(type_.get_num_dims() != result.get_num_dims() for type_ in types):
        raise op.op_error("rank of concatenated inputs must match result rank")
    if any(type_.element_type != result.element_type for type_ in types):
        raise op.op_error("inputs and result element type must match")
    shapes = [type_.get_shape() for type_ in types]
    shape = joined_shape(op, along, shapes) if along < result.get_num_dims() else []
    if not 0 <= along < result.get_num_dims():
        raise op.op_error("concatenation dim must be less than the tensor rank")
    if not mlir.compatible_shapes(tuple(shape), result.get_shape()):
        inferred = mlir.tensor_type(shape, result.element_type)
        raise op.op_error(
            f"result type {quoted(result)}does not match inferred shape "
            f"{quoted(inferred)} static sizes"
        )


@hooks.verifier("tensor.reshape")
def verify_reshape(op: Any) -> None:
    source, result = op.source.type, op.result.type
    if source.element_type != result.element_type:
        raise op.op_error(
            "element types of source and destination tensor types should be the same"
        )
    is_static = mlir.has_static_shape(source) and mlir.has_static_shape(result)
    if is_static and prod(source.get_shape()) != prod(result.get_shape()):
        raise op.op_error(
            "source and destination tensor should have the same number of elements"
        )
    if mlir.has_rank(result):
        shaped.verify_reshape_by_operand(op, op.shape.type, "tensor")


def _verify_ranked(op: Any) -> None:
    if not (mlir.has_rank(op.src.type) and mlir.has_rank(op.result.type)):
        raise op.op_error("requires ranked tensors")


@hooks.verifier("tensor.expand_shape")
def verify_expand_shape(op: Any) -> None:
    _verify_ranked(op)
    reassociation.verify_output_shape(op, "dims")
    _verify_regrouping(op, op.src.type, op.result.type)


@hooks.verifier("tensor.collapse_shape")
def verify_collapse_shape(op: Any) -> None:
    _verify_ranked(op)
    if not all(reassociation.groups(op.reassociation)):
        raise op.op_error("reassociation indices must not be empty")
    _verify_regrouping(op, op.result.type, op.src.type)


def _verify_regrouping(op: Any, narrow: Any, wide: Any) -> None:
    groups = reassociation.groups(op.reassociation)
    collapsed, expanded = narrow.get_shape(), wide.get_shape()
    if len(expanded) < len(collapsed):
        raise op.op_error(
            f"expected the expanded type, {quoted(wide)} to have a higher (or same) "
            f"rank than the collapsed type, {quoted(narrow)}."
        )
    if len(collapsed) != len(groups):
        raise op.op_error(
            f"expected collapsed rank ({len(collapsed)}) to equal the number of "
            f"reassociation maps ({len(groups)})."
        )
    if groups:
        _verify_groups(op, groups, len(expanded))
    shape = reassociation.collapsed_shape(expanded, groups)
    for dim, (size, written) in enumerate(zip(shape, collapsed, strict=True)):
        if size != written:
            raise op.op_error(
                f"expected dimension {dim} of collapsed type to be "
                + (
                    "dynamic since one or more of the corresponding dimensions in the "
                    "expanded type is dynamic"
                    if size == mlir.DYNAMIC
                    else f"static value of {size}"
                )
            )
    if narrow.element_type != wide.element_type:
        expected = mlir.tensor_type(shape, wide.element_type)
        raise op.op_error(
            f"expected collapsed type to be {quoted(expected)}, but got {quoted(narrow)}"
        )


def _verify_groups(op: Any, groups: reassociation.Groups, rank: int) -> None:
    # MLIR counts without sign, so that -1 is the largest, and one more is 0.
    dims, count = [dim % 2**64 for group in groups for dim in group], 0
    reach = (1 + max(dims, default=0)) % 2**64
    if reach != rank:
        raise op.op_error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({rank}), but it is  {reach}."
        )
    for index, group in enumerate(groups):
        if list(group) != list(range(count, count := count + len(group))):
            raise op.op_error(
                f"expected reassociation map #{index} to be valid and contiguous."
            )
