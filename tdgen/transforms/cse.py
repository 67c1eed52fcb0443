"""Merging equivalent ops, within a block and into the blocks that it dominates."""

from collections import Counter
from collections.abc import Hashable

from xdsl import traits
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import Rewriter
from xdsl.traits import MemoryEffectKind

from tdgen.ir.dominators import dominator_tree
from tdgen.runtime.lanes import depends_on_active_lanes, is_masking
from tdgen.transforms.effects import effects_of, is_dead

_Known = dict[Hashable, Operation]
_Numbers = dict[SSAValue | Block, int]


def eliminate_common_subexpressions(root: Operation) -> None:
    unused: list[Operation] = []
    for region in root.regions:
        _simplify_region(region, {}, unused)
    for leftover in unused:
        Rewriter.erase_op(leftover)


def _simplify_region(region: Region, known: _Known, unused: list[Operation]) -> None:
    if region.first_block is None:
        return
    children = dominator_tree(region.first_block)
    pending: list[Block | int] = [region.first_block]
    while pending:
        step = pending.pop()
        if isinstance(step, Block):
            pending += [len(known), *children[step]]
            _simplify_block(step, known, unused)
        else:
            # Forget the ops of a block once all that it dominates is done.
            while len(known) > step:
                known.popitem()


def _simplify_block(block: Block, known: _Known, unused: list[Operation]) -> None:
    reads_since_write: _Known = {}
    # Other lanes may be active in another block, or after an op that may do anything.
    with_same_lanes: _Known = {}
    for op in block.ops:
        # A masked op counts only as a whole, with its mask.
        for region in () if op.regions and is_masking(op) else op.regions:
            is_isolated = op.has_trait(
                traits.IsolatedFromAbove, value_if_unregistered=True
            )
            _simplify_region(region, {} if is_isolated else known, unused)
        if is_dead(op):
            unused.append(op)
            continue
        effects = effects_of(op)
        kinds = {effect.kind for effect in effects or ()}
        if effects is None:
            with_same_lanes.clear()
        if effects is None or MemoryEffectKind.WRITE in kinds:
            reads_since_write.clear()
        elif kinds <= {MemoryEffectKind.READ} and _can_merge(op):
            candidates = reads_since_write if kinds else known
            if not kinds and depends_on_active_lanes(op):
                candidates = with_same_lanes
            first = candidates.setdefault(_identity(op, {}), op)
            if first is not op:
                for result, replacement in zip(op.results, first.results, strict=True):
                    result.replace_all_uses_with(replacement)
                unused.append(op)


def _can_merge(op: Operation) -> bool:
    return not op.has_trait(traits.IsTerminator) and all(
        len(region.blocks) <= 1 for region in op.regions
    )


def _identity(op: Operation, numbers: _Numbers) -> Hashable:
    """Equal for equivalent ops. Values and blocks inside them count by position."""
    operands = [numbers.get(operand, operand) for operand in op.operands]
    commutes = op.has_trait(traits.Commutative, value_if_unregistered=False)
    return (
        op.name,
        frozenset(Counter(operands).items()) if commutes else tuple(operands),
        frozenset(op.properties.items()),
        frozenset(op.attributes.items()),
        tuple(op.result_types),
        tuple(numbers[successor] for successor in op.successors),
        tuple(_region_identity(region, numbers) for region in op.regions),
    )


def _region_identity(region: Region, numbers: _Numbers) -> Hashable:
    for block in region.blocks:
        results = (result for op in block.ops for result in op.results)
        for defined in (block, *block.args, *results):
            numbers[defined] = len(numbers)
    return tuple(
        (tuple(block.arg_types), tuple(_identity(op, numbers) for op in block.ops))
        for block in region.blocks
    )
