"""Every operand must be defined where its user can see it."""

from collections.abc import Iterator
from typing import NoReturn

from xdsl.ir import Block, ErasedSSAValue, Operation, Region, SSAValue
from xdsl.parser import ForwardDeclaredValue

from tdgen.diagnostics import note
from tdgen.ir.dominators import dominator_tree
from tdgen.ir.kinds import kind_of
from tdgen.ir.places import error_at, op_error, span_of
from tdgen.ir.walks import blocks_of
from tdgen.runtime.xdsl_private import operands_of, ops_of

# Values by their `id`, which spares the call of their `__hash__`.
_Values = set[int]


def verify_uses(root: Operation) -> None:
    around = () if kind_of(type(root)).is_isolated else _values_around(root)
    _verify_regions(root, set(map(id, around)))


def _values_around(op: Operation) -> Iterator[SSAValue]:
    """When only a part of a module is verified, whatever surrounds it is visible."""
    outer: Operation | None = op
    while outer is not None and (region := outer.parent_region()) is not None:
        yield from _defined_in(region)
        outer = region.parent


def _verify_regions(op: Operation, visible: _Values) -> None:
    kind = kind_of(type(op))
    if kind.is_isolated:
        visible = set()
    for region in op.regions:
        entry = region.first_block
        if entry is None:
            continue
        if entry.next_block is None and kind.has_graph_regions:
            _verify_unordered([entry], region, visible)
            continue
        children = dominator_tree(entry)
        pending: list[Block | list[int]] = [entry]
        while pending:
            step = pending.pop()
            if isinstance(step, list):
                visible.difference_update(step)
            else:
                pending.append(_verify_block(step, visible))
                pending += reversed(children[step])
        if unreachable := [b for b in blocks_of(region) if b not in children]:
            _verify_unordered(unreachable, region, visible)


def _verify_block(block: Block, visible: _Values) -> list[int]:
    """Returns the values that the block has added to `visible`."""
    defined = [*map(id, block.args)]
    visible.update(defined)
    for op in ops_of(block):
        for value in operands_of(op):
            if id(value) not in visible:
                _refuse(op, value)
        if op.regions:
            _verify_regions(op, visible)
        for result in op.results:
            visible.add(id(result))
            defined.append(id(result))
    return defined


def _verify_unordered(blocks: list[Block], region: Region, visible: _Values) -> None:
    defined = [*map(id, _defined_in(region))]
    visible.update(defined)
    for block in blocks:
        for op in ops_of(block):
            for value in operands_of(op):
                if id(value) not in visible:
                    _refuse(op, value)
            if op.regions:
                _verify_regions(op, visible)
    visible.difference_update(defined)


def _refuse(op: Operation, value: SSAValue) -> NoReturn:
    index = operands_of(op).index(value)
    if isinstance(value, ErasedSSAValue):
        raise op_error(op, f"operand #{index} has been erased")
    undominated = f"operand #{index} does not dominate this use"
    if isinstance(value, ForwardDeclaredValue):
        # The name was defined inside the op's own region, before the op existed.
        raise error_at(op, undominated)
    owner = value.owner
    definer = owner if isinstance(owner, Operation) else owner.parent_op()
    fence = op.parent_op()
    while fence is not None and not kind_of(type(fence)).is_isolated:
        fence = fence.parent_op()
    if fence is not None and (owner is fence or not fence.is_ancestor(owner)):
        reason = note("required by region isolation constraints", span_of(fence))
        raise op_error(op, "using value defined outside the region", reason)
    raise error_at(op, undominated, note("operand defined here", span_of(definer)))


def _defined_in(region: Region) -> Iterator[SSAValue]:
    for block in blocks_of(region):
        yield from block.args
        for op in ops_of(block):
            yield from op.results
