"""Depth-first orders of a graph, without recursion."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from xdsl.ir import Block, Region

_Node = TypeVar("_Node")


def post_orders(
    roots: Iterable[_Node], following: Callable[[_Node], Iterable[_Node]]
) -> Iterator[list[_Node]]:
    """For each root, the nodes that no earlier one reaches."""
    seen: set[_Node] = set()
    for root in roots:
        finished, path = [], [] if root in seen else [(root, iter(following(root)))]
        seen.add(root)
        while path:
            for node in path[-1][1]:
                if node not in seen:
                    seen.add(node)
                    path.append((node, iter(following(node))))
                    break
            else:
                finished.append(path.pop()[0])
        yield finished


def definitions_first(region: Region) -> list[Block]:
    """A block follows those that dominate it. The unreachable ones come last."""
    runs = post_orders(
        region.blocks, lambda b: b.last_op.successors if b.last_op else ()
    )
    return [block for run in runs for block in reversed(run)]
