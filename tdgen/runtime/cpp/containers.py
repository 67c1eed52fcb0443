"""C++'s containers are lists and dictionaries. Here is what Python lacks for them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key, partial
from itertools import zip_longest
from operator import setitem
from typing import Any, Self

from tdgen.runtime.cpp.copies import frozen, member
from tdgen.runtime.cpp.failures import Attempt
from tdgen.runtime.cpp.views import part
from tdgen.runtime.errors import Undefined

MAX_ITEMS = 1 << 24


class Pointer:
    """The address of a variable."""

    def __init__(self, read: Callable[[], Any], write: Callable[[Any], None]) -> None:
        self._read, self._write = read, write

    @property
    def value(self) -> Any:
        return self._read()

    @value.setter
    def value(self, value: Any) -> None:
        self._write(value)


class Item(Pointer):
    """The address of an item of a container."""

    def __init__(self, items: Any, index: Any) -> None:
        super().__init__(lambda: items[index], partial(setitem, items, index))
        self.index = index


def swapped(left: Any, right: Any) -> tuple[Any, Any]:
    """Vectors trade their items, since references may lead to them."""
    if type(left) is type(right) is list:
        left[:], right[:] = right[:], left[:]
        return left, right
    return right, left


def unchanged(before: Any, after: Any) -> None:
    """After a call that took by reference what we cannot write back."""
    if before != after:
        raise Undefined("a write through this kind of reference")


def row(*items: Any) -> tuple[Any, ...]:
    return items


def filled(count: int, item: Any) -> list[Any]:
    if not 0 <= count <= MAX_ITEMS:
        raise Undefined(f"a vector of {count} items is too long")
    return [member(item) for _ in range(count)]


def append(items: list[Any], more: Iterable[Any]) -> None:
    items += [*map(member, more)]


def resize(items: list[Any], count: int, item: Any) -> None:
    items[count:] = filled(max(count - len(items), 0), item)


def at(items: Sequence[Any], index: int) -> Any:
    if index < 0:
        raise IndexError(index)
    return items[index]


def same(left: Iterable[Any], right: Iterable[Any]) -> bool:
    return bool(frozen([*left]) == frozen([*right]))


@dataclass
class Cursor:
    """An iterator. All that are past their end are equal."""

    items: Any
    index: int = 0

    @property
    def item(self) -> Any:
        return at(self.items, self.index)

    @item.setter
    def item(self, value: Any) -> None:
        self.items[self.index] = value

    def moved(self, steps: int) -> "Cursor":
        return Cursor(self.items, self.index + steps)

    def __eq__(self, other: Any) -> bool:
        ends = [cursor.index >= len(cursor.items) for cursor in (self, other)]
        return all(ends) or not any(ends) and self.index == other.index


def end(items: Sequence[Any]) -> Cursor:
    return Cursor(items, len(items))


def between(first: Cursor, last: Cursor) -> list[Any]:
    return [*map(member, first.items[first.index : last.index])]


def span(first: Cursor, last: Cursor) -> Sequence[Any]:
    """Unlike `between`, a view."""
    return part(first.items, first.index, last.index - first.index)


def find_if(
    items: Sequence[Any],
    test: Callable[[Any], object],
    start: int = 0,
    stop: int | None = None,
) -> Cursor:
    stop = len(items) if stop is None else stop
    return Cursor(items, next((i for i in range(start, stop) if test(items[i])), stop))


@dataclass
class Entries:
    """Some entries of a map, for an iterator that may be written through."""

    table: dict[Any, Any]
    keys: Sequence[Any]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [(key, self.table[key]) for key in self.keys[index]]
        return self.keys[index], self.table[self.keys[index]]

    def __setitem__(self, index: int, entry: tuple[Any, Any]) -> None:
        self.table[self.keys[index]] = entry[1]


def find_key(table: dict[Any, Any], key: Any, is_map: bool = True) -> Cursor:
    keys = [key] * (key in table)
    return Cursor(Entries(table, keys) if is_map else keys)


def insert(table: dict[Any, Any], key: Any, *value: Any) -> tuple[Cursor, bool]:
    """A set has no value."""
    is_new = key not in table
    table.setdefault(key, *value)
    return find_key(table, key, bool(value)), is_new


def splice(
    items: list[Any], where: Cursor, new: Iterable[Any], last: Cursor | None = None
) -> Cursor:
    items[where.index : (last or where).index] = [*map(member, new)]
    return Cursor(items, where.index)


def write(where: Cursor, items: Iterable[Any]) -> None:
    """`std::copy`. At the end of a list it appends, as a `back_inserter` does."""
    listed = [*map(member, items)]
    where.items[where.index : where.index + len(listed)] = listed


def common(items: Iterable[Any], others: list[Any], is_kept: bool) -> list[Any]:
    """Those that have a partner among `others`, or those that have none."""
    partners, found = Counter(map(frozen, others)), []
    for item in items:
        partners[key := frozen(item)] -= 1
        found += [item] * ((partners[key] >= 0) == is_kept)
    return found


def by_order(is_less: Callable[[Any, Any], object]) -> Any:
    """A `key` for `sorted`."""
    return cmp_to_key(lambda a, b: -1 if is_less(a, b) else bool(is_less(b, a)))


def reduce(items: Iterable[Any], first: Any, combine: Callable[[Any, Any], Any]) -> Any:
    for item in items:
        first = combine(first, item)
    return first


class Switch:
    """`StringSwitch` and `TypeSwitch`. The first case that fits gives `result`."""

    def __init__(self, subject: Any) -> None:
        self.subject = subject
        self.result: Any = None
        self.is_settled = self.succeeded = False

    def case(self, fits: object, give: Callable[[Any], Any]) -> Self:
        if fits and not self.is_settled:
            self.is_settled = True
            with Attempt() as attempt:
                self.result = give(self.subject)
            self.succeeded = attempt.succeeded
        return self

    def text(self, texts: Sequence[str], value: Any) -> Self:
        return self.case(self.subject in texts, lambda _: value)

    def default(self, give: Callable[[Any], Any]) -> Any:
        return self.case(True, give).result


def padded(left: Sequence[bool], right: Sequence[bool]) -> Iterable[tuple[bool, bool]]:
    return zip_longest(left, right, fillvalue=False)


# What an `optional` or a `FailureOr` is when its value is null. None has no value.
_NULL = object()


def present(value: Any) -> Any:
    return _NULL if value is None else value


def held(result: Any) -> Any:
    return None if result is _NULL else result
