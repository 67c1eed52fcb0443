"""Whether two readings of a dialect say the same."""

from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from tdgen.diagnostics import Span


class Likeness:
    """Unlike `==`, it looks at every field, and at each shared part only once."""

    def __init__(self) -> None:
        # The parts are kept, so that no others can take their identities.
        self._alike: dict[tuple[int, int], tuple[object, object]] = {}

    def holds(self, old: Any, new: Any) -> bool:
        """Of a place, only the file counts."""
        if old is new:
            return True
        if type(old) is not type(new):
            return False
        kind: type = type(old)
        if kind is str or not (parts := _parts_of(kind)):
            return bool(old == new)
        if (id(old), id(new)) not in self._alike:
            before, after = parts(old), parts(new)
            if len(before) != len(after) or not all(map(self.holds, before, after)):
                return False
            self._alike[id(old), id(new)] = old, new
        return True


@cache
def _parts_of(kind: type) -> Any:
    """A function that takes a value of this class apart, if it has parts."""
    if kind is Span:
        return lambda span: (span.source.path,)
    if kind is dict:
        return lambda table: (*table, *table.values())
    if is_dataclass(kind):
        return attrgetter("__class__", *(field.name for field in fields(kind)))
    return tuple if issubclass(kind, tuple | list) else None
