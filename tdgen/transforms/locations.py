"""Locations for the ops that a pass makes without giving them one."""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import UnknownLoc
from xdsl.ir import Block, Operation

from tdgen.ir.walks import ops_in


@contextmanager
def inherited_locations(root: Operation) -> Iterator[None]:
    """A new op takes the location of the old one that stood in its place.

    If none did, it takes that of the op around it.
    """
    # What followed each old op, and what came first in each old block.
    following: dict[Operation | Block | None, Operation | None] = {}
    for op in ops_in(root):
        following[op] = op.next_op
        following.setdefault(op.parent, op)
    yield
    last_old: dict[Block | None, Operation] = {}
    for op in ops_in(root):
        if op in following:
            last_old[op.parent] = op
        elif isinstance(op.location, UnknownLoc):
            origin = following.get(last_old.get(op.parent, op.parent))
            op.location = (origin or op.parent_op() or root).location
