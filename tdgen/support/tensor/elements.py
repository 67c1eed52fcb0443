"""Verifying the `tensor` ops that make, read and replace elements."""

from typing import Any

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.shaped import quoted, verify_destinations, verify_dynamic_sizes

hooks = Hooks()


@hooks.verifier("tensor.empty", "tensor.splat")
def verify_sizes(op: Any) -> None:
    verify_dynamic_sizes(op, op.results[0].type, op.dynamic_sizes)


@hooks.verifier("tensor.generate")
def verify_generate(op: Any) -> None:
    verify_dynamic_sizes(op, op.result.type, op.dynamic_extents)


@hooks.region_verifier("tensor.generate")
def verify_generate_body(op: Any) -> None:
    block, type_ = op.body.block, op.result.type
    if any(argument.type != mlir.INDEX for argument in block.args):
        raise PlainError(op, "all body arguments must be index")
    if len(block.args) != type_.get_num_dims():
        raise PlainError(op, "must have one body argument per input dimension")
    if block.last_op.operands[0].type != type_.element_type:
        raise op.op_error(
            "body must be terminated with a `yield` operation of the tensor element type"
        )


def padded_shape(shape: Any, low: Any, high: Any) -> list[int]:
    parts = zip(shape, low, high, strict=True)
    return [mlir.DYNAMIC if mlir.DYNAMIC in part else sum(part) for part in parts]


@hooks.verifier("tensor.pad")
def verify_pad(op: Any) -> None:
    source, result = op.source.type, op.result.type
    low, high = mlir.elements(op.static_low), mlir.elements(op.static_high)
    if not source.get_num_dims() == len(low) == len(high):
        raise PlainError(
            op,
            f"failed to infer expectedType from sourceType {quoted(source)}, "
            f"specified resultType is {quoted(result)}",
        )
    shape = padded_shape(source.get_shape(), low, high)
    if len(shape) != result.get_num_dims() or any(
        size not in (mlir.DYNAMIC, written)
        for size, written in zip(shape, result.get_shape(), strict=True)
    ):
        inferred = mlir.tensor_type(shape, source.element_type)
        raise PlainError(
            op,
            f"specified type {quoted(result)} does not match the inferred type "
            f"{quoted(inferred)}",
        )
    for name, static in (("low", low), ("high", high)):
        if (count := static.count(mlir.DYNAMIC)) != len(op.field(name)):
            raise op.op_error(f"expected {count} dynamic {name} values")


@hooks.region_verifier("tensor.pad")
def verify_pad_body(op: Any) -> None:
    block, type_ = op.region.block, op.result.type
    if len(block.args) != (rank := type_.get_num_dims()):
        raise PlainError(op, f"expected the block to have {rank} arguments")
    for place, argument in enumerate(block.args, 1):
        if argument.type != mlir.INDEX:
            raise op.op_error(f"expected block argument {place} to be an index")
    if block.last_op.operands[0].type != type_.element_type:
        raise op.op_error("expected yield type to match shape element type")


@hooks.verifier("tensor.extract")
def verify_extract(op: Any) -> None:
    if len(op.indices) != op.tensor.type.get_num_dims():
        raise op.op_error("incorrect number of indices for extract_element")


@hooks.verifier("tensor.insert")
def verify_insert(op: Any) -> None:
    if len(op.indices) != op.dest.type.get_num_dims():
        raise op.op_error("incorrect number of indices")


@hooks.verifier("DestinationStyleOpInterface")
def verify_destination(op: Any) -> None:
    verify_destinations(op, [op.dest])


def _indexed_dims(op: Any, verb: str, noun: str) -> tuple[int, ...]:
    """The dimensions of the operand `noun` that the coordinates name."""
    dims = mlir.elements(op.field(f"{verb}_dims"))
    rank = op.field(noun).type.get_num_dims()
    outside = next((dim for dim in dims if not 0 <= dim < rank), None)
    if not dims:
        fault = "must be non-empty"
    elif len(dims) > rank:
        fault = f"overflow {noun} rank"
    elif op.indices.type.get_shape()[-1:] != (len(dims),):
        fault = "length must match the size of last dimension of indices"
    elif outside is not None:
        fault = "value must be " + (
            "non-negative" if outside < 0 else f"smaller than {noun} rank"
        )
    elif list(dims) != sorted(set(dims)):
        fault = "values must be strictly increasing"
    else:
        return dims
    raise op.op_error(f"{verb}_dims {fault}")


def _verify_slices(op: Any, noun: str, whole: Any, dims: tuple[int, ...]) -> None:
    """The field `noun` has a slice of `whole` for each coordinate."""
    outer, sizes = op.indices.type.get_shape()[:-1], list(enumerate(whole.get_shape()))
    full = mlir.clone(whole, (*outer, *(1 if d in dims else n for d, n in sizes)))
    reduced = mlir.clone(whole, (*outer, *(n for d, n in sizes if d not in dims)))
    if (found := op.field(noun).type) not in (full, reduced):
        raise op.op_error(
            f"{noun} type mismatch: expected {quoted(full)} or its rank-reduced "
            f"variant {quoted(reduced)} (got: {quoted(found)})"
        )


@hooks.verifier("tensor.gather")
def verify_gather(op: Any) -> None:
    _verify_slices(op, "result", op.source.type, _indexed_dims(op, "gather", "source"))


@hooks.verifier("tensor.scatter")
def verify_scatter(op: Any) -> None:
    dims = _indexed_dims(op, "scatter", "dest")
    if op.unique is None:
        raise op.op_error("requires 'unique' attribute to be set")
    _verify_slices(op, "source", op.dest.type, dims)
