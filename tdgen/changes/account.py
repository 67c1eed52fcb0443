"""All that differs between two versions of a dialect, for people and for programs."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tdgen.changes.differences import FORMS, differences
from tdgen.changes.fit import directive_uses
from tdgen.changes.matching import renamed_items
from tdgen.changes.spec import Item, Spec, from_json

_KINDS = ("added", "removed", "changed")
_NAMES_IN_A_SUMMARY = 4
_BREAKS = {"text": "custom form", "generic": "generic form", "python": "Python"}


class Change(NamedTuple):
    name: str
    kind: str
    breaks: list[str]
    what: list[str]


class StaleHook(NamedTuple):
    kind: str
    name: str
    why: str


def changes(old: Spec, new: Spec) -> list[Change]:
    found = []
    renamed = renamed_items(old.items, new.items)
    former = {after: before for before, after in renamed.items()}
    for name, item in new.items.items():
        if name not in old.items:
            what = f"was {former[name]}" if name in former else f"a new {item.noun}"
            found.append(Change(name, "added", [], [what]))
        elif listed := list(differences(old.items[name], item)):
            breaks = [form for form in FORMS if any(form in d[1:] for d in listed)]
            found.append(Change(name, "changed", breaks, [d[0] for d in listed]))
    for name, item in old.items.items():
        if name in renamed:
            others = [d[0] for d in differences(item, new.items[renamed[name]])]
            words = [f"renamed to {renamed[name]}", *others]
            found.append(Change(name, "removed", _lost(item), words))
        elif name not in new.items:
            found.append(
                Change(name, "removed", _lost(item), [f"the {item.noun} is gone"])
            )
    return sorted(found, key=lambda change: (_KINDS.index(change.kind), change.name))


def _lost(item: Item) -> list[str]:
    """An enum is in the IR only through fields, which report their own changes."""
    return ["python"] if item.noun == "enum" else list(FORMS)


def stale_hooks(old: Spec, new: Spec) -> Iterator[StaleHook]:
    """The user's hooks that were written for something that has changed."""
    renamed = renamed_items(old.items, new.items)
    uses = [directive_uses(spec.items.values()) for spec in (old, new)]
    for kind, name in sorted({*old.own_hooks, *new.own_hooks}):
        owner, why = name.partition("::")[0], ""
        if kind.startswith("directive_"):
            before, after = (use.get(name, set()) for use in uses)
            if before and not after:
                why = "no format uses the directive any more"
            elif before and after - before:
                why = f"the directive now takes ({min(after - before)})"
        elif kind == "upgrade" or owner not in old.items:
            continue
        elif owner not in new.items:
            why = f"renamed to {renamed[owner]}" if owner in renamed else "it is gone"
        else:
            # A hook sees the fields and the intrinsic, and nothing else that is compared.
            was, now = old.items[owner], new.items[owner]
            bare = (i._replace(syntax="", checks=(), traits=()) for i in (was, now))
            listed = [d[0] for d in differences(*bare)]
            if kind in ("parser", "printer") and was.syntax == "C++" != now.syntax:
                listed.append("its syntax is no longer in C++")
            why = "; ".join(listed)
        if why:
            yield StaleHook(kind, name, why)


def summary(old_text: str, new_text: str) -> list[str]:
    """A few lines on two `spec.json` files; none if they mean the same."""
    old, new = from_json(old_text), from_json(new_text)
    found = changes(old, new) if old and new else []
    lines = []
    for kind in _KINDS:
        if names := [change.name for change in found if change.kind == kind]:
            more = len(names) - _NAMES_IN_A_SUMMARY
            listed = ", ".join(names[:_NAMES_IN_A_SUMMARY])
            lines.append(f"{kind} {listed}" + f" and {more} more" * (more > 0))
    if breaking := sum(bool(change.breaks) for change in found):
        lines.append(f"{breaking} of these may break IR or Python code")
    return lines


def rendered(found: Sequence[Change], stale: Sequence[StaleHook], form: str) -> str:
    """`form` is "text", "markdown" or "json"."""
    if form == "json":
        parts = {"changes": found, "stale_hooks": stale}
        rows = {key: [row._asdict() for row in rows] for key, rows in parts.items()}  # type: ignore[attr-defined]
        return json.dumps(rows, indent=2) + "\n"
    counts = [f"{sum(c.kind == kind for c in found)} {kind}" for kind in _KINDS]
    total = f"{', '.join(counts)}; {sum(bool(c.breaks) for c in found)} may break"
    lines = (_markdown if form == "markdown" else _text)(found, stale, total)
    return "".join(line + "\n" for line in lines)


def _breaks(change: Change) -> str:
    return ", ".join(_BREAKS[form] for form in change.breaks)


def _text(
    found: Sequence[Change], stale: Sequence[StaleHook], total: str
) -> Iterator[str]:
    for change in found:
        breaks = f" (breaks: {_breaks(change)})" if change.breaks else ""
        yield f"{change.kind} {change.name}{breaks}"
        yield from (f"  {w}" for w in change.what if not _is_obvious(w))
    yield from (f"stale {hook.kind} hook {hook.name}: {hook.why}" for hook in stale)
    yield total


def _is_obvious(what: str) -> bool:
    return bool(re.fullmatch(r"a new \w+|the \w+ is gone", what))


def _markdown(
    found: Sequence[Change], stale: Sequence[StaleHook], total: str
) -> Iterator[str]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$#!@]", r"\\\g<0>", " ".join(text.split()))

    yield f"**{total}.**"
    if found:
        yield "\n| Name | Change | Breaks | What differs |\n|---|---|---|---|"
    for change in sorted(found, key=lambda change: not change.breaks):
        what = "<br>".join(escaped(w) for w in change.what if not _is_obvious(w))
        yield f"| {escaped(change.name)} | {change.kind} | {_breaks(change)} | {what} |"
    if stale:
        yield "\n| Stale hook | Of | Why |\n|---|---|---|"
    yield from (f"| {' | '.join(map(escaped, hook))} |" for hook in stale)
