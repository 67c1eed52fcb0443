"""Verifiers of the ops on buffers and on LDS."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.strides import row_major, strided
from tdgen.support.amdgpu import memrefs
from tdgen.support.amdgpu.queries import (
    BARRIER_OPS,
    BUFFER_OPS,
    element_of,
    flag,
    is_newer,
    length,
    scalar_width,
    total_width,
    type_of,
)

hooks = Hooks()

# How many elements of each width a lane receives.
_TRANSPOSED_LENGTHS = {4: 16, 6: 16, 8: 8, 16: 4}


def verify_index_count(op: rt.Op, noun: str, memref: str, indices: str) -> None:
    rank, count = mlir.rank(type_of(op, memref)), len(op.field(indices))
    if count != rank:
        raise op.op_error(f"expected {rank} {noun} indices, got {count}")


@hooks.result_types("amdgpu.fat_raw_buffer_cast")
def fat_raw_buffer_type(op: rt.Op) -> list[rt.Attribute]:
    source = type_of(op, "source")
    if not isinstance(source, builtin.MemRefType):
        raise op.op_error(f"source must be a ranked memref, but got '{source}'")
    layout = _without_offset(op, source) if flag(op, "resetOffset") else source.layout
    space = rt.make("#amdgpu.address_space", "fat_raw_buffer")
    return [builtin.MemRefType(source.element_type, source.shape, layout, space)]


def _without_offset(op: rt.Op, source: Any) -> Any:
    layout, shape = source.layout, mlir.shape(source)
    if mlir.is_identity_layout(layout):
        return layout
    if not isinstance(layout, builtin.StridedLayoutAttr):
        raise op.op_error(f"source type '{source}' can't have its offset reset")
    is_known = mlir.has_static_shape(source) or len(shape) <= 1
    if is_known and tuple(layout.get_strides()) == row_major(shape):
        return builtin.NoneAttr()
    return builtin.StridedLayoutAttr(layout.strides, 0)


@hooks.verifier("amdgpu.fat_raw_buffer_cast")
def verify_fat_raw_buffer_cast(op: rt.Op) -> None:
    [expected], actual = fat_raw_buffer_type(op), type_of(op, "result")
    if actual != expected:
        raise op.op_error(f"expected result type to be '{expected}' but got '{actual}'")


@hooks.verifier(*BUFFER_OPS)
def verify_buffer_op(op: rt.Op) -> None:
    if not memrefs.may_be_global(type_of(op, "memref")):
        raise op.op_error("Buffer ops must operate on a memref in global memory")
    verify_index_count(op, "buffer", "memref", "indices")


@hooks.verifier("amdgpu.gather_to_lds")
def verify_gather_to_lds(op: rt.Op) -> None:
    _verify_copy_indices(op)
    if not _has_contiguous_rows(type_of(op, "dst")):
        raise op.op_error("destination type inner most dim must be contiguous")
    _verify_copied_elements(op)
    if total_width(op.field("transferType")) not in (8, 16, 32, 96, 128):
        raise op.op_error("Transfering type size must be 8, 16, 32, 96 or 128 bits")
    source = type_of(op, "src")
    is_buffer = memrefs.address_space(source) == memrefs.FAT_RAW_BUFFER
    if not (is_buffer or memrefs.may_be_global(source)):
        raise op.op_error(
            "source memory address space must be global or fat raw buffer"
        )
    _verify_in_lds(op, "destination", "dst")


@hooks.verifier("amdgpu.global_load_async_to_lds")
def verify_global_load_async_to_lds(op: rt.Op) -> None:
    _verify_copy_indices(op)
    _verify_copied_elements(op)
    if total_width(op.field("transferType")) not in (8, 32, 64, 128):
        raise op.op_error("transfer type size must be 8, 32, 64, or 128 bits")
    if memrefs.address_space(type_of(op, "src")) != memrefs.GLOBAL:
        raise op.op_error("source memory address space must be global")
    _verify_in_lds(op, "destination", "dst")


@hooks.verifier("amdgpu.transpose_load")
def verify_transpose_load(op: rt.Op) -> None:
    verify_index_count(op, "source", "src", "srcIndices")
    _verify_in_lds(op, "source", "src")
    element = element_of(op, "result")
    width = scalar_width(element)
    if width not in _TRANSPOSED_LENGTHS:
        size = f"'{element}'" if width is None else f"{width} bits"
        raise op.op_error(f"Unsupported element type size for transpose load: {size}")
    expected = _TRANSPOSED_LENGTHS[width]
    lengths = (expected, 8) if width == 16 and is_newer(op) else (expected,)
    if length(type_of(op, "result")) not in lengths:
        raise op.op_error(
            f"Transferring type size mismatch: expected num of elements: {expected}"
        )


@hooks.verifier(*BARRIER_OPS)
def verify_barrier_op(op: rt.Op) -> None:
    verify_index_count(op, "barrier", "base", "indices")
    if not memrefs.is_in_lds(type_of(op, "base")):
        raise op.op_error("barrier must be in workgroup (LDS) memory")


def _verify_copy_indices(op: rt.Op) -> None:
    verify_index_count(op, "source", "src", "srcIndices")
    verify_index_count(op, "destination", "dst", "dstIndices")


def _verify_copied_elements(op: rt.Op) -> None:
    if element_of(op, "src") != element_of(op, "dst"):
        raise op.op_error("source and destination element types must match")


def _verify_in_lds(op: rt.Op, noun: str, memref: str) -> None:
    if not memrefs.is_in_lds(type_of(op, memref)):
        raise op.op_error(f"{noun} memory address space must be Workgroup")


def _has_contiguous_rows(memref: rt.Attribute) -> bool:
    shape, layout = mlir.shape(memref), strided(memref)
    if not shape:
        return True
    return layout is not None and 1 in (shape[-1], layout.strides[-1])
