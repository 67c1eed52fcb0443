"""Verifying the `vector` ops that move elements about, and their result types."""

from collections.abc import Sequence
from math import prod
from typing import Any

from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.ops.shaped import quoted
from tdgen.support.vector.dims import (
    Dim,
    bits,
    dims,
    integers,
    is_vector,
    vector_of,
    vector_or_scalar,
)

hooks = Hooks()

POISON = -1


@hooks.result_types("vector.extract")
def extracted_type(op: Any) -> list[Attribute]:
    source = op.source.type
    inner = dims(source)[len(op.static_position) :]
    inferred = vector_or_scalar(inner, source.element_type)
    # A vector of one element may stand for that element, and the reverse.
    written = op.results[0].type if op.results else inferred
    return [written if [d.size for d in inner + dims(written)] == [1] else inferred]


def _verify_position_values(op: Any) -> None:
    if mlir.elements(op.static_position).count(mlir.DYNAMIC) != len(
        op.dynamic_position
    ):
        raise op.op_error(
            "mismatch between dynamic and static positions (kDynamic marker but no "
            "corresponding dynamic position) -- this can only happen due to an "
            "incorrect fold/rewrite"
        )


def _verify_position_bounds(op: Any, vector: Any, bound: str) -> None:
    shape = vector.get_shape()
    for dim, index in enumerate(mlir.elements(op.static_position)):
        if index != mlir.DYNAMIC and not POISON <= index < shape[dim]:
            raise op.op_error(
                f"expected position attribute #{dim + 1} to be a non-negative integer "
                f"smaller than the corresponding {bound}"
            )


@hooks.verifier("vector.extract")
def verify_extract(op: Any) -> None:
    source, result = op.source.type, op.result.type
    if is_vector(result) and not result.get_num_dims():
        raise op.op_error(
            "expected a scalar instead of a 0-d vector as the result type"
        )
    _verify_position_values(op)
    if len(op.static_position) > source.get_num_dims():
        raise op.op_error(
            "expected position attribute of rank no greater than vector rank"
        )
    _verify_position_bounds(op, source, "vector dimension or poison (-1)")


@hooks.verifier("vector.insert")
def verify_insert(op: Any) -> None:
    value, dest = op.value_to_store.type, op.dest.type
    if is_vector(value) and not value.get_num_dims():
        raise op.op_error(
            "expected a scalar instead of a 0-d vector as the source operand"
        )
    left = dest.get_num_dims() - len(op.static_position)
    if left < 0:
        raise op.op_error(
            "expected position attribute of rank no greater than dest vector rank"
        )
    if left != len(dims(value)):
        raise op.op_error(
            "expected position attribute rank + source rank to match dest vector rank"
            if is_vector(value)
            else "expected position attribute rank to match the dest vector rank"
        )
    _verify_position_bounds(op, dest, "dest vector dimension")
    # MLIR omits this check, and fails later on such an op.
    _verify_position_values(op)


def _confine(
    op: Any, subject: str, numbers: Sequence[int], least: int, ends: Sequence[int]
) -> None:
    for dim, (number, end) in enumerate(zip(numbers, ends, strict=False)):
        if not least <= number < end:
            raise op.op_error(
                f"expected {subject} dimension {dim} to be confined to [{least}, {end})"
            )


def _verify_unit_strides(op: Any) -> None:
    if any(stride != 1 for stride in integers(op.strides)):
        raise op.op_error("expected strides to be confined to [1, 2)")


def _verify_whole_if_scalable(op: Any, index: int, part: int, whole: Dim) -> None:
    if whole.is_scalable and part != whole.size:
        raise op.op_error(
            f"expected size at idx={index} to match the corresponding base size from "
            f"the input vector ({part} vs {whole.size})"
        )


def sliced_type(source: Any, sizes: Sequence[int]) -> Any:
    shape = (*sizes, *source.get_shape()[len(sizes) :])
    return mlir.vector_type(shape, source.element_type, source.get_scalable_dims())


@hooks.verifier("vector.extract_strided_slice")
def verify_extract_strided_slice(op: Any) -> None:
    source, offsets, sizes = op.source.type, integers(op.offsets), integers(op.sizes)
    if not len(offsets) == len(sizes) == len(op.strides):
        raise op.op_error("expected offsets, sizes and strides attributes of same size")
    shape = source.get_shape()
    if len(offsets) > len(shape):
        raise op.op_error(
            "expected offsets attribute of rank no greater than vector rank"
        )
    ends = [size + 1 for size in shape]
    _confine(op, "offsets", offsets, 0, shape)
    _confine(op, "sizes", sizes, 1, ends)
    _verify_unit_strides(op)
    reach = list(map(sum, zip(offsets, sizes, strict=True)))
    _confine(op, "sum(offsets, sizes)", reach, 1, ends)
    if op.results[0].type != (expected := sliced_type(source, sizes)):
        raise op.op_error(f"expected result type to be {quoted(expected)}")
    for index, (size, whole) in enumerate(zip(sizes, dims(source), strict=False)):
        _verify_whole_if_scalable(op, index, size, whole)


