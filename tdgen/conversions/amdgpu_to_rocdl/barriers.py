"""The workgroup's barrier, and the barriers that are words in LDS."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl.builder import Bits, Builder
from tdgen.conversions.amdgpu_to_rocdl.chips import GFX90A, GFX1200, GFX1250
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu import queries

_ATOMIC: dict[str, Any] = {"alignment": 8, "syncscope": "workgroup"}
_WORKGROUP_BARRIER = -1
# Before gfx90a, LLVM puts a wait for all of memory in front of a barrier that it sees.
_HIDDEN_BARRIER = ";;;WARNING: BREAKS DEBUG WATCHES\ns_barrier"


def lds_barrier(b: Builder, _op: rt.Op) -> None:
    _lds_fence(b, llvm.AtomicOrdering.release)
    if b.chip < GFX90A:
        b.emit(
            llvm.InlineAsmOp(
                asm_string=_HIDDEN_BARRIER,
                constraints_="",
                has_side_effects=True,
                asm_dialect=llvm.AsmDialect.AD_ATT,
            )
        )
    elif b.chip < GFX1200:
        b.emit(rocdl.SBarrierOp())
    else:
        b.emit(rocdl.BarrierSignalOp(_WORKGROUP_BARRIER))
        b.emit(rocdl.BarrierWaitOp(_WORKGROUP_BARRIER))
    _lds_fence(b, llvm.AtomicOrdering.acquire)


def _lds_fence(b: Builder, ordering: llvm.AtomicOrdering) -> None:
    fence = b.emit(llvm.FenceOp(ordering, syncscope="workgroup"))
    fence.attributes["llvm.mmra"] = llvm.MMRATagAttr("amdgpu-synchronize-as", "local")


def initialize(b: Builder, op: rt.Op) -> None:
    pointer = _barrier(b)
    # The phase turns when the count goes below zero, so it starts one short.
    count = b.integer(op.field("participants")) - 1
    width = _field(b, "pending_count").width
    if isinstance(count, Bits):
        count = count.moved(0, width, 0, count.width)
    else:
        count %= 1 << width
    layout = b.bit_layout("ds_barrier_state")
    [[state]] = layout.pack(pending_count=count, init_count=count)
    word = b.materialize(state, layout.word_width)
    b.emit(llvm.StoreOp(word, pointer, ordering=llvm.AtomicOrdering.release, **_ATOMIC))


def poll(b: Builder, _op: rt.Op) -> rt.Value:
    ordering = llvm.AtomicOrdering.acquire
    return b.value(llvm.LoadOp(_barrier(b), builtin.i64, ordering=ordering, **_ATOMIC))


def arrive(b: Builder, _op: rt.Op) -> rt.Value:
    return b.value(rocdl.DsAtomicBarrierArriveRtnOp(_barrier(b), b.operand("count")))


def arrive_later(b: Builder, _op: rt.Op) -> None:
    b.emit(rocdl.DsAtomicAsyncBarrierArriveOp(_barrier(b)))


def state_field(b: Builder, op: rt.Op) -> rt.Value:
    """The parity is the phase, cut to the one bit of its result."""
    name = op.name.removeprefix("amdgpu.ds_barrier_state_").removesuffix("_parity")
    field, width = _field(b, name), mlir.bit_width(queries.type_of(op, "res"))
    return Bits(b, b.operand("state")).moved(field.offset, field.width, 0, width).value


def _barrier(b: Builder) -> rt.Value:
    b.require(GFX1250)
    return b.pointer("base", "indices")


def _field(b: Builder, name: str) -> rt.BitField:
    return next(f for f in b.bit_layout("ds_barrier_state").fields if f.name == name)
