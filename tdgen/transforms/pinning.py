"""Keeping xDSL's passes from merging or moving ops that must stay where they stand.

xDSL knows nothing of masks or lanes. It does leave alone an op whose effects are unknown.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from xdsl import traits
from xdsl.ir import Operation, OpTraits

from tdgen.ir.kinds import kind_of
from tdgen.ir.walks import ops_in
from tdgen.runtime.lanes import depends_on_active_lanes, mask_of
from tdgen.runtime.ops.base import Op
from tdgen.transforms.effects import is_removable

_MOVABLE = (traits.MemoryEffect, traits.ConditionallySpeculatable)


class Pinned:
    """The second base of a class that is its first one, less its effects."""


@contextmanager
def pinned(root: Operation) -> Iterator[None]:
    for op in ops_in(root):
        if isinstance(op, Op) and not (op.regions or kind_of(type(op)).is_terminator):
            is_bound = depends_on_active_lanes(op) and is_removable(op)
            if is_bound or mask_of(op) is not None:
                op.__class__ = _pinned_class(type(op))
    try:
        yield
    finally:
        # The pass may have made copies.
        for op in ops_in(root):
            if isinstance(op, Pinned):
                op.__class__ = type(op).__bases__[0]


@cache
def _pinned_class(cls: type[Op]) -> type[Op]:
    kept = tuple(trait for trait in cls.traits if not isinstance(trait, _MOVABLE))
    members = {"__module__": cls.__module__, "traits": OpTraits(lambda: kept)}
    return type(cls.__name__, (cls, Pinned), members)
