"""The bodies of the passes that ConversionPasses.td declares.

Each imports its rules when it runs, so that naming a pass loads no dialect.
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from tdgen.ir.bundled import conversion_passes as declared
from tdgen.target.chips import Chip


class LowerAffine(declared.LowerAffine):
    def apply(self, ctx: Context, op: Operation) -> None:
        from tdgen.conversions import affine_to_scf, arith_builder

        arith_builder.ArithBuilder(affine_to_scf.RULES, ctx).run(op)


class ConvertSCFToCF(declared.ConvertSCFToCF):
    def apply(self, ctx: Context, op: Operation) -> None:
        from tdgen.conversions import arith_builder, control_flow

        arith_builder.ArithBuilder(control_flow.RULES, ctx).run(op)


@dataclass(frozen=True)
class ConvertAMDGPUToROCDL(declared.ConvertAMDGPUToROCDL):
    def __post_init__(self) -> None:
        if not self.chipset:
            raise ValueError("requires the argument 'chipset', such as chipset=gfx942")
        Chip.named(self.chipset)

    def apply(self, ctx: Context, op: Operation) -> None:
        from tdgen.conversions import amdgpu_to_rocdl

        amdgpu_to_rocdl.convert(op, Chip.named(self.chipset), ctx)


@dataclass(frozen=True)
class LowerToLLVM(declared.LowerToLLVM):
    def __post_init__(self) -> None:
        if self.chipset:
            Chip.named(self.chipset)

    def apply(self, ctx: Context, op: Operation) -> None:
        from tdgen.conversions.to_llvm import lower_to_llvm

        lower_to_llvm(op, Chip.named(self.chipset) if self.chipset else None, ctx)


PASSES: dict[str, type[ModulePass]] = {
    cls.name: cls
    for cls in (ConvertAMDGPUToROCDL, ConvertSCFToCF, LowerAffine, LowerToLLVM)
}
