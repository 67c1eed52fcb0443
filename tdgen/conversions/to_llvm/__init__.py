"""Lowering everything to `llvm` and `rocdl`, in one walk with one table of rules."""

from typing import Any

from xdsl.context import Context
from xdsl.ir import Operation

from tdgen import runtime as rt
from tdgen.conversions import (
    affine_to_scf,
    affine_values,
    amdgpu_to_rocdl,
    control_flow,
)
from tdgen.conversions.arith_builder import ArithBuilder
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import CAST, Rules
from tdgen.conversions.to_llvm import (
    arith,
    float_casts,
    functions,
    gpu,
    math,
    memory,
    one_to_one,
    vector,
    views,
)
from tdgen.conversions.to_llvm.workgroup_lifetimes import verify_lifetimes
from tdgen.ir.walks import ops_in
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError, op_name
from tdgen.target.chips import Chip
from tdgen.target.llvm_ir.bodies import has_translation

# Of two rules for one op, the later one counts.
RULES = Rules(
    one_to_one.RULES
    | affine_values.RULES
    | amdgpu_to_rocdl.RULES
    | arith.RULES
    | control_flow.RULES
    | float_casts.RULES
    | functions.RULES
    | gpu.RULES
    | math.RULES
    | memory.RULES
    | vector.RULES
    | views.RULES
)

_FINAL = ("llvm.", "rocdl.", "builtin.module", "gpu.module")
# These become `scf`, `memref` and `vector` ops first.
_AFFINE_STRUCTURE = {
    name: rule for name, rule in affine_to_scf.RULES.items() if name not in RULES
}


def lower_to_llvm(
    root: Operation, chip: Chip | None = None, context: Context | None = None
) -> None:
    """Without `chip`, each `gpu.module` is lowered for that of its `#rocdl.target`."""
    ops = ops_in(root)
    names = {op.name for op in ops}
    if all(name.startswith(_FINAL) for name in names):
        return
    if "memref.alloc" in names:
        verify_lifetimes(ops)
    if not names.isdisjoint(_AFFINE_STRUCTURE):
        ArithBuilder(_AFFINE_STRUCTURE, context).run(root)
    _Lowering(RULES, chip or _target_chip(root), context).run(root)


class _Lowering(Builder):
    def rule_for(self, op: Operation) -> Any:
        rule = self.rules.get(op.name)
        if rule is None and not (op.name.startswith(_FINAL) or has_translation(op)):
            raise PlainError(op, f"'{op_name(op)}' op has no lowering to LLVM in tdgen")
        return rule

    def keep(self, op: Operation) -> None:
        outer = self.known_chip
        if op.regions:
            self.known_chip = outer or _target_chip(op)
        super().keep(op)
        self.known_chip = outer


def _target_chip(module: Operation) -> Chip | None:
    targets: Any = module.properties.get("targets", ())
    names = {
        mlir.parameter(t, "chip") for t in targets if mlir.is_a(t, "#rocdl.target")
    }
    try:
        return Chip.named(*names) if len(names) == 1 else None
    except ValueError as problem:
        raise rt.OpError(module, str(problem)) from None


@RULES.of(CAST)
def _cast(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    """What an earlier, partial conversion has left."""
    given, wanted = (
        [*map(b.llvm_type, t)] for t in (op.operand_types, op.result_types)
    )
    if given != wanted:
        raise rt.OpError(op, "cannot be lowered, as its types differ in LLVM too")
    return tuple(map(b.lowered, op.operands))
