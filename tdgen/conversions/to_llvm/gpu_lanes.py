"""The rules for the `gpu` ops that move values between the lanes of a wave."""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from xdsl.dialects import builtin
from xdsl.ir import Operation, SSAValue

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.gpu.attributes import case_of
from tdgen.target import waves
from tdgen.target.machine import MODULES, Machine, machine_of

RULES = Rules()

# A swizzle reaches this far, and on some chips so does `ds_bpermute`.
_HALF = 32
# Each run of a pass finds a module's machine once.
_MACHINES: WeakKeyDictionary[Builder, dict[Operation, Machine]] = WeakKeyDictionary()


def wave_size(b: Builder) -> int:
    """The lanes of a wave in the function at hand."""
    known, module = _MACHINES.setdefault(b, {}), b.module
    if module not in known:
        found = machine_of(module, b.chip.name) if module.name in MODULES else None
        known[module] = found or Machine(b.chip.name)
    return _own_wave_size(b) or known[module].wave_size


def _own_wave_size(b: Builder) -> int | None:
    functions = (op for op in reversed(b.enclosing) if op.name.endswith(".func"))
    function = next(functions, None)
    return function and waves.own_size(function, (), str(b.known_chip))


def lane_id(b: Builder) -> Bits:
    """As an `i32`."""
    everyone, zero = b.constant(-1, builtin.i32), b.constant(0, builtin.i32)
    low = b.once("low lanes", lambda: rocdl.MbcntLoOp(everyone, zero))
    return Bits(b, b.once("lane", lambda: rocdl.MbcntHiOp(everyone, low)))


def _by_words(b: Builder, row: SSAValue, move: Callable[[SSAValue], Any]) -> SSAValue:
    """`move` makes the op that exchanges one `i32`."""
    words = [Bits(b, b.value(move(word.value))) for word in b.words(row)]
    return b.from_words(words, row.type)


def from_lane(b: Builder, row: SSAValue, lane: Bits, reach: Integer) -> SSAValue:
    """`lane` lies in the same group of `reach` lanes as the one that asks."""
    if b.known_chip is not None:
        tables.require(b, "bpermute")
    if isinstance(reach, int) and reach <= _HALF or not _has_halves(b):
        return _by_words(b, row, partial(rocdl.DsBpermuteOp, (lane << 2).value))
    if not tables.has(b, "half_swap"):
        raise b.op.op_error(f"cannot cross lane 32 in a wave of 64 lanes on {b.chip}")
    # LLVM reads from both halves, with the inactive lanes turned on.
    shuffle = partial(llvm.CallIntrinsicOp, "llvm.amdgcn.wave.shuffle.i32")
    return _by_words(
        b, row, lambda word: shuffle(args=[word, lane.value], results_type=builtin.i32)
    )


def _has_halves(b: Builder) -> bool:
    """With its usual wave size, no chip has."""
    if b.known_chip is None and _own_wave_size(b) != 64:
        return False
    return tables.has(b, "half_bpermute") and wave_size(b) == 64


def from_partner(b: Builder, row: SSAValue, mask: int) -> SSAValue:
    """From the lane whose number differs in the bits of `mask`."""
    if mask >= _HALF:
        return from_lane(b, row, lane_id(b) ^ mask, 2 * _HALF)
    # A swizzle needs no address. Its pattern holds masks to AND, OR and XOR, of 5 bits each.
    pattern = b.constant(_HALF - 1 | mask << 10, builtin.i32)
    return _by_words(b, row, lambda word: rocdl.DsSwizzleOp(word, pattern))


def broadcast(b: Builder, row: SSAValue, *lane: SSAValue) -> SSAValue:
    """From the lane that is given, or else from the first active one."""
    read: Any = rocdl.ReadlaneOp if lane else rocdl.ReadfirstlaneOp
    is_whole = row.type in (builtin.i32, builtin.i64, builtin.f32)
    if is_whole or mlir.is_pointer_like(row.type):
        return b.value(read(row, *lane))
    return _by_words(b, row, lambda word: read(word, *lane))


@RULES.of("gpu.shuffle")
def _shuffle(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    """The lanes from `width` on are not valid. As in MLIR, they form further groups."""
    rows, mode = b.rows(op.operands[0]), case_of(op.field("mode"))
    offset, width = b.integers(op.operands[1:])
    lane, steps = lane_id(b), {"xor": "xor", "up": "sub", "down": "add"}
    takes_part = lane.compare("ult", width)
    is_power = isinstance(width, int) and width.bit_count() == 1
    if isinstance(offset, int) and isinstance(width, int):
        stays_in_group = is_power and 0 <= offset < width
        if mode == "xor" and stays_in_group:
            return [from_partner(b, row, offset) for row in rows], takes_part
    source = b.typed(offset, builtin.i32)
    source = lane.apply(steps[mode], source) if mode in steps else source
    end = (lane + width) & (0 - width)
    end = end if is_power else end.replaced_if(takes_part, width)
    is_inside = source.compare("ult", end)
    source = lane.replaced_if(is_inside, source)
    is_valid = Bits(b, is_inside) & Bits(b, takes_part)
    return [from_lane(b, row, source, width) for row in rows], is_valid


@RULES.of("gpu.rotate")
def _rotate(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    offset, width = (op.field(name).value.data for name in ("offset", "width"))
    lane = lane_id(b)
    source = (lane + offset) & (width - 1) | lane & -width
    rows = [from_lane(b, row, source, width) for row in b.rows(op.operands[0])]
    return rows, lane.compare("ult", width)


@RULES.of("gpu.subgroup_broadcast")
def _broadcast(b: Builder, op: rt.Op) -> list[SSAValue]:
    lane = [b.lowered(value) for value in op.operands[1:]]
    return [broadcast(b, row, *lane) for row in b.rows(op.operands[0])]
