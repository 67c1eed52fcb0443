"""Evaluating text once, for all the files and edits that begin with it."""

from collections.abc import Sequence
from itertools import islice, takewhile
from operator import eq
from typing import NamedTuple

from tdgen.tablegen.statements import Interpreter
from tdgen.tablegen.world import World


class _Mark(NamedTuple):
    """A moment between two sections of text. Tables only grow, so their sizes tell it."""

    place: int
    sizes: tuple[int, ...]
    counters: tuple[int, ...]


class _Trail(NamedTuple):
    sections: Sequence[str]
    interpreter: Interpreter
    # By the number of sections that had run.
    marks: dict[int, _Mark]


class HeadStart:
    """What earlier loads have evaluated. A load goes on from where its text differs.

    Their classes and records are shared, as these do not change once they are defined.
    """

    def __init__(self) -> None:
        # Only each file's latest load, so that edits do not pile up.
        self._trails: dict[str, _Trail] = {}

    def resume(self, path: str, sections: Sequence[str]) -> tuple[Interpreter, int]:
        """An interpreter that has run the first of `sections`, and how many."""
        interpreter = Interpreter(World())
        marks: dict[int, _Mark] = {}
        done = 0
        for trail in self._trails.values():
            offered = _marks_for(sections, trail)
            if max(offered, default=0) > done:
                marks, done, earlier = offered, max(offered), trail.interpreter
        if done:
            tables = zip(earlier.tables, interpreter.tables, strict=True)
            for (old, new), size in zip(tables, marks[done].sizes, strict=True):
                new.update(islice(old.items(), size))
            interpreter.world.counters = marks[done].counters
        self._trails[path] = _Trail(sections, interpreter, marks)
        return interpreter, done

    def mark(self, path: str, done: int, place: int) -> None:
        """The load of `path` has run `done` sections, which end at `place`."""
        _, interpreter, marks = self._trails[path]
        sizes = tuple(map(len, interpreter.tables))
        marks[done] = _Mark(place, sizes, interpreter.world.counters)

    def forget_after(self, place: int) -> None:
        """A class that was only declared at `place` is about to change."""
        for _, _, marks in self._trails.values():
            for done in [done for done, mark in marks.items() if mark.place > place]:
                del marks[done]


def _marks_for(sections: Sequence[str], trail: _Trail) -> dict[int, _Mark]:
    """Those that come before the first difference. The last section is always run."""
    alike = sum(takewhile(bool, map(eq, sections[:-1], trail.sections)))
    return {done: mark for done, mark in trail.marks.items() if done <= alike}
