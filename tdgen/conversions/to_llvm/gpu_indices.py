"""The rules for the `gpu` ops that say where a thread is, and how many there are."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import NSW, NUW, Bits, Integer, product, total
from tdgen.conversions.to_llvm.gpu_lanes import lane_id
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.runtime.siblings import op_class
from tdgen.support.gpu.attributes import case_of

RULES = Rules()

# Where HSA's dispatch packet has a block's sizes (i16), and the grid's in threads (i32).
_BLOCK_SIZES_AT, _GRID_SIZES_AT = 4, 12
_CONSTANT_SPACE = 4
_I32_LIMIT = 2**31 - 1


def known_size(b: Builder, of: str, axis: int) -> int | None:
    """`of` is "block" or "grid"."""
    name = f"known_{of}_size"
    for op in reversed(b.enclosing):
        stored = op.properties.get(name, op.attributes.get(f"gpu.{name}"))
        if stored is not None:
            return int(mlir.elements(stored)[axis])
    return None


def _bound(op: rt.Op) -> int | None:
    stored: Any = op.properties.get("upper_bound")
    return None if stored is None else int(stored.value.data)


def _index(b: Builder, name: str, axis: int, *bounds: int | None) -> Bits:
    """A register such as `workitem.id`, as an index below each of `bounds`."""
    limit = min(
        (n for n in bounds if n is not None and 0 < n <= _I32_LIMIT), default=None
    )
    stated = limit and llvm.ConstantRangeAttr(mlir.APInt(0, 32), mlir.APInt(limit, 32))
    read = op_class(None, f"rocdl.{name}.{'xyz'[axis]}")
    value = b.once((name, axis, limit), lambda: read(builtin.i32, stated))
    return _as_index(b, value)


def _as_index(b: Builder, value: SSAValue) -> Bits:
    return Bits(b, value).resized(types.INDEX.bitwidth, signed=True)


def _thread_id(b: Builder, axis: int, bound: int | None = None) -> Bits:
    return _index(b, "workitem.id", axis, bound, known_size(b, "block", axis))


def _block_id(b: Builder, axis: int, bound: int | None = None) -> Bits:
    return _index(b, "workgroup.id", axis, bound, known_size(b, "grid", axis))


def _from_dispatch(b: Builder, offset: int, type_: Attribute) -> Bits:
    pointer = types.pointer_type(_CONSTANT_SPACE)
    call = llvm.CallIntrinsicOp("llvm.amdgcn.dispatch.ptr", results_type=pointer)
    address = b.advanced(b.value(call), builtin.i8, offset)
    return Bits(b, b.value(llvm.LoadOp(address, type_, invariant=True))).resized(32)


def _block_size(b: Builder, axis: int) -> Integer:
    if (known := known_size(b, "block", axis)) is not None:
        return known
    return _from_dispatch(b, _BLOCK_SIZES_AT + 2 * axis, builtin.i16).resized(64)


def _axis(op: rt.Op) -> int:
    return "xyz".index(case_of(op.field("dimension")))


@RULES.of("gpu.thread_id", "gpu.block_id")
def _id(b: Builder, op: rt.Op) -> Bits:
    read = _thread_id if op.name == "gpu.thread_id" else _block_id
    return read(b, _axis(op), _bound(op))


@RULES.of("gpu.block_dim")
def _block_dim(b: Builder, op: rt.Op) -> Integer:
    return _block_size(b, _axis(op))


@RULES.of("gpu.grid_dim")
def _grid_dim(b: Builder, op: rt.Op) -> Integer:
    if (known := known_size(b, "grid", _axis(op))) is not None:
        return known
    threads = _from_dispatch(b, _GRID_SIZES_AT + 4 * _axis(op), builtin.i32)
    return ((threads - 1).apply("udiv", _block_size(b, _axis(op))) + 1).resized(64)


@RULES.of("gpu.global_id")
def _global_id(b: Builder, op: rt.Op) -> Integer:
    axis = _axis(op)
    before = product(_block_id(b, axis), _block_size(b, axis), NSW | NUW)
    return total(before, _thread_id(b, axis), NSW | NUW)


def _wave_size(b: Builder) -> Bits:
    return _as_index(b, b.value(rocdl.WavefrontSizeOp(builtin.i32)))


@RULES.of("gpu.lane_id")
def _lane_id(b: Builder, op: rt.Op) -> Bits:
    return _as_index(b, lane_id(b).value)


@RULES.of("gpu.subgroup_size")
def _subgroup_size(b: Builder, op: rt.Op) -> Bits:
    return _wave_size(b)


@RULES.of("gpu.subgroup_id")
def wave_id(b: Builder, _op: rt.Op | None = None) -> Bits:
    flat: Integer = _thread_id(b, 2)
    for axis in (1, 0):
        flat = total(product(flat, _block_size(b, axis)), _thread_id(b, axis))
    return b.typed(flat).apply("udiv", _wave_size(b))


@RULES.of("gpu.num_subgroups")
def wave_count(b: Builder, _op: rt.Op | None = None) -> Bits:
    x, y, z = (_block_size(b, axis) for axis in range(3))
    return (b.typed(product(product(x, y), z)) - 1).apply("udiv", _wave_size(b)) + 1
