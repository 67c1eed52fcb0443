"""Ranges that have no items of their own."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any


class Window(list[Any]):
    """A part of a vector, through which the vector is read and written."""

    def __init__(self, whole: list[Any], places: Sequence[int]) -> None:
        super().__init__(map(whole.__getitem__, places))
        self._whole, self._places = whole, places

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Window(self._whole, self._places[index])
        return self._whole[self._places[index]]

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        is_run = isinstance(index, slice)
        places = self._places[index] if is_run else [self._places[index]]
        for place, item in zip(places, value if is_run else [value], strict=True):
            self._whole[place] = item

    def __iter__(self) -> Iterator[Any]:
        return map(self._whole.__getitem__, self._places)


class Mapped(Sequence[Any]):
    """`map_range`, which calls its function whenever an item is read."""

    def __init__(self, items: Sequence[Any], change: Callable[[Any], Any]) -> None:
        self._items, self._change = items, change

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Mapped(part(self._items, 0)[index], self._change)
        return self._change(self._items[index])

    def __iter__(self) -> Iterator[Any]:
        return map(self._change, self._items)


def part(items: Sequence[Any], start: int, count: int | None = None) -> Sequence[Any]:
    places = slice(start, None if count is None else start + count)
    if isinstance(items, list):
        return Window(items, range(len(items))[places])
    return items[places]


def backwards(items: Sequence[Any]) -> Sequence[Any]:
    return part(items, 0)[::-1]


def those(items: Sequence[Any], test: Callable[[Any], object]) -> Sequence[Any]:
    if isinstance(items, list):
        return Window(items, [i for i, item in enumerate(items) if test(item)])
    return tuple(filter(test, items))
