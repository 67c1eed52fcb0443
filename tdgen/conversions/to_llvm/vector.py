"""The rules for `vector`. A vector is lowered as its rows, the runs along its last dimension."""

from typing import Any

from tdgen.conversions.builder import Builder
from tdgen.conversions.to_llvm import vector_arithmetic, vector_memory, vector_moves
from tdgen.conversions.to_llvm.vector_lanes import VectorRules, verify_vectors

RULES = VectorRules(vector_arithmetic.RULES | vector_memory.RULES | vector_moves.RULES)

_MASKABLE = vector_arithmetic.MASKABLE | vector_memory.MASKABLE


@RULES.of("vector.mask")
def _masked(b: Builder, op: Any) -> Any:
    *inside, terminator = op.mask_region.block.ops
    b.extra_attributes.hand_on(terminator, ())
    if not inside:
        yielded = [b.get(value) for value in terminator.operands]
        if op.passthru is not None:
            rows = map(b.rows, (op.mask, terminator.operands[0], op.passthru))
            yielded[0] = [*map(b.select, *rows)]
        return tuple(yielded)
    [masked] = inside
    verify_vectors(b, masked)
    if masked.name not in _MASKABLE:
        raise op.op_error(f"cannot be lowered around '{masked.name}'")
    masks = [*filter(None, [op.mask, op.passthru])]
    b.convert(masked, lambda b, own: _MASKABLE[own.name](b, own, *masks))
    return tuple(map(b.get, terminator.operands))
