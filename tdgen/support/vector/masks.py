"""Verifying the `vector` ops that make and apply masks."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.ops.shaped import quoted
from tdgen.support.vector import transfers
from tdgen.support.vector.arithmetic import loop_extents
from tdgen.support.vector.dims import dims, is_vector, vector_of

hooks = Hooks()


@hooks.verifier("vector.constant_mask")
def verify_constant_mask(op: Any) -> None:
    shape, bounds = dims(op.results[0].type), mlir.elements(op.mask_dim_sizes)
    if not shape:
        if len(bounds) != 1:
            raise op.op_error("array attr must have length 1 for 0-D vectors")
        if bounds[0] not in (0, 1):
            raise op.op_error("mask dim size must be either 0 or 1 for 0-D vectors")
        return
    if len(bounds) != len(shape):
        raise op.op_error("must specify array attr of size equal vector result rank")
    for bound, dim in zip(bounds, shape, strict=True):
        if not 0 <= bound <= dim.size:
            raise op.op_error(
                "array attr of size out of bounds of vector result dimension size"
            )
        if dim.is_scalable and bound not in (0, dim.size):
            raise op.op_error(
                "only supports 'none set' or 'all set' scalable dimensions"
            )
    if any(bounds) and not all(bounds):
        raise op.op_error(
            "expected all mask dim sizes to be zeros, as a result of conjunction with "
            "zero mask dim"
        )


@hooks.verifier("vector.create_mask")
def verify_create_mask(op: Any) -> None:
    rank = op.results[0].type.get_num_dims()
    if len(op.operands) != max(rank, 1):
        raise op.op_error(
            "must specify an operand for each result vector dimension"
            if rank
            else "must specify exactly one operand for 0-D create_mask"
        )


def _transfer_mask(op: Any) -> Any:
    return transfers.mask_type(transfers.vector_type(op), op.permutation_map.data)


# The mask that each of the dialect's maskable ops takes.
_MASK_TYPES: dict[str, Callable[[Any], Any]] = {
    "vector.contract": lambda op: vector_of(loop_extents(op), builtin.i1),
    "vector.gather": lambda op: mlir.i1_same_shape(op.indices.type),
    "vector.multi_reduction": lambda op: mlir.i1_same_shape(op.source.type),
    "vector.outerproduct": lambda op: mlir.i1_same_shape(op.results[0].type),
    "vector.reduction": lambda op: mlir.i1_same_shape(op.vector.type),
    **dict.fromkeys(transfers.TRANSFERS, _transfer_mask),
}


@hooks.verifier("vector.mask")
def verify_mask(op: Any) -> None:
    ops = list(op.mask_region.block.ops)
    if len(ops) > 2:
        raise op.op_error("expects only one operation to mask")
    if not ops or ops[-1].name != "vector.yield":
        raise op.op_error("expects a terminator within the mask region")
    if len(ops[-1].operands) != len(op.results):
        raise op.op_error(
            "expects number of results to match mask region yielded values"
        )
    if len(ops) == 1:
        return
    masked, terminator = ops
    if not mlir.implements(masked, "MaskableOpInterface"):
        raise op.op_error("expects a MaskableOpInterface within the mask region")
    if len(masked.results) != len(op.results):
        raise op.op_error(
            "expects number of results to match maskable operation number of results"
        )
    if list(masked.results) != list(terminator.operands):
        raise op.op_error(
            "expects all the results from the MaskableOpInterface to match all the "
            "values returned by the terminator"
        )
    if list(masked.result_types) != list(op.result_types):
        raise op.op_error("expects result type to match maskable operation result type")
    if sum(map(is_vector, op.result_types)) > 1:
        raise op.op_error("multiple vector results not supported")


@hooks.region_verifier("vector.mask")
def verify_masked_op(op: Any) -> None:
    """The mask that an op takes is only defined once that op has passed."""
    masked = op.mask_region.block.first_op
    if (mask_type := _MASK_TYPES.get(masked.name)) is None:
        return
    if op.mask.type != (expected := mask_type(masked)):
        raise op.op_error(
            f"expects a {quoted(expected)} mask for the maskable operation"
        )
    if op.passthru is None:
        return
    if masked.name != transfers.READ:
        raise op.op_error(
            "doesn't expect a passthru argument for this maskable operation"
        )
    if op.passthru.type != masked.vector.type:
        raise op.op_error("expects passthru type to match result type")
