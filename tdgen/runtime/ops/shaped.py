"""Checks that many ops on tensors and memrefs share, with MLIR's messages."""

from collections.abc import Sequence, Sized
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.ir.affine import AffineDimExpr, AffineMap

from tdgen.runtime import mlir
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import OpError, PlainError


def quoted(attribute: Attribute) -> str:
    """A type as a message shows it."""
    return f"'{spelled(attribute)}'"


def dims_of(map: AffineMap) -> list[int] | None:
    """The dimensions that a map picks, if each result is one and none comes twice."""
    dims = [r.position for r in map.results if isinstance(r, AffineDimExpr)]
    return dims if len(set(dims)) == len(map.results) else None


def verify_dynamic_sizes(op: Operation, type_: Attribute, sizes: Sized) -> None:
    """There is one of `sizes` for each `?` in the type's shape."""
    expected = mlir.shape(type_).count(mlir.DYNAMIC) if mlir.has_rank(type_) else 0
    if len(sizes) != expected:
        raise OpError(
            op,
            f"incorrect number of dynamic sizes, has {len(sizes)}, expected {expected}",
        )


def verify_destinations(op: Operation, inits: Sequence[SSAValue]) -> None:
    """`DestinationStyleOpInterface`: each tensor of `inits` comes back as a result."""
    operands = list(op.operands)
    for init in inits:
        if not (mlir.is_tensor(init.type) or mlir.is_memref(init.type)):
            index = operands.index(init)
            raise OpError(op, f"expected that operand #{index} is a tensor or a memref")
    tensors = [init for init in inits if mlir.is_tensor(init.type)]
    count = sum(map(mlir.is_tensor, op.result_types))
    if count != len(tensors):
        raise OpError(
            op,
            f"expected the number of tensor results ({count}) to be equal to the "
            f"number of output tensors ({len(tensors)})",
        )
    for init, type_ in zip(tensors, op.result_types, strict=False):
        if init.type != type_:
            raise OpError(
                op,
                f"expected type of operand #{operands.index(init)} ({quoted(init.type)}) "
                f"to match type of corresponding result ({quoted(type_)})",
            )


def verify_dim_op(op: Operation) -> None:
    """`ShapedDimOpInterface`."""
    if len(op.results) != 1:
        raise PlainError(op, "expected single op result")
    if not isinstance(op.results[0].type, builtin.IndexType):
        raise PlainError(op, "expect index result type")


def verify_memory_space_cast(op: Operation) -> None:
    """`MemorySpaceCastOpInterface`, for an op that casts its first operand."""
    if len(op.results) != 1:
        raise PlainError(op, "memory space cast op must have exactly one result")
    if not op.operands:
        raise PlainError(
            op, "memory space cast op must have valid source and target pointers"
        )
    if mlir.type_id(op.operands[0].type) != mlir.type_id(op.results[0].type):
        raise PlainError(op, "expected source and target types of the same kind")


def verify_reshape_by_operand(op: Operation, shape: Any, kind: str) -> None:
    """`shape`, the type of a list of sizes, is as long as the result's rank."""
    result, (length,) = op.results[0].type, shape.get_shape()
    if length == mlir.DYNAMIC:
        raise OpError(
            op,
            "cannot use shape operand with dynamic length to reshape to "
            f"statically-ranked {kind} type",
        )
    if length != mlir.rank(result):
        raise OpError(
            op, f"length of shape operand differs from the result's {kind} rank"
        )
