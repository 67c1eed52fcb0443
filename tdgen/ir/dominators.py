"""Which blocks of a region dominate which."""

from xdsl.ir import Block

from tdgen.runtime.xdsl_private import successors_of


def successors(block: Block) -> tuple[Block, ...]:
    last = block.last_op
    return () if last is None else successors_of(last)


def depth_first(entry: Block) -> dict[Block, Block]:
    """The blocks that `entry` reaches, in order, each with the one that led to it."""
    parents: dict[Block, Block] = {}
    pending = [(entry, entry)]
    while pending:
        block, parent = pending.pop()
        if block not in parents:
            parents[block] = parent
            pending += ((after, block) for after in reversed(successors(block)))
    return parents


def dominator_tree(entry: Block) -> dict[Block, list[Block]]:
    """Each reachable block's children, by Lengauer and Tarjan's method."""
    if entry.next_block is None:
        return {entry: []}
    parents = depth_first(entry)
    blocks = list(parents)
    number = {block: index for index, block in enumerate(blocks)}
    predecessors: list[list[int]] = [[] for _ in blocks]
    for index, block in enumerate(blocks):
        for after in successors(block):
            predecessors[number[after]].append(index)
    dominators = _immediate([number[p] for p in parents.values()], predecessors)
    children: dict[Block, list[Block]] = {block: [] for block in blocks}
    for block, dominator in zip(blocks[1:], dominators[1:], strict=True):
        children[blocks[dominator]].append(block)
    return children


def _immediate(parent: list[int], predecessors: list[list[int]]) -> list[int]:
    """The immediate dominators of nodes that are numbered depth first."""
    nodes = range(len(parent))
    semi, ancestor, dominator = [*nodes], [*parent], [*parent]
    least: list[int] = [*nodes]
    waiting: list[list[int]] = [[] for _ in nodes]

    def least_on_path(node: int, linked_from: int) -> int:
        """Of `node` and its linked ancestors, the one with the least semidominator."""
        path, step = [], node
        while ancestor[step] >= linked_from:
            path.append(step)
            step = ancestor[step]
        for step in reversed(path):
            above = ancestor[step]
            if semi[least[above]] < semi[least[step]]:
                least[step] = least[above]
            ancestor[step] = ancestor[above]
        return least[node]

    for node in reversed(nodes[1:]):
        semi[node] = min(semi[least_on_path(p, node + 1)] for p in predecessors[node])
        waiting[semi[node]].append(node)
        while waiting[parent[node]]:
            other = waiting[parent[node]].pop()
            lowest = least_on_path(other, node)
            dominator[other] = lowest if semi[lowest] < semi[other] else parent[node]
    for node in nodes[1:]:
        if dominator[node] != semi[node]:
            dominator[node] = dominator[dominator[node]]
    return dominator
