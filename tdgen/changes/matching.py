"""Which new item or field an old one has become. Only evidence counts, never likeness."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from tdgen.changes.spec import Field, Item, tokens

_Named = TypeVar("_Named", Item, Field)


def renamed_items(old: Mapping[str, Item], new: Mapping[str, Item]) -> dict[str, str]:
    """The new name of each item that has one."""
    gone = [item for name, item in old.items() if name not in new]
    come = [item for name, item in new.items() if name not in old]
    # A summary that a whole family shares says nothing of one member.
    every = (*old.values(), *new.values())
    proses = Counter(part for item in every for part in enumerate(item.prose))

    def prose(item: Item, index: int) -> Hashable:
        part = "".join(item.prose[index : index + 1])
        return proses[index, part] == 2 and part

    pairs: dict[str, str] = {}
    for evidence in (
        lambda item: item.call[:1],
        lambda item: _words(item.name),
        lambda item: item.python_name,
        lambda item: prose(item, 1),
        lambda item: prose(item, 0),
    ):
        _pair(pairs, gone, come, lambda i, e=evidence: e(i) and (i.noun, e(i)))  # type: ignore[misc]
    return pairs


def paired_fields(old: Item, new: Item) -> dict[str, str]:
    """The new name of each field that lives on. An operand and an attribute may pair."""
    pairs = _shifted_operands(old.with_role("operand"), new.with_role("operand"))

    def pair(evidence: Callable[[Field, Item], Hashable]) -> None:
        owners = {id(f): item for item in (old, new) for f in item.fields}
        _pair(pairs, old.fields, new.fields, lambda f: evidence(f, owners[id(f)]))

    def group(field: Field) -> str:
        return "argument" if field.role in ("operand", "attribute") else field.role

    def place(field: Field, item: Item) -> Hashable:
        return field.role, field.arity, item.with_role(field.role).index(field)

    def likeness(field: Field, item: Item) -> Hashable:
        # The name of a flag is all that it means, unless the syntax spells it.
        if field.constraint.storage.lower().startswith("unit"):
            spelled = tokens(item.syntax)
            if f"${field.name}" not in spelled:
                return None
            return spelled[spelled.index(f"${field.name}") - 1], None
        return field.role, field.arity, field.constraint.summary, field.default

    pair(lambda f, _: f.name[0] != "[" and (group(f), f.name))
    pair(lambda f, _: f.name[0] != "[" and (group(f), _words(f.name)))
    if _are_parallel(old, new, pairs):
        pair(lambda f, item: f.name in item.call and item.call.index(f.name) + 1)
    pair(lambda f, item: (alike := likeness(f, item)) and (alike, place(f, item)))
    pair(likeness)
    roles = ("result", "region", "successor")
    is_bare = any(f.name[0] == "[" for item in (old, new) for f in item.fields)
    pair(
        lambda f, item: (f.role in roles or (is_bare and f.role == "operand"))
        and place(f, item)
    )
    return pairs


def _shifted_operands(old: list[Field], new: list[Field]) -> dict[str, str]:
    """Places count if they keep their arities, and a name has moved to another arity."""
    arities = {field.name: field.arity for field in old}
    has_moved = any(arities.get(f.name, f.arity) != f.arity for f in new)
    if has_moved and [f.arity for f in old] == [f.arity for f in new]:
        return {a.name: b.name for a, b in zip(old, new, strict=True)}
    return {}


def _are_parallel(old: Item, new: Item, pairs: Mapping[str, str]) -> bool:
    """Whether both call one intrinsic, with one field for each argument, in step."""
    if not old.call or old.call[:1] != new.call[:1] or len(old.call) != len(new.call):
        return False
    arities = {f.arity for item in (old, new) for f in item.with_role("operand")}
    steps = zip(old.call[1:], new.call[1:], strict=True)
    return arities <= {"single"} and all(pairs.get(a, b) == b for a, b in steps)


def _pair(
    pairs: dict[str, str],
    old: Iterable[_Named],
    new: Iterable[_Named],
    key: Callable[[_Named], Hashable],
) -> None:
    """Among those still single, pair the two that alone share a true key."""
    taken = set(pairs.values())
    groups: dict[Hashable, tuple[list[str], list[str]]] = {}
    for side, (entries, done) in enumerate(((old, pairs), (new, taken))):
        for entry in entries:
            if entry.name not in done and (found := key(entry)):
                groups.setdefault(found, ([], []))[side].append(entry.name)
    for before, after in groups.values():
        if len(before) == len(after) == 1:
            pairs[before[0]] = after[0]


def _words(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
