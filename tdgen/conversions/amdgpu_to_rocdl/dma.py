"""Copies between global memory and LDS."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl.builder import Bits, Builder
from tdgen.conversions.amdgpu_to_rocdl.chips import GFX1250
from tdgen.conversions.amdgpu_to_rocdl.types import GROUP_TYPES
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu import queries

_Values = dict[str, int | Bits]

_ASYNC_LOADS: dict[int | None, Any] = {
    8: rocdl.GlobalLoadAsyncToLDSB8Op,
    32: rocdl.GlobalLoadAsyncToLDSB32Op,
    64: rocdl.GlobalLoadAsyncToLDSB64Op,
    128: rocdl.GlobalLoadAsyncToLDSB128Op,
}


def async_load(b: Builder, op: rt.Op) -> None:
    b.require(GFX1250)
    source, target = b.pointer("src", "srcIndices"), b.pointer("dst", "dstIndices")
    if op.field("mask") is not None:
        # The hardware drops a write to an address beyond LDS.
        nowhere = b.value(llvm.IntToPtrOp(b.materialize(-1, 32), target.type))
        target = b.value(llvm.SelectOp(b.operand("mask"), target, nowhere))
    load = _ASYNC_LOADS[queries.total_width(op.field("transferType"))]
    b.emit(load(source, target, offset=0, aux=0))


def tensor_copy(b: Builder, op: rt.Op) -> None:
    b.require(GFX1250)
    struct = b.operand("desc")
    groups: list[Any] = [b.member(struct, t, i) for i, t in enumerate(GROUP_TYPES)]
    is_load = op.name == "amdgpu.tensor_load_to_lds"
    copy: Any = rocdl.TensorLoadToLDSOp if is_load else rocdl.TensorStoreFromLDSOp
    b.emit(copy(*groups, cache_policy=0))


def base(b: Builder, op: rt.Op) -> rt.Value:
    """A base is the descriptor's first group."""
    b.require(GFX1250)
    values = _mode(op)
    values["lds_address"] = b.address("lds", "lds_indices", 32)
    values["global_address"] = b.address("global", "global_indices", 64)
    return b.vector(_pack(b, values)[0])


def descriptor(b: Builder, op: rt.Op) -> rt.Value:
    b.require(GFX1250)
    element = queries.type_of(op, "base").values["elementType"]
    values = _mode(op) | _extents(b, op) | _clauses(b, op) | _rows(b, op)
    values["element_bytes"] = mlir.bit_width(element) // 8
    return b.struct([b.operand("base"), *map(b.vector, _pack(b, values)[1:])])


def _pack(b: Builder, values: _Values) -> tuple[tuple[int | Bits, ...], ...]:
    layout = b.bit_layout("tdm_descriptor")
    # As in MLIR, `iterate` displaces the fourth dimension, and gathered rows both.
    displaced = {field.name for field in layout.fields}
    displaced -= {field.name for field in layout.fields if field.exists(values)}
    try:
        return layout.pack(**{n: v for n, v in values.items() if n not in displaced})
    except ValueError as problem:
        raise b.op.op_error(f"descriptor field {problem}") from None


def _mode(op: rt.Op) -> _Values:
    index_type = queries.type_of(op, "base").values.get("indexType")
    return {"gather": index_type is not None, "wide_rows": index_type == builtin.i32}


def _extents(b: Builder, op: rt.Op) -> _Values:
    values = {
        f"{kind}{dimension}": entry if isinstance(entry, int) else b.integer(entry)
        for kind in queries.EXTENT_LISTS
        for dimension, entry in enumerate(reversed(queries.extents(op, kind)))
    }
    del values["stride0"]
    return values


def _clauses(b: Builder, op: rt.Op) -> _Values:
    values: _Values = {}
    for name in ("pad_amount", "pad_interval", "global_increment", "iteration_count"):
        if op.field(name) is not None:
            values[name] = b.integer(op.field(name))
    # These fill their field, so every bit pattern is in range.
    for name in ("early_timeout", "lds_increment"):
        if op.field(name) is not None:
            values[name] = b.integer(op.field(name), unsigned=True)
    if op.field("workgroup_mask") is not None:
        values["workgroup_mask"] = b.bits_of(b.operand("workgroup_mask"))
    if op.field("atomic_barrier_address") is not None:
        barrier = ("atomic_barrier_address", "atomic_barrier_indices")
        values["barrier_address"] = b.address(*barrier, 32)
    values["pad"] = "pad_amount" in values
    values["iterate"] = "iteration_count" in values
    values["barrier"] = "barrier_address" in values
    return values


def _rows(b: Builder, op: rt.Op) -> _Values:
    if op.name != "amdgpu.make_gather_dma_descriptor":
        return {}
    rows = b.elements(b.operand("indices"))
    return {"row_count": len(rows)} | {f"row{i}": row for i, row in enumerate(rows)}
