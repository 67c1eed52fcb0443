"""What a job did, as plain data that the cache can keep."""

from collections.abc import Sequence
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
    # C++ that was taken to follow one of MLIR's idioms.
    assumptions: tuple[GapReport, ...] = ()
    # The methods that would raise `NotImplementedError`. No IR needs them.
    methods: tuple[GapReport, ...] = ()

    def gap_counts(self) -> dict[str, int]:
        """The number of gaps of every kind."""
        kinds = [gap.kind for gap in self.gaps]
        return {kind: kinds.count(kind) for kind in (*GAP_KINDS, *kinds)}


class ModuleReport(NamedTuple):
    """A file's rewrite rules or its passes; `unit` is "rule" or "pass"."""

    name: str
    unit: str
    total: int
    complete: int
    gaps: tuple[GapReport, ...]


class Message(NamedTuple):
    """A rendered diagnostic."""

    is_error: bool
    plain: str
    coloured: str


class Result(NamedTuple):
    """`changed` and `removed` are paths; under `check`, what a real run would touch."""

    dialects: tuple[DialectReport, ...] = ()
    warnings: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    diff: str = ""
    modules: tuple[ModuleReport, ...] = ()
    # The dialects and files of a project that could not be generated.
    failed: tuple[str, ...] = ()

    @property
    def up_to_date(self) -> bool:
        """Whether the output was already right."""
        return not (self.changed or self.removed)


def distinct_reports(
    results: Sequence[Result],
) -> tuple[list[DialectReport], list[ModuleReport]]:
    """Each once, though one job may write a dialect's package and another its page."""
    dialects = dict.fromkeys(d for result in results for d in result.dialects)
    modules = dict.fromkeys(m for result in results for m in result.modules)
    return list(dialects), list(modules)


def pack(value: object) -> Any:
    """Nested reports in plain tuples, for `marshal`."""
    return tuple(map(pack, value)) if isinstance(value, tuple) else value


def unpack(packed: Any) -> Result:
    def gaps(rows: Any) -> tuple[GapReport, ...]:
        return tuple(map(GapReport._make, rows))

    result = Result._make(packed)
    dialects = map(DialectReport._make, result.dialects)
    modules = map(ModuleReport._make, result.modules)
    return result._replace(
        dialects=tuple(
            d._replace(
                gaps=gaps(d.gaps),
                assumptions=gaps(d.assumptions),
                methods=gaps(d.methods),
            )
            for d in dialects
        ),
        modules=tuple(m._replace(gaps=gaps(m.gaps)) for m in modules),
    )
