"""Learning which hooks a dialect has."""

import marshal
import os
import sys
import time
from pathlib import Path
from typing import Any

from tdgen.build.cache import Cache
from tdgen.build.snapshot import Snapshot
from tdgen.diagnostics import Source, Span, TdgenError, error, note
from tdgen.hooks import HookIndex, HookKey

_SUPPORT = Path(__file__).parents[1] / "support"
DEFAULT_HOOKS = {
    path.parent.name: f"tdgen.support.{path.parent.name}.hooks"
    for path in _SUPPORT.glob("*/hooks.py")
}

_PROBE = os.path.join(os.path.dirname(__file__), "hook_probe.py")
_NEVER_CURRENT = b"?"


def hook_index(
    dialect: str, modules: tuple[str, ...], cache: Cache | None, seen: Snapshot
) -> HookIndex:
    """The hooks of `modules`, then the dialect's default ones."""
    if dialect in DEFAULT_HOOKS:
        modules += (DEFAULT_HOOKS[dialect],)
    modules = tuple(dict.fromkeys(modules))
    keys = (key for module in modules for key in _keys(module, cache, seen))
    return HookIndex(modules, frozenset(keys))


def _keys(module: str, cache: Cache | None, seen: Snapshot) -> list[HookKey]:
    if not all(part.isidentifier() for part in module.split(".")) or (
        module.endswith(".py") and os.path.isfile(module)
    ):
        raise error(
            f"hooks are named as for `import`, and '{module}' is no module name",
            None,
            note("for the file kiln/hooks.py, write kiln.hooks"),
        )
    is_ours = module.startswith("tdgen.")
    search_path = sys.path if is_ours else [os.getcwd(), *sys.path]
    cache_key = f"hooks {module} {'' if is_ours else search_path}"
    keys: list[HookKey]
    if cache and (stored := cache.get(cache_key)):
        keys, states = marshal.loads(stored)
        if Snapshot(states).is_current():
            seen.states.update(states)
            return list(keys)

    sources = Snapshot()
    if not is_ours:
        for candidate in _candidates(module, search_path):
            sources.observe(candidate)
    try:
        keys = _import_elsewhere(module, search_path, sources)
    finally:
        seen.states.update(sources.states)
    if cache:
        cache.put(cache_key, marshal.dumps((keys, sources.states)))
    return keys


def _candidates(module: str, search_path: list[str]) -> list[str]:
    """Every file that would be `module`, if it existed."""
    stems = [os.path.join(folder, *module.split(".")) for folder in search_path]
    return [stem + end for stem in stems for end in (".py", f"{os.sep}__init__.py")]


def _import_elsewhere(
    module: str, search_path: list[str], sources: Snapshot
) -> list[HookKey]:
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
        if started <= os.stat(path).st_mtime_ns <= time.time_ns():
            sources.states[path] = _NEVER_CURRENT  # Edited while being imported.
    if missing := answer.get("missing"):
        for candidate in _candidates(missing, search_path):
            sources.observe(candidate)
    if answer["problem"]:
        raise _import_error(answer)
    return list(answer["keys"])


def _import_error(answer: dict[str, Any]) -> TdgenError:
    spans = [_line_start(*place) for place in reversed(answer["places"])]
    callers = (note("reached from here", span) for span in spans[1:4])
    return error(answer["problem"], spans[0] if spans else None, *callers)


def _line_start(path: str, line: int) -> Span:
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    rest = text.split("\n", line - 1)[-1].lstrip(" \t")
    return Span(Source(path, text), len(text) - len(rest))
