"""Values as the evaluator holds them.

A bit is a `bool`, an int an `int`, a string a `str` and `?` is `None`. Whatever
still waits on a variable is an `Expr`, so one `isinstance` tells whether a value
needs any more work.
"""

from collections.abc import Sequence
from enum import Enum
from typing import TYPE_CHECKING, Final, TypeAlias

from tdgen.tablegen import limits
from tdgen.tablegen.types import BIT, DAG, INT, STRING, ListType, Type, bits_type

if TYPE_CHECKING:
    from tdgen.tablegen.expressions import Resolver


class Missing(Enum):
    """No value at all, where `None` would mean `?`."""

    MISSING = 0


MISSING: Final = Missing.MISSING


class Code(str):
    """A string that was written as `[{ ... }]`, and prints that way."""

    __slots__ = ()


class Typed:
    __slots__ = ("type",)
    type: Type


Value: TypeAlias = int | str | Typed | None


class Named(Typed):
    """A record, as far as printing a value needs to know it."""

    __slots__ = ("name",)
    name: Value


class Expr(Typed):
    """A value that is not known yet."""

    __slots__ = ()

    def resolve(self, resolver: "Resolver") -> Value:
        """This value with the resolver's variables filled in; `self` if none occur."""
        raise NotImplementedError

    def operands(self) -> Sequence[Value]:
        return ()


class Compound(Typed):
    """A sequence. `size` and `depth` count what is nested in it, shared or not."""

    __slots__ = ("_hash", "depth", "items", "size")

    def __init__(
        self, type_: Type, items: tuple[Value, ...], size: int, depth: int
    ) -> None:
        if size > limits.VALUE_SIZE:
            raise limits.exceeded("the size of a list or dag", limits.VALUE_SIZE)
        if depth > limits.VALUE_DEPTH:
            raise limits.exceeded("the depth of a list or dag", limits.VALUE_DEPTH)
        self.type = type_
        self.items = items
        self.size = size
        self.depth = depth
        self._hash = 0

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash(self.items)
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Compound):
            return False
        limits.spend(self.size >> 2)
        return self.type is other.type and self.items == other.items

    def operands(self) -> Sequence[Value]:
        return self.items


class List(Compound):
    __slots__ = ()
    type: ListType


class Bits(Compound):
    """`items` starts at the least significant bit."""

    __slots__ = ()


class Dag(Compound):
    """`items` and `labels` hold the operator first, then the arguments."""

    __slots__ = ("labels",)
    labels: tuple[str | None, ...]

    __hash__ = Compound.__hash__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dag):
            return False
        return Compound.__eq__(self, other) and self.labels == other.labels


class OpenList(List, Expr):
    __slots__ = ()

    def resolve(self, resolver: "Resolver") -> Value:
        items = resolver.each(self.items)
        return self if items is self.items else make_list(items, self.type)


class OpenDag(Dag, Expr):
    __slots__ = ()

    def resolve(self, resolver: "Resolver") -> Value:
        items = resolver.each(self.items)
        return self if items is self.items else make_dag(items, self.labels)


class OpenBits(Bits, Expr):
    __slots__ = ()

    def resolve(self, resolver: "Resolver") -> Value:
        resolver.world.spend(len(self.items) * limits.FIELD_COST)
        bits = []
        whole: Expr | None = None
        resolved: Value = None
        for bit in self.items:
            new = bit
            if isinstance(bit, BitOf):
                # Neighbours mostly come from one value: resolve it once.
                if bit.whole is not whole:
                    whole, resolved = bit.whole, bit.whole.resolve(resolver)
                if resolved is not whole:
                    new = bit_of(resolved, bit.index)
            elif isinstance(bit, Expr):
                new = bit_of(bit.resolve(resolver), 0)
            # An encoding such as `Inst{3-0} = rd` goes on naming the unset field.
            bits.append(bit if new is None and resolver.final else new)
        items = tuple(bits)
        return self if items == self.items else make_bits(items)


class BitOf(Expr):
    __slots__ = ("index", "whole")

    def __init__(self, whole: Expr, index: int) -> None:
        self.type = BIT
        self.whole = whole
        self.index = index

    def resolve(self, resolver: "Resolver") -> Value:
        whole = self.whole.resolve(resolver)
        return self if whole is self.whole else bit_of(whole, self.index)

    def operands(self) -> Sequence[Value]:
        return (self.whole,)


# The usual classes of finished values. Looking here is quicker than a failing `isinstance`.
SETTLED: Final = {str, Code, int, bool, type(None), List, Dag}


def _measure(items: tuple[Value, ...]) -> tuple[bool, int, int]:
    is_open, size, depth = False, len(items), 0
    for item in items:
        if isinstance(item, str):
            size += len(item) // limits.BYTES_PER_ITEM
        elif isinstance(item, Compound):
            size += item.size
            depth = max(depth, item.depth)
            is_open = is_open or isinstance(item, Expr)
        elif isinstance(item, Expr):
            is_open = True
    return is_open, size, depth + 1


def make_list(items: tuple[Value, ...], type_: Type) -> List:
    is_open, size, depth = _measure(items)
    return (OpenList if is_open else List)(type_, items, size, depth)


def make_dag(items: tuple[Value, ...], labels: tuple[str | None, ...]) -> Dag:
    is_open, size, depth = _measure(items)
    dag = (OpenDag if is_open else Dag)(DAG, items, size, depth)
    dag.labels = labels
    return dag


def make_bits(items: tuple[Value, ...]) -> Bits:
    limits.spend(limits.FIELD_COST * len(items))
    is_open, size, depth = _measure(items)
    return (OpenBits if is_open else Bits)(bits_type(len(items)), items, size, depth)


def type_of(value: Value) -> Type | None:
    if isinstance(value, Typed):
        return value.type
    if isinstance(value, str):
        return STRING
    if value is None:
        return None
    return BIT if isinstance(value, bool) else INT


def bit_of(value: Value, index: int) -> Value:
    if isinstance(value, Bits):
        return value.items[index] if index < len(value.items) else None
    if isinstance(value, int):
        return index < 64 and bool(value >> index & 1)
    if isinstance(value, Expr) and value.type is not BIT:
        return BitOf(value, index)
    return value


def wrap(number: int) -> int:
    """`number` as a signed 64-bit integer."""
    return (number + 2**63) % 2**64 - 2**63


def as_int(value: Value) -> int | None:
    """The number that a bit, bits or int stands for, if it is known."""
    if isinstance(value, int):
        return int(value)
    if type(value) is not Bits:
        return None
    limits.spend(len(value.items))
    if None not in value.items:
        return wrap(sum([1 << i for i, bit in enumerate(value.items[:64]) if bit]))
    return None
