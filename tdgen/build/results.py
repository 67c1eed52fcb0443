"""What a job did, as plain data that the cache can keep."""

from typing import Any, NamedTuple

GAP_KINDS = ("syntax", "verification", "folding", "lowering", "builder")


class GapReport(NamedTuple):
    """Something that exists only as C++, and the hook that would stand in for it."""

    kind: str
    owner: str
    what: str
    hook: str
    place: str


class DialectReport(NamedTuple):
    """How much of a dialect was generated."""

    name: str
    folder: str
    ops: int
    complete_ops: int
    gaps: tuple[GapReport, ...]

    def gap_counts(self) -> dict[str, int]:
        """The number of gaps of every kind."""
        kinds = [gap.kind for gap in self.gaps]
        return {kind: kinds.count(kind) for kind in GAP_KINDS}


class Result(NamedTuple):
    """`changed` and `removed` are paths; under `check`, what a real run would touch."""

    dialects: tuple[DialectReport, ...] = ()
    warnings: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    diff: str = ""

    @property
    def up_to_date(self) -> bool:
        """Whether the output was already right."""
        return not (self.changed or self.removed)


def pack(dialects: tuple[DialectReport, ...]) -> list[Any]:
    """The reports in built-in types, for `marshal`."""
    return [(*d[:-1], [tuple(gap) for gap in d.gaps]) for d in dialects]


def unpack(rows: list[Any]) -> tuple[DialectReport, ...]:
    return tuple(
        DialectReport._make((*head, tuple(map(GapReport._make, gaps))))
        for *head, gaps in rows
    )
