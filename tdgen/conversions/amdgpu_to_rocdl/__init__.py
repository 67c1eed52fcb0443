"""The pass `convert-amdgpu-to-rocdl`."""

from collections.abc import Callable
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, UnregisteredOp
from xdsl.passes import ModulePass

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import barriers, dma, registers
from tdgen.conversions.amdgpu_to_rocdl.builder import Builder
from tdgen.conversions.amdgpu_to_rocdl.chips import Chip
from tdgen.conversions.amdgpu_to_rocdl.types import replace_amdgpu_types

__all__ = ["ConvertAMDGPUToROCDL"]

# Each gives the value that replaces the op's result, if it has one.
_LOWERINGS: dict[str, Callable[[Builder, rt.Op], rt.Value | None]] = {
    "amdgpu.ds_async_barrier_arrive": barriers.arrive_later,
    "amdgpu.ds_barrier_arrive": barriers.arrive,
    "amdgpu.ds_barrier_init": barriers.initialize,
    "amdgpu.ds_barrier_poll_state": barriers.poll,
    "amdgpu.ds_barrier_state_init_count": barriers.state_field,
    "amdgpu.ds_barrier_state_pending_count": barriers.state_field,
    "amdgpu.ds_barrier_state_phase": barriers.state_field,
    "amdgpu.ds_barrier_state_phase_parity": barriers.state_field,
    "amdgpu.global_load_async_to_lds": dma.async_load,
    "amdgpu.lds_barrier": barriers.lds_barrier,
    "amdgpu.make_dma_base": dma.base,
    "amdgpu.make_dma_descriptor": dma.descriptor,
    "amdgpu.make_gather_dma_base": dma.base,
    "amdgpu.make_gather_dma_descriptor": dma.descriptor,
    "amdgpu.permlane": registers.permlane,
    "amdgpu.permlane_swap": registers.permlane,
    "amdgpu.scaled_wmma": registers.scaled_wmma,
    "amdgpu.tensor_load_to_lds": dma.tensor_copy,
    "amdgpu.tensor_store_from_lds": dma.tensor_copy,
}


@dataclass(frozen=True)
class ConvertAMDGPUToROCDL(ModulePass):
    """Replace every `amdgpu` op and type by ones of `rocdl` and `llvm`."""

    name = "convert-amdgpu-to-rocdl"

    chipset: str

    def __post_init__(self) -> None:
        Chip.named(self.chipset)

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        builder = Builder(Chip.named(self.chipset))
        for old in _amdgpu_ops(op):
            builder.replace(old, _LOWERINGS[old.name])
        replace_amdgpu_types(op)
        builder.tidy()


def _amdgpu_ops(module: ModuleOp) -> list[rt.Op]:
    found = []
    for op in module.walk():
        name = op.op_name.data if isinstance(op, UnregisteredOp) else op.name
        if isinstance(op, rt.Op) and name in _LOWERINGS:
            found.append(op)
        elif name.startswith("amdgpu."):
            raise rt.OpError(op, "has no lowering to ROCDL in tdgen")
    return found
