"""Learning which hooks a dialect has."""

import marshal
import os
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tdgen.build.cache.results import remembered
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.hooks.defaults import Described, Misfits, bundled_hooks, default_module
from tdgen.diagnostics import Source, Span, TdgenError, error, note
from tdgen.hooks import HookIndex, HookKey
from tdgen.ods import Dialect
from tdgen.ods.hook_targets import served

_PROBE = os.path.join(os.path.dirname(__file__), "probe.py")
_NEVER_CURRENT = b"?"


def hook_index(
    dialects: Sequence[Dialect],
    modules: tuple[str, ...],
    cache: Cache | None,
    seen: Snapshot,
) -> HookIndex:
    """The hooks of `modules`, then those of the dialects' default ones that fit."""
    misfits: dict[str, Misfits | None] = dict.fromkeys(modules)
    for dialect in dialects:
        if (module := default_module(dialect.name)) and module not in misfits:
            misfits[module] = Misfits(dialect, module)
    names: dict[HookKey, str] = {}
    sources: Described = {}
    withheld, defaults = set(), set()
    for module, unfit in misfits.items():
        keys = hooks_of(module, cache, seen)
        for key, name in (*((key, key[1]) for key in keys), *served(keys, dialects)):
            if unfit and key in unfit:
                withheld.add(key)
            elif key not in names:
                names[key], sources[key] = name, keys.get(key)
                if unfit:
                    defaults.add(key)
    return HookIndex(
        tuple(misfits),
        frozenset(names),
        {key: name for key, name in names.items() if name != key[1]},
        {key[1]: at for key, at in sources.items() if at and key[0] == "builder"},
        frozenset(withheld),
        defaults=frozenset(defaults),
    )


def hooks_of(module: str, cache: Cache | None, seen: Snapshot) -> Described:
    if (bundled := bundled_hooks(module)) is not None:
        return bundled
    if not all(part.isidentifier() for part in module.split(".")) or (
        module.endswith(".py") and os.path.isfile(module)
    ):
        raise error(
            f"hooks are named as for `import`, and '{module}' is no module name",
            None,
            note("for the file kiln/hooks.py, write kiln.hooks"),
        )
    is_ours = module.startswith("tdgen.")
    # pre-commit and wheel builds run tdgen where the project is not installed.
    search_path = (
        sys.path if is_ours else [*map(os.path.abspath, ("", "src")), *sys.path]
    )
    key = f"hooks {module} {'' if is_ours else search_path}"
    return remembered(cache, key, seen, partial(_import_elsewhere, module, search_path))


def _import_elsewhere(
    module: str, search_path: list[str], sources: Snapshot
) -> Described:
    import subprocess

    started = time.time_ns()
    done = subprocess.run(
        [sys.executable, "-B", "-P", _PROBE],
        input=marshal.dumps((module, list(map(str, search_path)))),
        capture_output=True,
    )
    if not done.stdout:
        raise error(
            f"cannot import hook module '{module}': "
            f"Python stopped with status {done.returncode}"
        )
    answer = marshal.loads(done.stdout)
    for path in (*answer["files"], *(path for path, _ in answer["places"])):
        sources.observe(path)
        if (
            sources.states[path]
            and started <= os.stat(path).st_mtime_ns <= time.time_ns()
        ):
            sources.states[path] = _NEVER_CURRENT  # Edited while being imported.
    if answer["problem"]:
        raise _import_error(answer)
    return dict(answer["keys"])


def _import_error(answer: dict[str, Any]) -> TdgenError:
    spans = [_line_start(*place) for place in reversed(answer["places"])]
    callers = (note("reached from here", span) for span in spans[1:4])
    return error(answer["problem"], spans[0] if spans else None, *callers)


def _line_start(path: str, line: int) -> Span:
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    rest = text.split("\n", line - 1)[-1].lstrip(" \t")
    return Span(Source(path, text), len(text) - len(rest))
