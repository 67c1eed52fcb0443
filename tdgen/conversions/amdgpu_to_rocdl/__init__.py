"""Lowering `amdgpu` to `rocdl` and `llvm`, alone or as a part of `lower-to-llvm`."""

from xdsl.context import Context
from xdsl.ir import Block, Operation

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import (
    barriers,
    buffers,
    dma,
    lanes,
    matrices,
    small_floats,
)
from tdgen.conversions.amdgpu_to_rocdl.types import replace_amdgpu_types
from tdgen.conversions.builder import Builder, Rule
from tdgen.conversions.driver import Rules
from tdgen.ir.bundled import amdgpu_patterns
from tdgen.runtime import rewriting
from tdgen.runtime.errors import op_name
from tdgen.target.chips import Chip

RULES = Rules(
    barriers.RULES
    | buffers.RULES
    | dma.RULES
    | lanes.RULES
    | matrices.RULES
    | small_floats.RULES
)

_PATTERNS = {rule.root: rule for rule in amdgpu_patterns.PATTERNS}


@RULES.of(*_PATTERNS)
def _apply_pattern(b: Builder, op: rt.Op) -> None:
    """The rules of AMDGPUPatterns.td, whose ops have neither operands nor results."""
    rule = _PATTERNS[op.name]
    draft = rewriting.Draft(rule, op, None)
    rule.rewrite(op, draft)
    for new in draft.ops:
        b.emit(new)


def convert(root: Operation, chip: Chip, context: Context | None = None) -> None:
    """Replace every `amdgpu` op and type. Casts join the new ops to all others."""
    _PartialLowering(RULES, chip, context).run(root)


class _PartialLowering(Builder):
    def rule_for(self, op: Operation) -> Rule | None:
        rule = self.rules.get(op.name)
        if rule is None and op_name(op).startswith("amdgpu."):
            raise rt.OpError(op, "has no lowering to ROCDL in tdgen")
        return rule

    def convert_arguments(self, block: Block) -> None:
        """The ops that pass values to a block stay, so its arguments do too."""

    def tidy(self) -> None:
        replace_amdgpu_types(self.op)
        super().tidy()
