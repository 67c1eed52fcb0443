"""Putting an op of another class in an op's place, for good or for a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import UNKNOWN_LOC
from xdsl.ir import Attribute, Operation

from tdgen.ir.places import READ_AT
from tdgen.runtime import xdsl_private

Named = dict[str, Attribute]


def blank(cls: type[Operation], properties: Named, attributes: Named) -> Operation:
    """An op with no values or regions, and with the defaults of its class filled in."""
    op = cls.__new__(cls)
    op.properties, op.attributes, op.location = properties, attributes, UNKNOWN_LOC
    xdsl_private.fill_op(op, (), ())
    with xdsl_private.no_implicit_builder():
        op.__post_init__()  # type: ignore[no-untyped-call]
    return op


def exchange(old: Operation, new: Operation) -> Operation:
    """Give the blank op `new` the values, regions and place of `old`, and return it.

    `old` is left blank, so exchanging them again undoes this.
    """
    xdsl_private.take_place(old, new)
    new.location = old.location
    if READ_AT and old in READ_AT:
        READ_AT[new] = READ_AT[old]
    return new


@contextmanager
def meanwhile(old: Operation, new: Operation) -> Iterator[Operation]:
    try:
        yield exchange(old, new)
    finally:
        exchange(new, old)


def is_erased(op: Operation) -> bool:
    """Whether a rewrite has taken the op, or one around it, out of the IR."""
    return op.parent is None
