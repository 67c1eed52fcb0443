"""The rules for what a kernel uses of the `gpu` dialect."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.driver import Rules
from tdgen.conversions.to_llvm import gpu_indices, gpu_lanes, gpu_printf, gpu_reductions
from tdgen.conversions.to_llvm.functions import can_be_bare, lower_function
from tdgen.conversions.to_llvm.memory import WORKGROUP, stack_buffer, workgroup_buffer
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.runtime.functions import signature
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.support.gpu.functions import BUFFER_COUNT

RULES = Rules(
    gpu_indices.RULES | gpu_lanes.RULES | gpu_printf.RULES | gpu_reductions.RULES
)

_KNOWN_SIZES = ("known_block_size", "known_grid_size", "known_cluster_size")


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
    bare = is_kernel and all(map(can_be_bare, signature(op)[0]))
    lower_function(b, op, attributes, bare, lambda rest: _allocate(b, op, rest))


def _allocate(b: Builder, op: rt.Op, buffers: Sequence[SSAValue]) -> None:
    stored: Any = op.attributes.get(BUFFER_COUNT)
    shared = 0 if stored is None else stored.value.data
    for index, buffer in enumerate(buffers):
        type_ = buffer.type
        if index < shared:
            alignment = _alignment(b, "workgroup_attrib_attrs", index)
            name = f"__wg_{symbol_name(op)}_{index}"
            b.define(buffer, workgroup_buffer(b, name, type_, alignment))
            continue
        if not mlir.has_static_shape(type_):
            raise op.op_error("needs a static shape for each private buffer")
        alignment = _alignment(b, "private_attrib_attrs", index - shared)
        b.define(buffer, stack_buffer(b, type_, mlir.shape(type_), alignment))


def _alignment(b: Builder, field: str, index: int) -> int | None:
    """A buffer of its own is `llvm.noalias` anyway."""
    listed = getattr(b.op.field(field), "data", ())[index : index + 1]
    attributes = listed[0].data if listed else {}
    for name in sorted(attributes.keys() - {"llvm.align", "llvm.noalias"}):
        b.extra_attributes.leave_out(b.op, name, attributes[name])
    stored = attributes.get("llvm.align")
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


@RULES.of("gpu.barrier")
def _barrier(b: Builder, op: rt.Op) -> None:
    b.emit(rocdl.BarrierOp())
