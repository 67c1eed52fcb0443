"""Finding the blocks that can no longer be reached, as a rewrite takes branches away."""

from collections.abc import Iterator
from math import inf

from xdsl.ir import Block, Region

from tdgen.ir.dominators import successors
from tdgen.ir.walks import blocks_of
from tdgen.transforms.orders import post_orders


class Reachability:
    """Numbers blocks so that each reachable one has a predecessor with a lower number.

    A block that keeps such a predecessor needs no search. In reverse post-order, all its
    predecessors are such, but for those that close a loop.
    """

    def __init__(self) -> None:
        self._numbers: dict[Block, int] = {}

    def lost_in(self, region: Region) -> list[Block]:
        """All the unreachable blocks of `region`."""
        entry = region.first_block
        if entry is None or entry.next_block is None:
            return []
        reached = dict.fromkeys(next(post_orders([entry], successors)))
        self._numbers.update((block, -number) for number, block in enumerate(reached))
        return [block for block in blocks_of(region) if block not in reached]

    def lost_with(self, block: Block) -> list[Block]:
        """For a block that has lost a branch: it and all that lead to it, or none."""
        region, numbers = block.parent, self._numbers
        if region is None:
            return []
        own = numbers.get(block, -inf)
        if any(numbers.get(other, own) < own for other in _predecessors(block)):
            return []
        found, pending = {block: None}, [block]
        while pending:
            for other in _predecessors(pending.pop()):
                if other not in found:
                    found[other] = None
                    pending.append(other)
        return self.lost_in(region) if region.first_block in found else [*found]


def _predecessors(block: Block) -> Iterator[Block]:
    return (use.operation.parent for use in block.uses if use.operation.parent)
