"""Verifying the ops whose shapes follow from their inputs' by a rule of their own."""

from collections.abc import Sequence
from typing import Any

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.ops.shaped import quoted
from tdgen.support.linalg.structure import shape_of

hooks = Hooks()


def _sizes(shape: Sequence[int]) -> str:
    return ", ".join(map(str, shape))


@hooks.verifier("linalg.map")
def verify_map(op: Any) -> None:
    arguments, wanted = op.mapper.block.arg_types, shape_of(op.init.type)
    if len(arguments) != len(op.operands):
        raise op.op_error(
            "expects number of operands to match the arity of mapper, but got: "
            f"{len(op.operands)} and {len(arguments)}"
        )
    for value, argument in zip(op.inputs, arguments, strict=False):
        if value.type.element_type != argument:
            raise op.op_error(
                f"expected element type of input {quoted(value.type.element_type)} "
                f"to match bbArg type {quoted(argument)}"
            )
    for value in op.inputs:
        if shape_of(value.type) != wanted:
            raise op.op_error(
                f"expected shape of input ({_sizes(shape_of(value.type))}) to match "
                f"shape of output ({_sizes(wanted)})"
            )


@hooks.verifier("linalg.reduce")
def verify_reduce(op: Any) -> None:
    if not op.inputs:
        raise op.op_error("expects at least one input")
    groups = {"input": op.inputs, "output": op.inits}
    for role, values in groups.items():
        for index, value in enumerate(values):
            if shape_of(value.type) != shape_of(values[0].type):
                raise op.op_error(
                    f"expects all {role}s to have the same shapes. Shape at {role}-index "
                    f"{index} is not equal to the shape at {role}-index 0."
                )
    whole, found = shape_of(op.inputs[0].type), shape_of(op.inits[0].type)
    dims = set(mlir.elements(op.dimensions))
    if not dims <= {*range(len(whole))}:
        raise op.op_error(
            f"dimensions for reduction should be in the range [0, {len(whole) - 1}]."
        )
    kept = tuple(size for dim, size in enumerate(whole) if dim not in dims)
    if len(kept) != len(found):
        raise op.op_error(
            f"number of dimensions after reduction {len(kept)} doesn't match the init "
            f"rank {len(found)}"
        )
    if kept != found:
        raise op.op_error(
            f"init dimensions [{_sizes(found)}] doesn't match input dimensions after "
            f"reduction [{_sizes(kept)}]"
        )
    if len(op.combiner.block.args) != len(op.operands):
        raise op.op_error("mismatching number of operands and block arguments")
    arguments = iter(op.combiner.block.arg_types)
    for role, values in groups.items():
        for value, argument in zip(values, arguments, strict=False):
            if value.type.element_type != argument:
                raise op.op_error(
                    f"{role} element type {quoted(value.type.element_type)} does not "
                    f"match corresponding block argument type {quoted(argument)}"
                )


@hooks.verifier("linalg.transpose")
def verify_transpose(op: Any) -> None:
    order = mlir.elements(op.permutation)
    source, result = map(shape_of, op.operand_types)
    if sorted(order) != [*range(len(order))]:
        raise op.op_error("permutation is not valid")
    if len(source) != len(result):
        raise op.op_error(
            f"input rank {len(source)} does not match init rank {len(result)}"
        )
    if len(order) != len(source):
        raise op.op_error(
            f"size of permutation {len(order)} does not match the argument rank "
            f"{len(source)}"
        )
    for dim, (size, origin) in enumerate(zip(result, order, strict=True)):
        if size != source[origin]:
            raise op.op_error(
                f"dim(result, {dim}) = {size} doesn't match "
                f"dim(input, permutation[{dim}]) = {source[origin]}"
            )


@hooks.verifier("linalg.broadcast")
def verify_broadcast(op: Any) -> None:
    added = mlir.elements(op.dimensions)
    source, result = map(shape_of, op.operand_types)
    if len(source) + len(added) != len(result):
        raise op.op_error(
            "input rank plus added dimensions does not match init rank. input rank: "
            f"{len(source)}, dimensions size: {len(added)}, init rank: {len(result)}"
        )
    for index, dim in enumerate(added):
        if not 0 <= dim < len(result):
            raise op.op_error(
                f"dimension {index} is out of range. expected range: "
                f"[0, {len(result) - 1}], got: {dim}"
            )
    kept = (dim for dim in range(len(result)) if dim not in added)
    for index, (size, dim) in enumerate(zip(source, kept, strict=False)):
        if size != result[dim]:
            raise op.op_error(
                f"input dim {index} should match init dim {dim}. "
                f"input: {size}, init: {result[dim]}"
            )


@hooks.verifier("linalg.softmax")
def verify_softmax(op: Any) -> None:
    source, result = (
        mlir.shape(t) if mlir.has_rank(t) else () for t in op.operand_types
    )
    if not mlir.compatible_shapes(source, result):
        raise op.op_error("incompatible output shape")
    if not 0 <= op.dimension.value.data < len(source):
        raise op.op_error("incorrect dimension specified")


# ---- Winograd convolutions. A side of size 1 is not transformed.


def _tile_and_filter(op: Any) -> tuple[int, int]:
    """m and r of the op's `F_m_r`."""
    return ((2, 3), (4, 3), (2, 5))[op.fmr.value.data]


def _verify_output(op: Any, *expected: int) -> None:
    if not mlir.compatible_shapes(expected, shape_of(op.output.type)):
        raise op.op_error("the output shape is not expected")


@hooks.verifier("linalg.winograd_filter_transform")
def verify_winograd_filter(op: Any) -> None:
    m, r = _tile_and_filter(op)
    filters, *sides, channels = shape_of(op.filter.type)
    for noun, side in zip(("height", "width"), sides, strict=True):
        if side not in (1, r):
            raise op.op_error(f"expect filter {noun} either equals to r or 1")
    if r not in sides:
        raise op.op_error("expect either filter height or width equals to r")
    _verify_output(op, *(1 if s == 1 else m + r - 1 for s in sides), channels, filters)


@hooks.verifier("linalg.winograd_input_transform")
def verify_winograd_input(op: Any) -> None:
    m, r = _tile_and_filter(op)
    batch, *sides, channels = shape_of(op.input.type)
    tiles, counts = [], []
    for side, tile in zip(sides, shape_of(op.output.type), strict=False):
        is_known = side != mlir.DYNAMIC
        tiles.append(1 if is_known and tile == 1 else m + r - 1)
        counts.append(max(side - r + 1, 0) // m if is_known and tile != 1 else side)
    _verify_output(op, *tiles, *counts, batch, channels)


@hooks.verifier("linalg.winograd_output_transform")
def verify_winograd_output(op: Any) -> None:
    m, r = _tile_and_filter(op)
    shape, sides = shape_of(op.operands[0].type), []
    for noun, tile, count in zip(("height", "width"), shape, shape[2:], strict=False):
        if mlir.DYNAMIC in (tile, count):
            sides.append(mlir.DYNAMIC)
        elif tile in (1, m + r - 1):
            sides.append(count if tile == 1 else count * m)
        else:
            raise op.op_error(f"expect input {noun} equals to input tile size")
    _verify_output(op, shape[4], *sides, shape[5])
