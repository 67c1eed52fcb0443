"""The rules that convert between float types."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.to_llvm.small_floats import WIDE, is_small, narrowed, widened
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.numbers import width_of

RULES = Rules()

_SCALE = builtin.Float8E8M0FNUType()


def converted(b: Builder, value: SSAValue, source: Any, target: Any) -> SSAValue:
    """A row of floats of the type `source`, as floats of `target`, rounded once."""
    if source == target:
        return value
    if is_small(source):
        return converted(b, widened(b, value, source), WIDE, target)
    if is_small(target) and width_of(source) > 64:
        raise b.op.op_error(f"cannot be lowered from '{source}' to '{target}'")
    if is_small(target):
        wide = WIDE if width_of(source) < 32 else source
        return narrowed(b, converted(b, value, source, wide), target)
    if width_of(source) == width_of(target):
        return converted(b, converted(b, value, source, WIDE), WIDE, target)
    cast = llvm.FPExtOp if width_of(target) > width_of(source) else llvm.FPTruncOp
    return b.value(cast(value, types.with_element(value.type, b.llvm_type(target))))


def _element_types(b: Builder, op: rt.Op) -> list[Any]:
    mode: Any = op.properties.get("roundingmode")
    if mode is not None and mode.value.data:
        raise op.op_error(
            "can only be lowered when it rounds to the nearest, ties to even"
        )
    return [*map(mlir.element_type_or_self, (*op.operands, *op.results))]


@RULES.of("arith.extf", "arith.truncf")
def _resize(b: Builder, op: rt.Op) -> list[SSAValue]:
    source, target = _element_types(b, op)
    return b.by_rows(lambda row: converted(b, row, source, target))


@RULES.of("arith.scaling_extf", "arith.scaling_truncf")
def _scale(b: Builder, op: rt.Op) -> list[SSAValue]:
    source, scale_type, target = _element_types(b, op)
    is_wider = op.name == "arith.scaling_extf"
    wide = max(WIDE, target if is_wider else source, key=width_of)

    def emit(row: SSAValue, scale: SSAValue) -> SSAValue:
        power = converted(b, converted(b, scale, scale_type, _SCALE), _SCALE, wide)
        apply = llvm.FMulOp if is_wider else llvm.FDivOp
        scaled = b.value(apply(converted(b, row, source, wide), power))
        return converted(b, scaled, wide, target)

    return b.by_rows(emit)
