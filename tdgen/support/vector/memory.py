"""Verifying the `vector` ops that load and store, other than transfers."""

from math import prod
from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.ops.shaped import quoted
from tdgen.runtime.strides import has_identity_layout, row_major, strided
from tdgen.support.vector.dims import is_vector

hooks = Hooks()


def verify_index_count(op: Any, indices: Any) -> None:
    if len(indices) != (rank := op.base.type.get_num_dims()):
        raise op.op_error(f"requires {rank} indices")


def _moved(op: Any) -> tuple[str, Any]:
    """The name and type of the vector that is loaded or stored."""
    name = "valueToStore" if "valueToStore" in op.layout.fields else "result"
    return name, op.field(name).type


@hooks.verifier("vector.load", "vector.store")
def verify_load_or_store(op: Any) -> None:
    (name, vector), memref = _moved(op), op.base.type
    is_load, element = name == "result", memref.element_type
    if prod(vector.get_shape()) != 1 or mlir.is_scalable_vector(vector):
        layout = strided(memref)
        if layout is None or layout.strides[-1:] not in ((), (1,)):
            raise op.op_error("most minor memref dim must have unit stride")
    if memref.get_num_dims() < vector.get_num_dims():
        raise op.op_error(
            "destination memref has lower rank than the result vector"
            if is_load
            else "source memref has lower rank than the vector to store"
        )
    if is_vector(element):
        if element != vector:
            raise op.op_error(f"base memref and {name} vector types should match")
    elif element != vector.element_type:
        raise op.op_error(f"base and {name} element type{'s' * is_load} should match")
    verify_index_count(op, op.indices)


def _verify_base(op: Any, indices: Any) -> tuple[str, Any]:
    name, vector = _moved(op)
    if vector.element_type != op.base.type.element_type:
        raise op.op_error(f"base and {name} element type should match")
    verify_index_count(op, indices)
    return name, vector


def _verify_pass_thru(op: Any) -> None:
    if "pass_thru" in op.layout.fields and op.pass_thru.type != op.result.type:
        raise op.op_error("expected pass_thru of same type as result type")


@hooks.verifier("vector.maskedload", "vector.maskedstore")
def verify_masked(op: Any) -> None:
    name, vector = _verify_base(op, op.indices)
    if vector.get_shape() != op.mask.type.get_shape():
        raise op.op_error(f"expected {name} shape to match mask shape")
    _verify_pass_thru(op)


@hooks.verifier("vector.expandload", "vector.compressstore")
def verify_packed(op: Any) -> None:
    name, vector = _verify_base(op, op.indices)
    if vector.get_shape()[0] != op.mask.type.get_shape()[0]:
        raise op.op_error(f"expected {name} dim to match mask dim")
    _verify_pass_thru(op)


def verify_ranked_base(op: Any, noun: str = "base") -> None:
    if not isinstance(op.base.type, builtin.MemRefType | builtin.TensorType):
        raise op.op_error(f"requires {noun} to be a memref or ranked tensor type")


@hooks.verifier("vector.gather", "vector.scatter")
def verify_indexed(op: Any) -> None:
    verify_ranked_base(op)
    name, vector = _verify_base(op, op.offsets)
    for other in ("indices", "mask"):
        if vector.get_shape() != op.field(other).type.get_shape():
            raise op.op_error(f"expected {name} dim to match {other} dim")
    _verify_pass_thru(op)


def _is_dense(memref: Any) -> bool:
    dense = (0, row_major(memref.get_shape()))
    return has_identity_layout(memref) or strided(memref) == dense


def _scalar_shape(memref: Any) -> tuple[int, ...]:
    inner = memref.element_type
    return (*memref.get_shape(), *(inner.get_shape() if is_vector(inner) else ()))


@hooks.verifier("vector.type_cast")
def verify_type_cast(op: Any) -> None:
    source, result = op.memref.type, op.result.type
    if not _is_dense(source):
        raise op.op_error("expects operand to be a memref with identity layout")
    if not has_identity_layout(result):
        raise op.op_error("expects result to be a memref with identity layout")
    if source.memory_space != result.memory_space:
        raise op.op_error("expects result in same memory space")
    scalars = {mlir.element_type_or_self(t.element_type) for t in (source, result)}
    if len(scalars) > 1:
        raise op.op_error(
            "expects result and operand with same underlying scalar type: "
            + quoted(result)
        )
    if _scalar_shape(source) != _scalar_shape(result):
        raise op.op_error(
            "expects concatenated result and operand shapes to be equal: "
            + quoted(result)
        )
