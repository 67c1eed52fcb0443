"""Copies between global memory and LDS, and loads that transpose."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import ranges, tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.conversions.types import DESCRIPTOR_GROUPS, vector_type
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu import queries

RULES = Rules()

_Values = dict[str, int | Bits]

_LARGEST_SIZE = (1 << 32) - 1
_ASYNC_LOADS: dict[int | None, Any] = {
    8: rocdl.GlobalLoadAsyncToLDSB8Op,
    32: rocdl.GlobalLoadAsyncToLDSB32Op,
    64: rocdl.GlobalLoadAsyncToLDSB64Op,
    128: rocdl.GlobalLoadAsyncToLDSB128Op,
}


def _bytes_at(b: Builder, memref: str) -> SSAValue:
    """The instructions move packed bits, but a memref gives each element whole bytes."""
    element = queries.element_of(b.op, memref)
    if (queries.total_width(element) or 8) % 8:
        raise b.op.op_error(
            f"moves packed bits, but a memref of '{element}' pads each element to "
            "whole bytes; use a memref of i8"
        )
    return b.pointer(memref, f"{memref}Indices")


@RULES.of("amdgpu.gather_to_lds")
def _gather(b: Builder, op: rt.Op) -> None:
    tables.require(b, "load_to_lds")
    width = queries.total_width(op.field("transferType"))
    if width not in (8, 16, 32, 96, 128):
        raise op.op_error("can move only 1, 2, 4, 12 or 16 bytes in each lane")
    if width > 32:
        tables.require(b, "wide_load_to_lds", f"with {width // 8} bytes in each lane")
    source, target = _bytes_at(b, "src"), _bytes_at(b, "dst")
    if "async" in op.properties:
        name = "rocdl.load.async.to.lds"
        tables.instruction(b, name, [source, target], None, width // 8, 0)
    else:
        b.emit(rocdl.LoadToLDSOp(source, target, size=width // 8, offset=0, aux=0))


@RULES.of("amdgpu.transpose_load")
def _transpose(b: Builder, op: rt.Op) -> SSAValue:
    width, type_ = mlir.bit_width(queries.element_of(op, "result")), b.result_type()
    count = queries.length(type_)
    found = tables.rows(b, "transpose_load", width=width)
    found = [row for row in found if row.op.endswith(f".b{width * count}")]
    [row, *_] = tables.for_chip(b, found, f"with {count} elements of {width} bits")
    words = vector_type(width * count // 32, builtin.i32)
    pointer = _bytes_at(b, "src")
    loaded = tables.instruction(b, row.op, [pointer], words if width < 16 else type_)
    return b.bitcast(loaded, type_)


@RULES.of("amdgpu.global_load_async_to_lds")
def _async_load(b: Builder, op: rt.Op) -> None:
    tables.require(b, "async_copies")
    source, target = _bytes_at(b, "src"), _bytes_at(b, "dst")
    if op.field("mask") is not None:
        # The hardware drops a write to an address beyond LDS.
        nowhere = b.value(llvm.IntToPtrOp(b.materialize(-1, 32), target.type))
        target = b.value(llvm.SelectOp(b.operand("mask"), target, nowhere))
    load = _ASYNC_LOADS[queries.total_width(op.field("transferType"))]
    b.emit(load(source, target, offset=0, aux=0))


@RULES.of("amdgpu.tensor_load_to_lds", "amdgpu.tensor_store_from_lds")
def _tensor_copy(b: Builder, op: rt.Op) -> None:
    tables.require(b, "async_copies")
    struct = b.operand("desc")
    groups: list[Any] = [
        b.member(struct, t, i) for i, t in enumerate(DESCRIPTOR_GROUPS)
    ]
    copy = tables.loaded(
        b, "rocdl." + op.name.removeprefix("amdgpu.").replace("_", ".")
    )
    # Newer definitions have a fifth group, which is zero.
    if "dgroup4" in copy.layout.members:
        groups.append(b.constant(0, DESCRIPTOR_GROUPS[1]))
    policy = {"cachePolicy": mlir.integer_attr(builtin.i32, 0)}
    b.emit(copy.create(operands=groups, properties=policy))


def _address(b: Builder, memref: str, indices: str, width: int) -> Bits:
    pointer = b.pointer(memref, indices)
    return Bits(b, b.value(llvm.PtrToIntOp(pointer, mlir.integer_type(width))))


@RULES.of(*queries.BASE_OPS)
def _base(b: Builder, op: rt.Op) -> rt.Value:
    """A base is the descriptor's first group."""
    tables.require(b, "async_copies")
    values = _mode(op)
    values["lds_address"] = _address(b, "lds", "lds_indices", 32)
    values["global_address"] = _address(b, "global", "global_indices", 64)
    return b.from_words(_pack(b, values)[0], DESCRIPTOR_GROUPS[0])


@RULES.of(*queries.DESCRIPTOR_OPS)
def _descriptor(b: Builder, op: rt.Op) -> rt.Value:
    tables.require(b, "async_copies")
    element = queries.type_of(op, "base").values["elementType"]
    values = _mode(op) | _extents(b, op) | _clauses(b, op) | _rows(b, op)
    values["element_bytes"] = mlir.bit_width(element) // 8
    if values["iterate"] and values["gather"]:
        raise op.op_error("cannot iterate: its fields hold the numbers of the rows")
    if values["iterate"] and "size3" in values:
        raise op.op_error(
            "cannot iterate above rank 3: its fields hold the fourth dimension"
        )
    fields = tables.bit_layout(b, "tdm_descriptor").fields
    stored = [(f, values.get(f.name)) for f in fields if f.exists(values)]
    ranges.trap_unless_fitting(b, [(f, n) for f, n in stored if isinstance(n, Bits)])
    groups = map(b.from_words, _pack(b, values)[1:], DESCRIPTOR_GROUPS[1:])
    return b.struct([b.operand("base"), *groups])


def _pack(b: Builder, values: _Values) -> tuple[tuple[int | Bits, ...], ...]:
    layout = tables.bit_layout(b, "tdm_descriptor")
    # The count of gathered rows takes the place of the tile's second size.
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
    for name, size in values.items():
        # A size only bounds the tile, so the nearest one that fits does the same.
        if name.startswith("size") and isinstance(size, Bits):
            values[name] = (
                size.apply("smax", 0).apply("smin", _LARGEST_SIZE).resized(32)
            )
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
        values["barrier_address"] = _address(b, *barrier, 32)
    values["pad"] = "pad_amount" in values
    values["iterate"] = "iteration_count" in values
    values["barrier"] = "barrier_address" in values
    return values


def _rows(b: Builder, op: rt.Op) -> _Values:
    if op.name != "amdgpu.make_gather_dma_descriptor":
        return {}
    rows = [Bits(b, row) for row in b.elements(b.operand("indices"))]
    return {"row_count": len(rows)} | {f"row{i}": row for i, row in enumerate(rows)}
