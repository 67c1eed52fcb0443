"""C++'s containers are lists and dictionaries. Here is what Python lacks for them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cmp_to_key, partial
from itertools import zip_longest
from operator import setitem
from typing import Any, Self

from tdgen.runtime.cpp.failures import Attempt
from tdgen.runtime.errors import Undefined

MAX_ITEMS = 1 << 24


class Struct:
    """Each package has its own class for a C++ struct, so those of one name are alike."""

    # One from `new` is only ever pointed to, so it is shared and equals only itself.
    __slots__ = ("__dict__", "is_allocated")

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)
        self.is_allocated = False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Struct) or self.is_allocated and other.is_allocated:
            return self is other
        return bool(frozen(vars(self)) == frozen(vars(other)))

    def __hash__(self) -> int:
        return id(self) if self.is_allocated else hash(frozen(vars(self)))

    def __iter__(self) -> Any:
        return iter(vars(self).values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self))})"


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


class _Window(list[Any]):
    """A part of a vector, through which the vector is read and written."""

    def __init__(self, whole: list[Any], places: Sequence[int]) -> None:
        super().__init__(map(whole.__getitem__, places))
        self._whole, self._places = whole, places

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return _Window(self._whole, self._places[index])
        return self._whole[self._places[index]]

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        is_run = isinstance(index, slice)
        places = self._places[index] if is_run else [self._places[index]]
        for place, item in zip(places, value if is_run else [value], strict=True):
            self._whole[place] = item

    def __iter__(self) -> Iterator[Any]:
        return map(self._whole.__getitem__, self._places)


def part(items: Sequence[Any], start: int, count: int | None = None) -> Sequence[Any]:
    places = slice(start, None if count is None else start + count)
    if isinstance(items, list):
        return _Window(items, range(len(items))[places])
    return items[places]


def backwards(items: Sequence[Any]) -> Sequence[Any]:
    return part(items, 0)[::-1]


def those(items: Sequence[Any], test: Callable[[Any], object]) -> Sequence[Any]:
    if isinstance(items, list):
        return _Window(items, [i for i, item in enumerate(items) if test(item)])
    return tuple(filter(test, items))


def allocated(made: Struct) -> Any:
    made.is_allocated = True
    return made


def copy(value: Any) -> Any:
    """A pointer to a variable is copied too, since Python cannot tell it from a member."""
    if type(value) in (list, tuple):
        return type(value)(map(_member, value))
    if type(value) is dict:
        return {key: _member(item) for key, item in value.items()}
    return type(value)(**copy(vars(value))) if isinstance(value, Struct) else value


def _member(value: Any) -> Any:
    return value if isinstance(value, Struct) and value.is_allocated else copy(value)


def assign(target: Any, value: Any) -> None:
    """`=` through a reference."""
    if isinstance(target, list):
        target[:] = copy(list(value))
    elif isinstance(target, Struct):
        vars(target).update(copy(vars(value)))
    elif isinstance(target, dict):
        items = copy(value)
        target.clear()
        target.update(items)
    else:
        raise Undefined(f"cannot assign to a {type(target).__name__}")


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


def inherit(derived: Struct, base: Struct) -> None:
    """Take the fields that a base class's constructor gave."""
    vars(derived).update({k: v for k, v in vars(base).items() if k != "virtuals"})


def frozen(value: Any) -> Any:
    """With tuples for lists, to be a key or a parameter."""
    if type(value) is dict:
        return frozen([*value.items()])
    return (
        tuple(map(frozen, value))
        if type(value) in (list, tuple, _Window)
        else _member(value)
    )


def row(*items: Any) -> tuple[Any, ...]:
    return items


def filled(count: int, item: Any) -> list[Any]:
    if not 0 <= count <= MAX_ITEMS:
        raise Undefined(f"a vector of {count} items is too long")
    return [_member(item) for _ in range(count)]


def append(items: list[Any], more: Iterable[Any]) -> None:
    items += [*map(_member, more)]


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
    return [*map(_member, first.items[first.index : last.index])]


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
    items[where.index : (last or where).index] = list(new)
    return Cursor(items, where.index)


def write(where: Cursor, items: Iterable[Any]) -> None:
    """`std::copy`. At the end of a list it appends, as a `back_inserter` does."""
    listed = list(items)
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


# What a `FailureOr` holds when it succeeded with a null value. None is a failure.
_NULL = object()


def present(value: Any) -> Any:
    return _NULL if value is None else value


def held(result: Any) -> Any:
    return None if result is _NULL else result
