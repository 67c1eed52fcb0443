"""tdgen's own hooks for a dialect, and whether its definitions are those they expect."""

import json
import os
from functools import cache

from tdgen.backends.changes import Describer
from tdgen.changes.fit import Fit
from tdgen.folders import package_folder
from tdgen.hooks import HookKey
from tdgen.ods import Dialect

# A module's hooks, each with the module and the name by which it can be imported.
Described = dict[HookKey, tuple[str, str] | None]


def default_module(dialect: str) -> str | None:
    module = f"tdgen.support.{dialect}.hooks"
    return module if module in _indexes() else None


def bundled_hooks(module: str) -> Described | None:
    """None unless `module` is a dialect's default one."""
    return _index(module) if module in _indexes() else None


class Misfits:
    """The keys for which a default hook must not be used: `key in misfits`."""

    def __init__(self, dialect: Dialect, module: str) -> None:
        describer = Describer(dialect)
        self._fit = Fit(dialect.name, describer.item, describer.with_directives)
        # Whoever edits tdgen's own definitions keeps the hooks in step with them.
        self._is_bundled = _is_bundled(dialect)

    def __contains__(self, key: HookKey) -> bool:
        return not (self._is_bundled or self._fit.serves(key))


def _is_bundled(dialect: Dialect) -> bool:
    folder = os.path.realpath(package_folder("tdgen.defs")) + os.sep
    paths = {op.span.source.path for op in dialect.ops} or {dialect.span.source.path}
    return all(os.path.realpath(path).startswith(folder) for path in paths)


@cache
def _indexes() -> dict[str, str]:
    folder = os.path.join(package_folder("tdgen.dialects"), "_hooks")
    return {
        f"tdgen.support.{name.removesuffix('.json')}.hooks": os.path.join(folder, name)
        for name in os.listdir(folder)
        if name.endswith(".json")
    }


@cache
def _index(module: str) -> Described:
    """As tools/index_hooks.py writes it."""
    with open(_indexes()[module], encoding="utf-8") as file:
        return {(kind, name): at and tuple(at) for kind, name, at in json.load(file)}
