"""`--report`: the gaps, and what to write next."""

import json
from collections.abc import Iterable, Iterator, Sequence

from tdgen.build.reporting.results import (
    DialectReport,
    GapReport,
    ModuleReport,
    Result,
    distinct_reports,
)
from tdgen.build.reporting.wording import counted, some_of

# What stops files from being read comes first.
_URGENCY = (
    "syntax",
    "verification",
    "pattern",
    "lowering",
    "builder",
    "folding",
    "method",
)
_OWNERS_SHOWN = 3
_WORST_SHOWN = 10


def report(results: Sequence[Result], form: str) -> str:
    dialects, modules = distinct_reports(results)
    if form == "json":
        parts = {"dialects": map(_plain, dialects), "modules": map(_plain, modules)}
        return json.dumps({key: list(part) for key, part in parts.items()}, indent=2)
    listing = _each if form == "full" else _by_hook
    lines = []
    for dialect in dialects:
        lines.append(_headline(dialect, "op", dialect.ops, dialect.complete_ops))
        lines += listing((*dialect.gaps, *dialect.methods, *dialect.assumptions))
    for module in modules:
        lines.append(_headline(module, module.unit, module.total, module.complete))
        lines += listing(module.gaps)
    if form == "grouped" and len(dialects) > 1:
        lines += _worst([gap for dialect in dialects for gap in dialect.gaps])
    return "\n".join(lines)


def table(
    dialects: Sequence[DialectReport],
    modules: Sequence[ModuleReport],
    failed: Sequence[str],
) -> str:
    """A project at a glance: a row for each dialect, and a column for each kind of gap."""
    parts = [(d.name, "op", d.ops, d.complete_ops, d.gaps) for d in dialects]
    parts += modules
    kinds = sorted({gap.kind for *_, gaps in parts for gap in gaps}, key=urgency)
    rows = [
        ["", "holds", "complete", *(f"{kind} gaps" for kind in kinds[:1]), *kinds[1:]]
    ]
    for name, unit, total, complete, gaps in parts:
        counts = (sum(gap.kind == kind for gap in gaps) for kind in kinds)
        rows.append([name, counted(total, unit), *map(str, (complete, *counts))])
    rows += ([name, "failed", *[""] * (len(kinds) + 1)] for name in failed)
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    )


def urgency(kind: str) -> int:
    return _URGENCY.index(kind) if kind in _URGENCY else len(_URGENCY)


def _plain(part: DialectReport | ModuleReport) -> dict[str, object]:
    return {
        name: [gap._asdict() for gap in value] if isinstance(value, tuple) else value
        for name, value in part._asdict().items()
    }


def _headline(
    part: DialectReport | ModuleReport, unit: str, total: int, complete: int
) -> str:
    kinds = sorted((gap.kind for gap in part.gaps), key=urgency)
    counts = [f"{kinds.count(kind)} {kind}" for kind in dict.fromkeys(kinds)]
    gaps = f"gaps: {', '.join(counts)}" if counts else "no gaps"
    return f"{part.name}: {complete} of {counted(total, unit)} complete; {gaps}"


def _each(gaps: Iterable[GapReport]) -> Iterator[str]:
    for gap in gaps:
        yield f"{gap.place}: {_noun(gap.kind)} in '{gap.owner}': {gap.what}"
        if gap.hook:
            yield f"  {'replace' if gap.kind == 'assumption' else 'close'} it with {gap.hook}"


def _noun(kind: str) -> str:
    return kind if kind == "assumption" else f"{kind} gap"


def _by_hook(gaps: Iterable[GapReport]) -> Iterator[str]:
    """A hook that serves many comes first; then those of one op each, on one line."""
    by_hook: dict[str, list[GapReport]] = {}
    for gap in sorted(gaps, key=lambda gap: urgency(gap.kind)):
        by_hook.setdefault(gap.hook or gap.what, []).append(gap)
    groups: dict[tuple[str, str], list[GapReport]] = {}
    for hook, found in by_hook.items():
        first = found[0]
        general = hook.replace(f'"{first.owner}"', "NAME")
        general = general.replace(f'"{first.owner}::', '"NAME::')
        groups.setdefault((first.kind, general), []).extend(found)

    def rank(key: tuple[str, str]) -> tuple[int, bool, int]:
        return urgency(key[0]), "(NAME)" in key[1], -len(_owners(groups[key]))

    for kind, hook in sorted(groups, key=rank):
        found = groups[kind, hook]
        first, owners = found[0], _owners(found)
        if len(owners) == 1:
            yield from _each([first._replace(what=_all_told(found))])
            continue
        shown = some_of([f"'{owner}'" for owner in owners], _OWNERS_SHOWN)
        yield f"{first.place}: {_noun(kind)} in {shown}: {first.what}"
        if first.hook:
            verb = "replace" if kind == "assumption" else "close"
            which = "each" if "(NAME)" in hook else f"all {len(owners)}"
            yield f"  {verb} {which} with {hook}"


def _worst(gaps: Iterable[GapReport]) -> Iterator[str]:
    """Of several dialects together: the hooks that hold up the most."""
    by_hook: dict[tuple[str, str], list[GapReport]] = {}
    for gap in gaps:
        by_hook.setdefault((gap.kind, gap.hook), []).append(gap)
    counts = {key: len(_owners(found)) for key, found in by_hook.items() if key[1]}
    ranked = sorted((k for k in counts if counts[k] > 1), key=lambda k: -counts[k])
    yield from ["what holds up the most:"] if ranked else ()
    for kind in sorted({kind for kind, _ in ranked}, key=urgency):
        for hook in [hook for its, hook in ranked if its == kind][:_WORST_SHOWN]:
            yield f"  {counted(counts[kind, hook], f'{kind} gap')}: {hook}"


def _owners(gaps: Iterable[GapReport]) -> list[str]:
    return list(dict.fromkeys(gap.owner for gap in gaps))


def _all_told(gaps: Iterable[GapReport]) -> str:
    return "; ".join(dict.fromkeys(gap.what for gap in gaps))
