"""`spec.json`, in which a package says what it was generated from."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tdgen.hooks import HookKey

SPEC_FILE = "spec.json"
# Raised when the same definition would be described in another way.
_VERSION = 1
_TOKEN = re.compile(r'`[^`]*`|"[^"]*"|\$?[\w-]+|\S')


class Constraint(NamedTuple):
    summary: str = ""
    # The digest of a C++ predicate, or ["all" | "any" | wrapper's digest, parts...].
    # None if only the summary is known.
    test: Any = None
    # What holds an attribute or a parameter, such as "IntegerAttr".
    storage: str = ""

    def within(self, other: "Constraint") -> bool:
        """Whether `other` is sure to accept all that this does."""
        if self.storage != other.storage:
            return False
        if self.test is None or other.test is None:
            return set(self.summary.split(" or ")) <= set(other.summary.split(" or "))
        return _implies(self.test, other.test)

    def same(self, other: "Constraint") -> bool:
        return self == other or (self.within(other) and other.within(self))


class Field(NamedTuple):
    # One that the `.td` file leaves unnamed has a made-up name, in brackets.
    name: str
    # "operand", "attribute", "result", "region", "successor" or "parameter".
    role: str
    # "single", "optional", "variadic" or "nested".
    arity: str
    constraint: Constraint
    default: str = ""

    @property
    def is_required(self) -> bool:
        return self.arity == "single" and not self.default


class Item(NamedTuple):
    """An op, a type (`!kiln.pot`), an attribute (`#kiln.glaze`) or an enum (`kiln::Heat`)."""

    name: str
    python_name: str = ""
    fields: tuple[Field, ...] = ()
    # The format, or "C++", or nothing if there is only the generic form.
    syntax: str = ""
    # What can refuse IR, besides the fields' constraints.
    checks: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    # The results whose types a constructor works out.
    inferred: tuple[str, ...] = ()
    # The intrinsic's name, then the fields in the order of its arguments.
    call: tuple[str, ...] = ()
    # An enum's, as (name, spelling, value).
    cases: tuple[tuple[str, str, int], ...] = ()
    # Digests of the summary and the description, which help to recognise a renaming.
    prose: tuple[str, ...] = ()

    @property
    def noun(self) -> str:
        sigil = {"!": "type", "#": "attribute"}.get(self.name[0])
        return sigil or ("enum" if "::" in self.name else "op")

    def with_role(self, role: str) -> list[Field]:
        return [field for field in self.fields if field.role == role]


class Spec(NamedTuple):
    dialect: str
    items: dict[str, Item]
    # The keys that tdgen's default hooks serve, and those that the user's do.
    default_hooks: tuple[HookKey, ...] = ()
    own_hooks: tuple[HookKey, ...] = ()


def tokens(syntax: str) -> list[str]:
    return _TOKEN.findall(syntax)


def to_json(spec: Spec) -> str:
    """With an item on each line, for short diffs."""
    # Constraints are long and shared, so a field refers to its own by a label.
    labels: dict[int, str] = {}
    table: dict[str, Constraint] = {}

    def label(constraint: Constraint) -> str:
        if id(constraint) not in labels:
            text = constraint.summary[:40]
            while table.setdefault(text, constraint) != constraint:
                text += "'"
            labels[id(constraint)] = text
        return labels[id(constraint)]

    def row(item: Item) -> dict[str, object]:
        fields = [(*f[:3], label(f.constraint), f.default) for f in item.fields]
        pairs = zip(Item._fields, item._replace(name="", fields=fields), strict=True)  # type: ignore[arg-type]
        return {key: value for key, value in pairs if value}

    def lines(pairs: Iterable[tuple[str, object]]) -> str:
        rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in pairs)
        return ",\n".join(rows)

    head = {"version": _VERSION, **spec._asdict()}
    items = lines((name, row(item)) for name, item in head.pop("items").items())
    return (
        f'{{{lines(head.items())},\n"items": {{\n{items}\n}},\n'
        f'"constraints": {{\n{lines(sorted(table.items()))}\n}}}}\n'
    )


def from_json(text: str) -> Spec | None:
    """None if it is damaged, or of another version of tdgen."""
    try:
        stored = json.loads(text)
        if stored["version"] != _VERSION:
            return None
        table = {key: Constraint(*row) for key, row in stored["constraints"].items()}
        items = {}
        for name, row in stored["items"].items():
            fields = [Field(*f[:3], table[f[3]], f[4]) for f in row.pop("fields", ())]  # type: ignore[call-arg]
            rest = {key: _frozen(value) for key, value in row.items()}
            items[name] = Item(name, fields=tuple(fields), **rest)
        hooks = _frozen(stored["default_hooks"]), _frozen(stored["own_hooks"])
        return Spec(stored["dialect"], items, *hooks)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def read_spec(package_folder: str) -> Spec | None:
    try:
        with open(f"{package_folder}/{SPEC_FILE}", encoding="utf-8") as file:
            return from_json(file.read())
    except (OSError, ValueError):
        return None


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _implies(first: Any, second: Any) -> bool:
    if first == second:
        return True
    if first[0] == "any":
        return all(_implies(part, second) for part in first[1:])
    if second[0] == "all":
        return all(_implies(first, part) for part in second[1:])
    if first[0] == "all" and any(_implies(part, second) for part in first[1:]):
        return True
    if second[0] == "any":
        return any(_implies(first, part) for part in second[1:])
    is_wrapped = isinstance(first, list) and first[0] != "all"
    return is_wrapped and first[0] == second[0] and _implies(first[1], second[1])
