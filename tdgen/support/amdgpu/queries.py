"""Questions about ops, values and types that verifiers, folds and lowerings share."""

import sys
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, OpResult, SSAValue

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.runtime.known_fields import unknown_field

_CONSTANT_OPS = ("arith.constant", "llvm.mlir.constant", "index.constant")

# The lists of a descriptor op: the attribute, and the operands that fill its gaps.
EXTENT_LISTS = {
    "size": ("global_static_sizes", "global_dynamic_sizes"),
    "stride": ("global_static_strides", "global_dynamic_strides"),
    "tile": ("shared_static_sizes", "shared_dynamic_sizes"),
}


def is_newer(op: rt.Op) -> bool:
    """Whether the op's definitions are from after MLIR 22, whose C++ allows less."""
    package = sys.modules.get(type(op).__module__.rpartition(".")[0])
    return hasattr(package, "SparseWMMAOp")


def names(*mnemonics: str) -> tuple[str, ...]:
    return tuple(f"amdgpu.{mnemonic}" for mnemonic in mnemonics)


BUFFER_OPS = names(
    "raw_buffer_load",
    "raw_buffer_store",
    "raw_buffer_atomic_cmpswap",
    "raw_buffer_atomic_fadd",
    "raw_buffer_atomic_fmax",
    "raw_buffer_atomic_smax",
    "raw_buffer_atomic_umin",
)
BASE_OPS = names("make_dma_base", "make_gather_dma_base")
DESCRIPTOR_OPS = names("make_dma_descriptor", "make_gather_dma_descriptor")
BARRIER_OPS = names(
    "ds_barrier_init",
    "ds_barrier_poll_state",
    "ds_async_barrier_arrive",
    "ds_barrier_arrive",
)


def number(op: rt.Op, name: str) -> int:
    """An integer attribute, read as unsigned."""
    return mlir.zero_extended(mlir.value_of(op.field(name)))


def number_below(op: rt.Op, name: str, limit: int) -> int:
    """For an instruction's field that holds no more."""
    if (value := number(op, name)) >= limit:
        raise op.op_error(f"has the {name} {value}, which must be 0 to {limit - 1}")
    return value


def wait_limits(op: rt.Op) -> dict[str, int]:
    counters = ("load", "store", "ds", "exp", "tensor")
    return {name: number(op, name) for name in counters if name in op.properties}


def flag(op: rt.Op, name: str) -> bool:
    """A unit or boolean attribute."""
    return bool(mlir.value_of(op.field(name)))


def case(op: rt.Op, name: str) -> str:
    """An enum attribute's spelling."""
    return str(mlir.value_of(op.field(name)))


def type_of(op: rt.Op, name: str) -> Any:
    return op.field(name).type


def element_of(op: rt.Op, name: str) -> Any:
    """The element type of an operand or result, or its own type if it is a scalar."""
    return mlir.element_type_or_self(type_of(op, name))


def length(type_: Attribute) -> int:
    """How many elements a vector has; a scalar has one."""
    return mlir.element_count(type_) if isinstance(type_, builtin.VectorType) else 1


def scalar_width(type_: Attribute) -> int | None:
    """The bits of an integer or float."""
    is_number = mlir.is_integer(type_) or mlir.is_float(type_)
    return mlir.bit_width(type_) if is_number else None


def total_width(type_: Attribute) -> int | None:
    """The bits of an integer or float, or of a fixed vector of them."""
    if not mlir.is_fixed_vector(type_):
        return scalar_width(type_)
    width = scalar_width(mlir.element_type(type_))
    return width and width * length(type_)


def constant(value: SSAValue) -> int | None:
    """The signed value of an integer constant; `true` is -1."""
    if not (isinstance(value, OpResult) and value.op.name in _CONSTANT_OPS):
        return None
    stored = value.op.properties.get("value", value.op.attributes.get("value"))
    return stored.value.data if isinstance(stored, builtin.IntegerAttr) else None


def repeated(op: rt.Op) -> Any:
    """The next op, if it is of the same kind and has nothing that `op` could not have."""
    following = op.next_op
    if following is None or following.name != op.name or unknown_field(following):
        return None
    return following if following.attributes == op.attributes else None


def extents(op: rt.Op, kind: str) -> list[int | SSAValue]:
    """One of a descriptor op's `EXTENT_LISTS`, outermost dimension first."""
    static, dynamic = map(op.field, EXTENT_LISTS[kind])
    operands = iter(dynamic)
    return [next(operands) if n == mlir.DYNAMIC else n for n in mlir.elements(static)]
