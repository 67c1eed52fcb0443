"""Verifiers of the tensor data mover's bases and descriptors."""

from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.support.amdgpu import memrefs
from tdgen.support.amdgpu.queries import (
    BASE_OPS,
    EXTENT_LISTS,
    element_of,
    scalar_width,
    type_of,
)
from tdgen.support.amdgpu.verify_memory import verify_index_count

hooks = Hooks()

_ELEMENT_WIDTHS = (8, 16, 32, 64)
# Only the generic form can give a part of one of these clauses.
_CLAUSES = (
    ("pad_amount", "pad_interval"),
    ("global_increment", "lds_increment", "iteration_count"),
)


@hooks.verifier("!amdgpu.tdm_gather_base")
def verify_gather_base_type(base: rt.Definition) -> None:
    element, index = base.values["elementType"], base.values["indexType"]
    width = scalar_width(element)
    if width not in _ELEMENT_WIDTHS:
        size = "no integer or float" if width is None else f"{width / 8:g} bytes wide"
        raise VerifyException(
            "element type must be 1, 2, 4, or 8 bytes wide "
            f"but type '{element}' is {size}."
        )
    if not any(mlir.is_signless_integer(index, width) for width in (16, 32)):
        raise VerifyException(
            f"index type must be i16 or i32 but index type is '{index}'."
        )


@hooks.verifier(*BASE_OPS)
def verify_base(op: rt.Op) -> None:
    verify_index_count(op, "global", "global", "global_indices")
    verify_index_count(op, "lds", "lds", "lds_indices")
    if not memrefs.is_in_lds(type_of(op, "lds")):
        raise op.op_error("lds memref must have workgroup address space attribute.")
    if not memrefs.may_be_global(type_of(op, "global")):
        raise op.op_error("global memref must have global address space attribute.")
    if size := _wrong_size(element_of(op, "global")):
        raise op.op_error(
            f"element type must be 1, 2, 4, or 8 bytes long but type was {size}."
        )


@hooks.verifier("amdgpu.make_gather_dma_descriptor")
def verify_gather_descriptor(op: rt.Op) -> None:
    if mlir.size(op.field("global_static_sizes")) > 2:
        raise op.op_error("tensor and tile must be at most of rank two in gather mode.")
    if element_of(op, "indices") != type_of(op, "base").values["indexType"]:
        raise op.op_error("indices' element type must match base's element type.")
    verify_descriptor(op)


@hooks.verifier("amdgpu.make_dma_descriptor")
def verify_descriptor(op: rt.Op) -> None:
    _verify_extents(op)
    if size := _wrong_size(type_of(op, "base").values["elementType"]):
        raise op.op_error(
            f"element type width must be 1, 2, 4 or 8 bytes, but was {size}"
        )
    _verify_atomic_barrier(op)
    if op.field("early_timeout") is not None and op.field("workgroup_mask") is None:
        raise op.op_error(
            "early timeout does not apply when workgroup_mask is not set."
        )
    for clause in _CLAUSES:
        if len({op.field(name) is None for name in clause}) > 1:
            raise op.op_error(f"needs all or none of {', '.join(clause)}")


def _verify_extents(op: rt.Op) -> None:
    sizes, strides, tile = (
        mlir.elements(op.field(static)) for static, _ in EXTENT_LISTS.values()
    )
    if not strides:
        raise op.op_error("strides must not be empty.")
    if strides[-1] != 1:
        raise op.op_error("strides for the innermost dimension must be 1.")
    if len(sizes) > 5:
        raise op.op_error("tensor and tile must be at most of rank 5.")
    if len(strides) != len(sizes):
        raise op.op_error("strides and sizes must have same rank.")
    if len(tile) != len(sizes):
        raise op.op_error("tensor must have same rank as tile.")
    for static, dynamic in EXTENT_LISTS.values():
        gaps = mlir.elements(op.field(static)).count(mlir.DYNAMIC)
        count = len(op.field(dynamic))
        if count != gaps:
            raise op.op_error(f"expected {gaps} {dynamic} operands, got {count}")


def _verify_atomic_barrier(op: rt.Op) -> None:
    address, indices = "atomic_barrier_address", "atomic_barrier_indices"
    if op.field(address) is not None:
        verify_index_count(op, "atomic barrier", address, indices)
        if not memrefs.is_in_lds(type_of(op, address)):
            raise op.op_error("atomic barrier address must be in LDS.")
    elif op.field(indices):
        raise op.op_error("atomic barrier indices require an atomic barrier address")


def _wrong_size(element: rt.Attribute) -> str | None:
    """Words for an element that the data mover cannot copy."""
    width = scalar_width(element)
    if width in _ELEMENT_WIDTHS:
        return None
    return f"'{element}'" if width is None else f"{width} bits long"
