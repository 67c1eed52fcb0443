"""Applying the rewrite rules of LoweringPatterns.td to each row of an op's operands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.to_llvm import small_floats
from tdgen.ir.bundled import lowering_patterns
from tdgen.runtime import mlir, rewriting
from tdgen.runtime.siblings import op_class

RULES = Rules()

_PATTERNS: dict[str, Any] = {rule.root: rule for rule in lowering_patterns.PATTERNS}


def computed(
    b: Builder,
    name: str,
    operands: Sequence[SSAValue],
    type_: Attribute | None = None,
    properties: Mapping[str, Attribute] | None = None,
) -> SSAValue:
    """What the op `name`, such as `arith.addf`, gives for values of LLVM's types.

    The result has the first operand's type unless `type_` is given.
    """
    source = op_class(None, name).create(
        operands=operands,
        result_types=[type_ or operands[0].type],
        properties=dict(properties or {}),
    )
    rule = _PATTERNS[name]
    draft = rewriting.Draft(rule, source, None)
    [result] = rewriting.values(rule.rewrite(source, draft))
    source.drop_all_references()
    for op in draft.ops:
        b.emit(op)
    return result


def in_native_floats(b: Builder, emit: Callable[..., SSAValue]) -> list[SSAValue]:
    """`emit(type, *rows)` for each row of an elementwise op.

    LLVM has no arithmetic on small floats, so those pass through `f32`.
    """
    sources = [mlir.element_type_or_self(type_) for type_ in b.op.operand_types]
    target, type_ = mlir.element_type_or_self(b.op.results[0].type), b.result_type()
    if not any(map(small_floats.is_small, (*sources, target))):
        return b.by_rows(lambda *rows: emit(type_, *rows))

    def emit_wide(*rows: SSAValue) -> SSAValue:
        wide = [
            (
                small_floats.widened(b, row, source)
                if small_floats.is_small(source)
                else row
            )
            for row, source in zip(rows, sources, strict=True)
        ]
        if not small_floats.is_small(target):
            return emit(type_, *wide)
        result = emit(types.with_element(type_, small_floats.WIDE), *wide)
        return small_floats.narrowed(b, result, target)

    return b.by_rows(emit_wide)


@RULES.of(*_PATTERNS)
def apply_pattern(b: Builder, op: rt.Op) -> list[SSAValue]:
    return in_native_floats(
        b, lambda type_, *rows: computed(b, op.name, rows, type_, op.properties)
    )
