"""A program that imports one hook module and reports what it holds.

It reads `(module, sys.path)` from stdin and answers on stdout, both in `marshal`. A
process of its own sees every edit afresh, and keeps the hooks' imports out of the caller.
"""

import marshal
import os
import sys
import sysconfig
from importlib import import_module
from typing import Any


def _probe(name: str) -> dict[str, Any]:
    from tdgen.hooks import Hooks

    loaded_before = set(sys.modules)
    answer: dict[str, Any] = {"keys": [], "problem": None, "places": []}
    try:
        hooks = getattr(import_module(name), "hooks", None)
    except (Exception, SystemExit) as failure:
        answer["problem"] = f"cannot import hook module '{name}': {_describe(failure)}"
        answer["places"] = _places(failure)
        if isinstance(failure, ModuleNotFoundError):
            answer["missing"] = failure.name
    else:
        if isinstance(hooks, Hooks):
            answer["keys"] = list(hooks)
        else:
            answer["problem"] = (
                f"hook module '{name}' must define `hooks = tdgen.hooks.Hooks()`"
            )
    answer["files"] = _own_files(name, set(sys.modules) - loaded_before)
    return answer


def _describe(failure: BaseException) -> str:
    text = failure.msg if isinstance(failure, SyntaxError) else failure
    return f"{type(failure).__name__}: {text}"


def _places(failure: BaseException) -> list[tuple[str, int]]:
    """The lines of the user's code that led to the failure, innermost last."""
    from traceback import extract_tb

    places = [(f.filename, f.lineno or 1) for f in extract_tb(failure.__traceback__)]
    if isinstance(failure, SyntaxError) and failure.filename:
        places.append((failure.filename, failure.lineno or 1))
    return [place for place in places if _is_project_file(place[0])]


def _own_files(name: str, modules: set[str]) -> list[str]:
    """The files of the hooks' package and of their project, but not of libraries."""
    package = name.partition(".")[0]
    return sorted(
        path
        for module in modules
        if (top := module.partition(".")[0]) != "tdgen"
        and (path := getattr(sys.modules[module], "__file__", None))
        and (top == package or _is_project_file(path))
    )


def _is_project_file(path: str) -> bool:
    libraries = [sysconfig.get_path(p) for p in ("stdlib", "purelib", "platlib")]
    libraries.append(os.path.dirname(os.path.dirname(__file__)))
    inside = tuple(os.path.join(folder, "") for folder in libraries)
    return os.path.isfile(path) and not path.startswith(inside)


def _main() -> None:
    name, sys.path[:] = marshal.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as channel:
        os.dup2(2, 1)  # What the hooks print must not mix with the answer.
        marshal.dump(_probe(name), channel)


if __name__ == "__main__":
    _main()
