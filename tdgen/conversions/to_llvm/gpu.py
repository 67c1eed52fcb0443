"""The rules for what a kernel uses of the `gpu` dialect."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import NSW, NUW, Bits, Integer, product, total
from tdgen.conversions.to_llvm.functions import can_be_bare, lower_function
from tdgen.conversions.to_llvm.memory import WORKGROUP, stack_buffer, workgroup_buffer
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.runtime.functions import signature
from tdgen.runtime.siblings import op_class
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.support.gpu.attributes import case_of
from tdgen.support.gpu.functions import BUFFER_COUNT

RULES = Rules()

_KNOWN_SIZES = ("known_block_size", "known_grid_size", "known_cluster_size")
# Where HSA's dispatch packet has a block's sizes (i16), and the grid's in threads (i32).
_BLOCK_SIZES_AT, _GRID_SIZES_AT = 4, 12
_CONSTANT_SPACE = 4
_SWIZZLED_LANES = 32
_I32_LIMIT = 2**31 - 1


# ---- Functions


@RULES.of("gpu.func")
def _function(b: Builder, op: rt.Op) -> None:
    attributes = {
        k: v for k, v in op.attributes.items() if k not in ("sym_name", BUFFER_COUNT)
    }
    for name in _KNOWN_SIZES:
        if name in op.properties:
            attributes[f"gpu.{name}"] = op.properties[name]
    is_kernel = "gpu.kernel" in attributes
    if is_kernel:
        attributes["rocdl.kernel"] = builtin.UnitAttr()
    if (sizes := attributes.get("gpu.known_block_size")) is not None:
        threads = math.prod(mlir.elements(sizes))
        limits = builtin.StringAttr(f"{threads},{threads}")
        attributes.setdefault("rocdl.reqd_work_group_size", sizes)
        attributes.setdefault("rocdl.flat_work_group_size", limits)
    bare = is_kernel and all(map(can_be_bare, signature(op)[0]))
    lower_function(b, op, attributes, bare, lambda rest: _allocate(b, op, rest))


def _allocate(b: Builder, op: rt.Op, buffers: Sequence[SSAValue]) -> None:
    stored: Any = op.attributes.get(BUFFER_COUNT)
    shared = 0 if stored is None else stored.value.data
    for index, buffer in enumerate(buffers):
        type_ = buffer.type
        if index < shared:
            alignment = _alignment(op.field("workgroup_attrib_attrs"), index)
            name = f"__wg_{symbol_name(op)}_{index}"
            b.define(buffer, workgroup_buffer(b, name, type_, alignment))
            continue
        if not mlir.has_static_shape(type_):
            raise op.op_error("needs a static shape for each private buffer")
        alignment = _alignment(op.field("private_attrib_attrs"), index - shared)
        b.define(buffer, stack_buffer(b, type_, mlir.shape(type_), alignment))


def _alignment(dictionaries: Any, index: int) -> int | None:
    entries = () if dictionaries is None else dictionaries.data[index : index + 1]
    stored = entries[0].data.get("llvm.align") if entries else None
    return None if stored is None else int(stored.value.data)


@RULES.of("gpu.dynamic_shared_memory")
def _dynamic_buffer(b: Builder, op: rt.Op) -> MemRef:
    """The launch decides its size, so the global is external and empty."""
    name, array = "__dynamic_shmem", types.array_type((0,), builtin.i8)
    linkage = llvm.LinkageAttr(llvm.Linkage.from_spelling("external"))
    b.declare(
        name,
        lambda: llvm.GlobalOp(array, name, linkage, addr_space=WORKGROUP, alignment=16),
    )
    start = llvm.AddressOfOp(builtin.SymbolRefAttr(name), types.pointer_type(WORKGROUP))
    return MemRef.contiguous(builtin.i8, b.value(start), [0])


# ---- Indices


def _known_size(b: Builder, of: str, axis: int) -> int | None:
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
    return _index(b, "workitem.id", axis, bound, _known_size(b, "block", axis))


def _block_id(b: Builder, axis: int, bound: int | None = None) -> Bits:
    return _index(b, "workgroup.id", axis, bound, _known_size(b, "grid", axis))


def _from_dispatch(b: Builder, offset: int, type_: Attribute) -> Bits:
    pointer = types.pointer_type(_CONSTANT_SPACE)
    call = llvm.CallIntrinsicOp("llvm.amdgcn.dispatch.ptr", results_type=pointer)
    address = b.advanced(b.value(call), builtin.i8, offset)
    return Bits(b, b.value(llvm.LoadOp(address, type_, invariant=True))).resized(32)


def _block_size(b: Builder, axis: int) -> Integer:
    if (known := _known_size(b, "block", axis)) is not None:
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
    if (known := _known_size(b, "grid", _axis(op))) is not None:
        return known
    threads = _from_dispatch(b, _GRID_SIZES_AT + 4 * _axis(op), builtin.i32)
    return ((threads - 1).apply("udiv", _block_size(b, _axis(op))) + 1).resized(64)


@RULES.of("gpu.global_id")
def _global_id(b: Builder, op: rt.Op) -> Integer:
    axis = _axis(op)
    before = product(_block_id(b, axis), _block_size(b, axis), NSW | NUW)
    return total(before, _thread_id(b, axis), NSW | NUW)


def lane_id(b: Builder) -> Bits:
    """As an `i32`."""
    everyone, zero = b.constant(-1, builtin.i32), b.constant(0, builtin.i32)
    low = b.once("low lanes", lambda: rocdl.MbcntLoOp(everyone, zero))
    return Bits(b, b.once("lane", lambda: rocdl.MbcntHiOp(everyone, low)))


def _wave_size(b: Builder) -> Bits:
    return _as_index(b, b.value(rocdl.WavefrontSizeOp(builtin.i32)))


@RULES.of("gpu.lane_id")
def _lane_id(b: Builder, op: rt.Op) -> Bits:
    return _as_index(b, lane_id(b).value)


@RULES.of("gpu.subgroup_size")
def _subgroup_size(b: Builder, op: rt.Op) -> Bits:
    return _wave_size(b)


@RULES.of("gpu.subgroup_id")
def _subgroup_id(b: Builder, op: rt.Op) -> Bits:
    flat: Integer = _thread_id(b, 2)
    for axis in (1, 0):
        flat = total(product(flat, _block_size(b, axis)), _thread_id(b, axis))
    return b.typed(flat).apply("udiv", _wave_size(b))


@RULES.of("gpu.num_subgroups")
def _subgroup_count(b: Builder, op: rt.Op) -> Bits:
    x, y, z = (_block_size(b, axis) for axis in range(3))
    return (b.typed(product(product(x, y), z)) - 1).apply("udiv", _wave_size(b)) + 1


# ---- Exchanging values


def _by_words(b: Builder, row: SSAValue, move: Callable[[SSAValue], Any]) -> SSAValue:
    """`move` makes the op that exchanges one `i32`."""
    words = [Bits(b, b.value(move(word.value))) for word in b.words(row)]
    return b.from_words(words, row.type)


def _from_lane(b: Builder, value: SSAValue, lane: Bits) -> list[SSAValue]:
    move = partial(rocdl.DsBpermuteOp, (lane << 2).value)
    return [_by_words(b, row, move) for row in b.rows(value)]


def _from_partner(b: Builder, value: SSAValue, mask: int) -> list[SSAValue]:
    """From the lane whose number differs in the bits of `mask`."""
    if mask >= _SWIZZLED_LANES:
        return _from_lane(b, value, lane_id(b) ^ mask)
    # A swizzle needs no address. Its pattern holds masks to AND, OR and XOR, of 5 bits each.
    pattern = b.constant(_SWIZZLED_LANES - 1 | mask << 10, builtin.i32)
    return [
        _by_words(b, row, lambda word: rocdl.DsSwizzleOp(word, pattern))
        for row in b.rows(value)
    ]


@RULES.of("gpu.shuffle")
def _shuffle(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    """As in MLIR, the lanes form groups of `width`, which is a power of two."""
    value, mode = op.operands[0], case_of(op.field("mode"))
    offset, width = b.integers(op.operands[1:])
    if isinstance(offset, int) and isinstance(width, int):
        stays_in_group = 0 <= offset < width and width.bit_count() == 1
        if mode == "xor" and stays_in_group:
            return _from_partner(b, value, offset), True
    lane, steps = lane_id(b), {"xor": "xor", "up": "sub", "down": "add"}
    source = (
        lane.apply(steps[mode], offset)
        if mode in steps
        else b.typed(offset, builtin.i32)
    )
    is_valid = source.compare("ult", (lane + width) & (0 - width))
    return _from_lane(b, value, lane.replaced_if(is_valid, source)), is_valid


@RULES.of("gpu.rotate")
def _rotate(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    offset, width = (op.field(name).value.data for name in ("offset", "width"))
    lane = lane_id(b)
    source = (lane + offset) & (width - 1)
    return _from_lane(b, op.operands[0], source), lane.compare("ult", width)


@RULES.of("gpu.subgroup_broadcast")
def _broadcast(b: Builder, op: rt.Op) -> list[SSAValue]:
    lane = [b.lowered(value) for value in op.operands[1:]]
    read: Any = rocdl.ReadlaneOp if lane else rocdl.ReadfirstlaneOp

    def moved(row: SSAValue) -> SSAValue:
        if row.type in (builtin.i32, builtin.i64, builtin.f32) or mlir.is_pointer_like(
            row.type
        ):
            return b.value(read(row, *lane))
        return _by_words(b, row, lambda word: read(word, *lane))

    return [*map(moved, b.rows(op.operands[0]))]


@RULES.of("gpu.barrier")
def _barrier(b: Builder, op: rt.Op) -> None:
    b.emit(rocdl.BarrierOp())
