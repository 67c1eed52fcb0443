"""Every operand must be defined where its user can see it."""

from collections.abc import Iterator
from functools import cache
from typing import NoReturn

from xdsl import traits
from xdsl.ir import Block, ErasedSSAValue, Operation, Region, SSAValue
from xdsl.parser import ForwardDeclaredValue

from tdgen.diagnostics import error, note
from tdgen.ir import hosts
from tdgen.ir.places import op_error, span_of
from tdgen.runtime.op_traits import GraphRegions


def verify_uses(root: Operation) -> None:
    _verify_regions(root, set(_values_around(root)))


def _values_around(op: Operation) -> Iterator[SSAValue]:
    """When only a part of a module is verified, whatever surrounds it is visible."""
    outer: Operation | None = op
    while outer is not None and (region := outer.parent_region()) is not None:
        yield from _defined_in(region)
        outer = region.parent


@cache
def _is_isolated(kind: type[Operation]) -> bool:
    return kind.has_trait(traits.IsolatedFromAbove, value_if_unregistered=False)


@cache
def _has_graph_regions(kind: type[Operation]) -> bool:
    # xDSL has no such trait, and its ops that need no terminator are the nearest.
    if hosts.is_stock(kind):
        return kind.has_trait(traits.NoTerminator)
    return kind.has_trait(GraphRegions)


def _verify_regions(op: Operation, visible: set[SSAValue]) -> None:
    if _is_isolated(type(op)):
        visible = set()
    for region in op.regions:
        entry = region.first_block
        if entry is None:
            continue
        if entry.next_block is None and _has_graph_regions(type(op)):
            _verify_unordered([entry], region, visible)
            continue
        children = dominator_tree(entry)
        pending: list[Block | list[SSAValue]] = [entry]
        while pending:
            step = pending.pop()
            if isinstance(step, Block):
                pending.append(_verify_block(step, visible))
                pending += reversed(children[step])
            else:
                visible.difference_update(step)
        unreachable = [block for block in region.blocks if block not in children]
        if unreachable:
            _verify_unordered(unreachable, region, visible)


def _verify_block(block: Block, visible: set[SSAValue]) -> list[SSAValue]:
    """Returns the values that the block has added to `visible`."""
    defined: list[SSAValue] = list(block.args)
    visible.update(defined)
    for op in block.ops:
        _verify_op(op, visible)
        visible.update(op.results)
        defined += op.results
    return defined


def _verify_unordered(
    blocks: list[Block], region: Region, visible: set[SSAValue]
) -> None:
    defined = list(_defined_in(region))
    visible.update(defined)
    for block in blocks:
        for op in block.ops:
            _verify_op(op, visible)
    visible.difference_update(defined)


def _verify_op(op: Operation, visible: set[SSAValue]) -> None:
    if not visible.issuperset(op.operands):
        _refuse(op, next(i for i, v in enumerate(op.operands) if v not in visible))
    if op.regions:
        _verify_regions(op, visible)


def _refuse(op: Operation, index: int) -> NoReturn:
    value = op.operands[index]
    if isinstance(value, ErasedSSAValue):
        raise op_error(op, f"operand #{index} has been erased")
    undominated = f"operand #{index} does not dominate this use"
    if isinstance(value, ForwardDeclaredValue):
        # The name was defined inside the op's own region, before the op existed.
        raise error(undominated, span_of(op))
    owner = value.owner
    definer = owner if isinstance(owner, Operation) else owner.parent_op()
    fence = op.parent_op()
    while fence is not None and not _is_isolated(type(fence)):
        fence = fence.parent_op()
    if fence is not None and (owner is fence or not fence.is_ancestor(owner)):
        reason = note("required by region isolation constraints", span_of(fence))
        raise op_error(op, "using value defined outside the region", reason)
    where = note("operand defined here", span_of(definer))
    raise error(undominated, span_of(op), where)


def _defined_in(region: Region) -> Iterator[SSAValue]:
    for block in region.blocks:
        yield from block.args
        for op in block.ops:
            yield from op.results


def _successors(block: Block) -> Iterator[Block]:
    return iter(block.last_op.successors if block.last_op else ())


def _post_order(entry: Block) -> list[Block]:
    order, seen, path = [], {entry}, [(entry, _successors(entry))]
    while path:
        following = next((b for b in path[-1][1] if b not in seen), None)
        if following is None:
            order.append(path.pop()[0])
        else:
            seen.add(following)
            path.append((following, _successors(following)))
    return order


def dominator_tree(entry: Block) -> dict[Block, list[Block]]:
    """Each reachable block's children, by Cooper, Harvey and Kennedy's iteration."""
    if entry.next_block is None:
        return {entry: []}
    order = _post_order(entry)
    rank = {block: index for index, block in enumerate(order)}
    below_entry = order[-2::-1]
    parent = {entry: entry}
    changed = True
    while changed:
        changed = False
        for block in below_entry:
            common, *others = (p for p in block.predecessors() if p in parent)
            for other in others:
                while common is not other:
                    if rank[common] < rank[other]:
                        common = parent[common]
                    else:
                        other = parent[other]
            changed |= parent.get(block) is not common
            parent[block] = common
    children: dict[Block, list[Block]] = {block: [] for block in order}
    for block in below_entry:
        children[parent[block]].append(block)
    return children
