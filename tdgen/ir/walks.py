"""Listing ops, without the generator for each level that xDSL's `walk` stacks up."""

from collections.abc import Iterator

from xdsl.ir import Block, Operation, Region

from tdgen.runtime.xdsl_private import ops_of


def blocks_of(region: Region) -> list[Block]:
    blocks, block = [], region.first_block
    while block is not None:
        blocks.append(block)
        block = block.next_block
    return blocks


def children(op: Operation) -> Iterator[Operation]:
    for region in op.regions:
        for block in blocks_of(region):
            yield from ops_of(block)


def ops_in(root: Operation, inner_first: bool = False) -> list[Operation]:
    """All the ops inside `root`, in the order of their text."""
    found: list[Operation] = []

    def visit(outer: Operation) -> None:
        for op in children(outer):
            if op.regions and inner_first:
                visit(op)
            found.append(op)
            if op.regions and not inner_first:
                visit(op)

    visit(root)
    return found


def outermost(op: Operation) -> Operation:
    while (parent := op.parent_op()) is not None:
        op = parent
    return op
