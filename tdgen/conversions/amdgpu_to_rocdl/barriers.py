"""Waiting: for memory, at the workgroup's barrier, and at barriers that are words in LDS."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu import queries

RULES = Rules()

_ATOMIC: dict[str, Any] = {"alignment": 8, "syncscope": "workgroup"}
_WORKGROUP_BARRIER = -1
_LARGEST_COUNT, _MOST_STORES = 0xFFFF, 63
# Before gfx90a, LLVM puts a wait for all of memory in front of a barrier that it sees.
_HIDDEN_BARRIER = ";;;WARNING: BREAKS DEBUG WATCHES\ns_barrier"


@RULES.of("amdgpu.memory_counter_wait")
def _wait(b: Builder, op: rt.Op) -> None:
    limits = queries.wait_limits(op)
    if "tensor" in limits:
        tables.require(b, "async_copies", "with a count of tensor copies")
    if tables.has(b, "split_waits"):
        for row in tables.rows(b, "wait_op"):
            if row.counter in limits and tables.has(b, row.feature):
                limit = min(limits[row.counter], _LARGEST_COUNT)
                tables.instruction(b, row.op, (), None, limit)
        return
    word = 0
    for field in tables.for_chip(b, tables.rows(b, "wait_field")):
        # A field with all bits set waits for nothing.
        most = (1 << len(field.places)) - 1
        count = min(most, *(limits.get(name, most) for name in field.counters))
        word |= sum((count >> bit & 1) << at for bit, at in enumerate(field.places))
    tables.instruction(b, "rocdl.s.waitcnt", (), None, word)
    if "store" in limits and tables.has(b, "store_waitcnt"):
        # LLVM has no intrinsic for this one.
        limit = min(limits["store"], _MOST_STORES)
        _assembly(b, f"s_waitcnt_vscnt null, {limit}", "~{memory}")


def _assembly(b: Builder, text: str, clobbers: str = "") -> None:
    b.emit(
        llvm.InlineAsmOp(
            asm_string=text,
            constraints_=clobbers,
            has_side_effects=True,
            asm_dialect=llvm.AsmDialect.AD_ATT,
        )
    )


@RULES.of("amdgpu.lds_barrier")
def _lds_barrier(b: Builder, _op: rt.Op) -> None:
    lds_fence(b, llvm.AtomicOrdering.release)
    if not tables.has(b, "back_off_barrier"):
        _assembly(b, _HIDDEN_BARRIER)
    elif not tables.has(b, "split_barrier"):
        b.emit(rocdl.SBarrierOp())
    else:
        b.emit(rocdl.BarrierSignalOp(_WORKGROUP_BARRIER))
        b.emit(rocdl.BarrierWaitOp(_WORKGROUP_BARRIER))
    lds_fence(b, llvm.AtomicOrdering.acquire)


def lds_fence(b: Builder, ordering: llvm.AtomicOrdering) -> None:
    fence = b.emit(llvm.FenceOp(ordering, syncscope="workgroup"))
    fence.attributes["llvm.mmra"] = llvm.MMRATagAttr("amdgpu-synchronize-as", "local")


@RULES.of("amdgpu.ds_barrier_init")
def _initialize(b: Builder, op: rt.Op) -> None:
    pointer = _barrier(b)
    # The phase turns when the count goes below zero, so it starts one short.
    count = b.integer(op.field("participants")) - 1
    width = _field(b, "pending_count").width
    if isinstance(count, Bits):
        count = count.moved(0, width, 0, count.width)
    else:
        count %= 1 << width
    layout = tables.bit_layout(b, "ds_barrier_state")
    [[state]] = layout.pack(pending_count=count, init_count=count)
    word = b.materialize(state, layout.word_width)
    b.emit(llvm.StoreOp(word, pointer, ordering=llvm.AtomicOrdering.release, **_ATOMIC))


@RULES.of("amdgpu.ds_barrier_poll_state")
def _poll(b: Builder, _op: rt.Op) -> rt.Value:
    ordering = llvm.AtomicOrdering.acquire
    return b.value(llvm.LoadOp(_barrier(b), builtin.i64, ordering=ordering, **_ATOMIC))


@RULES.of("amdgpu.ds_barrier_arrive")
def _arrive(b: Builder, _op: rt.Op) -> rt.Value:
    return b.value(rocdl.DsAtomicBarrierArriveRtnOp(_barrier(b), b.operand("count")))


@RULES.of("amdgpu.ds_async_barrier_arrive")
def _arrive_later(b: Builder, _op: rt.Op) -> None:
    b.emit(rocdl.DsAtomicAsyncBarrierArriveOp(_barrier(b)))


@RULES.of(
    *(
        f"amdgpu.ds_barrier_state_{name}"
        for name in ("init_count", "pending_count", "phase", "phase_parity")
    )
)
def _state_field(b: Builder, op: rt.Op) -> rt.Value:
    """The parity is the phase, cut to the one bit of its result."""
    name = op.name.removeprefix("amdgpu.ds_barrier_state_").removesuffix("_parity")
    field, width = _field(b, name), mlir.bit_width(queries.type_of(op, "res"))
    return Bits(b, b.operand("state")).moved(field.offset, field.width, 0, width).value


def _barrier(b: Builder) -> SSAValue:
    tables.require(b, "lds_barriers")
    return b.pointer("base", "indices")


def _field(b: Builder, name: str) -> rt.BitField:
    return next(
        f for f in tables.bit_layout(b, "ds_barrier_state").fields if f.name == name
    )
