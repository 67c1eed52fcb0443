"""tdgen's own hooks for a dialect, and whether its definitions are those they expect."""

import json
import os
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tdgen.hooks import SHARED_KINDS, HookKey
from tdgen.ods import Dialect, fingerprints
from tdgen.ods.model import Definition, Op

# A module's hooks, each with the module and the name by which it can be imported.
Described = dict[HookKey, tuple[str, str] | None]


class _Index(NamedTuple):
    """As tools/index_hooks.py writes it."""

    hooks: Described
    fingerprints: frozenset[tuple[str, ...]]
    directives: frozenset[tuple[str, ...]]


def default_module(dialect: str) -> str | None:
    module = f"tdgen.support.{dialect}.hooks"
    return module if module in _indexes() else None


def bundled_hooks(module: str) -> Described | None:
    """None unless `module` is a dialect's default one."""
    return _index(module).hooks if module in _indexes() else None


class Misfits:
    """The keys for which a default hook must not be used: `key in misfits`."""

    def __init__(self, dialect: Dialect, module: str) -> None:
        self._index = _index(module)
        self._items: dict[str, Op | Definition] = {}
        self._directives: set[str] = set()
        # Whoever edits tdgen's own definitions keeps the hooks in step with them.
        if not _is_bundled(dialect):
            self._items = {item.name: item for item in fingerprints.items(dialect)}
            uses = set(fingerprints.directive_uses(dialect))
            self._directives = {name for name, _ in uses - self._index.directives}

    def __contains__(self, key: HookKey) -> bool:
        kind, name = key
        if kind.startswith("directive_"):
            return name in self._directives
        item = self._items.get(name.partition("::")[0])
        if item is None or not (kind in SHARED_KINDS or kind == "method"):
            return False
        return fingerprints.fingerprint(item) not in self._index.fingerprints


def _is_bundled(dialect: Dialect) -> bool:
    folder = os.path.realpath(str(files("tdgen.defs"))) + os.sep
    paths = {op.span.source.path for op in dialect.ops} or {dialect.span.source.path}
    return all(os.path.realpath(path).startswith(folder) for path in paths)


@cache
def _indexes() -> dict[str, str]:
    folder = files("tdgen.dialects") / "_hooks"
    return {
        f"tdgen.support.{entry.name.removesuffix('.json')}.hooks": str(entry)
        for entry in folder.iterdir()
        if entry.name.endswith(".json")
    }


@cache
def _index(module: str) -> _Index:
    with open(_indexes()[module], encoding="utf-8") as file:
        stored = json.load(file)
    return _Index(
        {(kind, name): at and tuple(at) for kind, name, at in stored["hooks"]},
        frozenset(map(tuple, stored["fingerprints"])),
        frozenset(map(tuple, stored["directives"])),
    )