@hooks.verifier("vector.insert_strided_slice")
def verify_insert_strided_slice(op: Any) -> None:
    part, whole = dims(op.value_to_store.type), dims(op.dest.type)
    offsets, outer = integers(op.offsets), len(whole) - len(part)
    if len(offsets) != len(whole):
        raise op.op_error("expected offsets of same size as destination vector rank")
    if len(op.strides) != len(part):
        raise op.op_error("expected strides of same size as source vector rank")
    if outer < 0:
        raise op.op_error("expected source rank to be no greater than destination rank")
    _confine(op, "offsets", offsets, 0, [dim.size for dim in whole])
    _verify_unit_strides(op)
    sizes = [0] * outer + [dim.size for dim in part]
    reach = [max(sum(pair), 1) for pair in zip(offsets, sizes, strict=True)]
    ends = [dim.size + 1 for dim in whole]
    _confine(op, "sum(offsets, source vector shape)", reach, 1, ends)
    for index, (small, large) in enumerate(zip(part, whole[outer:], strict=True)):
        if small.is_scalable != large.is_scalable:
            raise op.op_error(
                f"mismatching scalable flags (at source vector idx={index})"
            )
        _verify_whole_if_scalable(op, index, small.size, large)


@hooks.verifier("vector.broadcast")
def verify_broadcast(op: Any) -> None:
    source, result = dims(op.source.type), dims(op.vector.type)
    if not (is_vector(op.source.type) or op.source.type == op.vector.type.element_type):
        raise op.op_error("source type is not a vector")
    if len(source) > len(result):
        raise op.op_error("source rank higher than destination rank")
    for before, after in zip(source, result[len(result) - len(source) :], strict=True):
        if before not in (after, Dim(1)):
            raise op.op_error(f"dimension mismatch ({before} vs. {after})")


@hooks.result_types("vector.shuffle")
def shuffled_type(op: Any) -> list[Attribute]:
    source = op.v1.type
    if not is_vector(source) or not len(op.mask):
        raise op.op_error("invalid mask length")
    return [vector_of([Dim(len(op.mask)), *dims(source)[1:]], source.element_type)]


@hooks.verifier("vector.shuffle")
def verify_shuffle(op: Any) -> None:
    shapes = [value.type.get_shape() for value in (op.v1, op.v2, op.vector)]
    ranks = list(map(len, shapes))
    if len(set(ranks)) > 1 and ranks != [0, 0, 1]:
        raise op.op_error("rank mismatch")
    if len({shape[1:] for shape in shapes}) > 1:
        raise op.op_error("dimension mismatch")
    if not (mask := mlir.elements(op.mask)):
        raise op.op_error("invalid mask length")
    if len(mask) != shapes[2][0]:
        raise op.op_error("mask length mismatch")
    choices = prod(shapes[0][:1]) + prod(shapes[1][:1])
    for place, index in enumerate(mask, 1):
        if not POISON <= index < choices:
            raise op.op_error(f"mask index #{place} out of range")


@hooks.verifier("vector.transpose")
def verify_transpose(op: Any) -> None:
    source, result = op.vector.type.get_shape(), op.result.type.get_shape()
    order = mlir.elements(op.permutation)
    if len(source) != len(result):
        raise op.op_error(f"vector result rank mismatch: {len(result)}")
    if len(order) != len(result):
        raise op.op_error(f"transposition length mismatch: {len(order)}")
    for place, dim in enumerate(order):
        if not 0 <= dim < len(source):
            raise op.op_error(f"transposition index out of range: {dim}")
        if dim in order[:place]:
            raise op.op_error(f"duplicate position index: {dim}")
        if result[place] != source[dim]:
            raise op.op_error(f"dimension size mismatch at: {dim}")


@hooks.verifier("vector.shape_cast")
def verify_shape_cast(op: Any) -> None:
    types = op.source.type, op.result.type
    if types[0].element_type != types[1].element_type:
        raise op.op_error("has different source and result element types")
    for noun, (before, after) in (
        ("elements", [prod(t.get_shape()) for t in types]),
        ("scalable dims", [sum(t.get_scalable_dims()) for t in types]),
    ):
        if before != after:
            raise op.op_error(
                f"has different number of {noun} at source ({before}) and result "
                f"({after})"
            )


@hooks.verifier("vector.bitcast")
def verify_bitcast(op: Any) -> None:
    types = op.source.type, op.result.type
    source, result = (t.get_shape() for t in types)
    for dim in range(len(source) - 1):
        if source[dim] != result[dim]:
            raise op.op_error(f"dimension size mismatch at: {dim}")
    before, after = (bits(t.element_type) for t in types)
    if before and after and before * prod(source[-1:]) != after * prod(result[-1:]):
        what = "minor 1-D vectors" if source else "0-D vector element types"
        raise op.op_error(f"source/result bitwidth of the {what} must be equal")
