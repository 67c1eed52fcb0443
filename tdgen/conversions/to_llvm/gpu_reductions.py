"""The rules for reductions over the lanes of a wave, and over the waves of a workgroup."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import control_flow, types
from tdgen.conversions.amdgpu_to_rocdl.barriers import lds_fence
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.conversions.to_llvm import gpu_indices, gpu_lanes, small_floats
from tdgen.conversions.to_llvm.memory import WORKGROUP
from tdgen.conversions.to_llvm.one_to_one import computed
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.gpu.attributes import case_of
from tdgen.target.waves import is_kernel

RULES = Rules()

_Combine: TypeAlias = Callable[[SSAValue, SSAValue], SSAValue]

_MOST_LANES, _FEWEST_LANES, _MOST_THREADS = 64, 32, 1024


@RULES.of("gpu.subgroup_reduce")
def _over_wave(b: Builder, op: rt.Op) -> SSAValue:
    lanes = _lanes(b)
    stride = int(mlir.value_of(op.field("cluster_stride")))
    size = int(mlir.value_of(op.field("cluster_size")) or lanes)
    if size * stride > lanes:
        raise op.op_error(
            f"has clusters that span {size * stride} lanes, but a wave has {lanes}"
        )
    return _result(b, _butterfly(b, _operand(b), _named(b), size, stride))


@RULES.of("gpu.all_reduce")
def _over_workgroup(b: Builder, op: rt.Op) -> SSAValue:
    """Each wave leaves its result in LDS, and every thread then combines those."""
    if not _is_uniform(b):
        raise op.op_error(
            "waits for the whole workgroup, so it must be 'uniform', "
            "or stand in a kernel's first block"
        )
    combine = _named(b) if op.field("op") is not None else _outlined(b)
    value, lanes = _operand(b), _lanes(b)
    own = gpu_lanes.broadcast(b, _butterfly(b, value, combine, lanes, 1))
    threads = _known_threads(b) or _MOST_THREADS
    if threads <= (_FEWEST_LANES if b.known_chip is None else lanes):
        return _result(b, own)
    start = _partials(b, own.type, -(-threads // _FEWEST_LANES))
    b.emit(llvm.StoreOp(own, b.advanced(start, own.type, gpu_indices.wave_id(b))))
    _barrier(b)

    def add(counters: Sequence[Bits], so_far: Sequence[SSAValue]) -> list[SSAValue]:
        partial = llvm.LoadOp(b.advanced(start, own.type, *counters), own.type)
        return [combine(so_far[0], b.value(partial))]

    others = [(1, gpu_indices.wave_count(b), 1)]
    first = b.value(llvm.LoadOp(start, own.type))
    [whole] = control_flow.loop_nest(b, others, [first], add)
    # In a loop, a quick wave would otherwise overwrite what a slow one has yet to read.
    _barrier(b)
    return _result(b, whole)


def _barrier(b: Builder) -> None:
    """It orders only LDS, and so waits for no other memory."""
    lds_fence(b, llvm.AtomicOrdering.release)
    b.emit(rocdl.SBarrierOp())
    lds_fence(b, llvm.AtomicOrdering.acquire)


def _butterfly(
    b: Builder, value: SSAValue, combine: _Combine, size: int, stride: int
) -> SSAValue:
    """Each step joins two blocks of a cluster. A block's active lanes hold one value."""
    distances = [stride << step for step in range(size.bit_length() - 1)]
    threads = _known_threads(b)
    if threads and threads % _lanes(b) == 0 and b.known_chip and _is_uniform(b):
        for distance in distances:
            value = combine(value, gpu_lanes.from_partner(b, value, distance))
        return value
    mask_type = mlir.integer_type(_lanes(b))
    active = Bits(b, b.value(rocdl.BallotOp(b.constant(1, builtin.i1), mask_type)))
    lane = gpu_lanes.lane_id(b)
    for distance in distances:
        first = (lane ^ distance) & ~(distance - stride)
        members = sum(1 << place for place in range(0, distance, stride))
        present = (active >> first).resized(32) & members
        is_there = present.compare("ne", 0)
        # A body may divide, so it must not see what an inactive lane has left.
        source = lane.replaced_if(is_there, first + present.log2())
        other = gpu_lanes.from_lane(b, value, source, 2 * distance)
        value = b.select(is_there, combine(value, other), value)
    return value


def _lanes(b: Builder) -> int:
    """Without a chip, a wave of 32 lanes passes for one of 64 that is half inactive."""
    return _MOST_LANES if b.known_chip is None else gpu_lanes.wave_size(b)


def _known_threads(b: Builder) -> int:
    sizes = (gpu_indices.known_size(b, "block", axis) for axis in range(3))
    return math.prod(size or 0 for size in sizes)


def _is_uniform(b: Builder) -> bool:
    block = b.op.parent
    is_first = block is not None and block.prev_block is None
    return b.op.field("uniform") is not None or is_first and is_kernel(b.enclosing[-1])


# ---- What is combined, and how


def _small_float(b: Builder) -> Any:
    """LLVM has no arithmetic on these, so a named reduction works in `f32`."""
    element = mlir.element_type_or_self(b.op.results[0].type)
    is_widened = b.op.field("op") is not None and small_floats.is_small(element)
    return element if is_widened else None


def _operand(b: Builder) -> SSAValue:
    value, small = b.operand("value"), _small_float(b)
    return value if small is None else small_floats.widened(b, value, small)


def _result(b: Builder, value: SSAValue) -> SSAValue:
    small = _small_float(b)
    return value if small is None else small_floats.narrowed(b, value, small)


def _named(b: Builder) -> _Combine:
    name = case_of(b.op.field("op"))
    if name in ("add", "mul", "and", "or", "xor"):
        name += (
            "f"
            if mlir.is_float(mlir.element_type_or_self(b.op.results[0].type))
            else "i"
        )
    return lambda *values: computed(b, f"arith.{name}", values)


def _outlined(b: Builder) -> _Combine:
    """The body is needed at each step, so it becomes a function."""
    name, type_ = b.unused_name("__all_reduce"), b.result_type()
    function = llvm.LLVMFuncOp(
        name, rt.make("!llvm.func", type_, (type_, type_), False)
    )
    function.properties["linkage"] = _internal()
    b.op.regions[0].move_blocks(b.declare(name, lambda: function).regions[0])
    b.convert_region(function.regions[0])
    return lambda *values: b.call(name, values, type_).results[0]


@RULES.of("gpu.yield")
def _yield(b: Builder, op: rt.Op) -> None:
    b.emit(llvm.ReturnOp(b.lowered(op.operands[0])))


def _partials(b: Builder, type_: Attribute, count: int) -> SSAValue:
    name, array = b.unused_name("__wg_partials"), types.array_type((count,), type_)
    b.declare(
        name, lambda: llvm.GlobalOp(array, name, _internal(), addr_space=WORKGROUP)
    )
    pointer = types.pointer_type(WORKGROUP)
    return b.value(llvm.AddressOfOp(builtin.SymbolRefAttr(name), pointer))


def _internal() -> Any:
    return llvm.LinkageAttr(llvm.Linkage.from_spelling("internal"))
