"""A program that imports one hook module and reports what it holds and what it read.

It reads `(module, sys.path)` from stdin and answers on stdout, both in `marshal`. A
process of its own sees every edit afresh, and keeps the hooks' imports out of the caller.
"""

import marshal
import os
import sys
import sysconfig
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

_LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in (
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
        os.path.dirname(os.path.dirname(os.path.dirname(__file__))),
    )
)


class _Accesses:
    """The files that an import opens or seeks, but for those of other libraries."""

    def __init__(self, package: str) -> None:
        self._package = package
        self.paths: dict[str, None] = {}

    def record(self) -> None:
        from_bytecode = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            # Bytecode is trusted by size and time, which an edit can leave as they were.
            if not self._is_followed(loader.path):
                return from_bytecode(loader, fullname)
            return loader.source_to_code(loader.get_data(loader.path), loader.path)

        SourceFileLoader.get_code = get_code  # type: ignore[assignment]
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._hear)

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> None:
        """Finds nothing: it notes where Python is about to look."""
        for folder in sys.path if path is None else path:
            stem = os.path.join(folder, name.rpartition(".")[2])
            found = [f"{stem}.py", os.path.join(stem, "__init__.py")]
            for candidate in filter(self._is_followed, found):
                self.paths[candidate] = None
            if any(map(os.path.isfile, found)):
                break

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            is_read = not arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if is_read and self._is_followed(path):
                self.paths[path] = None

    def _is_followed(self, path: str) -> bool:
        if path.startswith(("/proc/", "/sys/", "/dev/")) or path.endswith(".pyc"):
            return False
        inside = [path.removeprefix(f) for f in _LIBRARIES if path.startswith(f)]
        tops = (rest.split(os.sep)[0].removesuffix(".py") for rest in inside)
        return not inside or self._package in tops


def _probe(name: str) -> dict[str, Any]:
    from tdgen.hooks import Hooks

    accesses = _Accesses(name.partition(".")[0])
    accesses.record()
    answer: dict[str, Any] = {"keys": [], "problem": None, "places": []}
    try:
        try:
            hooks = getattr(import_module(name), "hooks", None)
        finally:
            answer["files"] = list(accesses.paths)
    except (Exception, SystemExit) as failure:
        answer["problem"] = f"cannot import hook module '{name}': {_describe(failure)}"
        answer["places"] = _places(failure)
    else:
        if isinstance(hooks, Hooks):
            answer["keys"] = described(hooks)
        else:
            answer["problem"] = (
                f"hook module '{name}' must define `hooks = tdgen.hooks.Hooks()`"
            )
    return answer


def described(hooks: Any) -> dict[Any, tuple[str, str] | None]:
    """Each key, and for a builder where generated code can import it from."""
    return {key: _source(hooks[key]) if key[0] == "builder" else None for key in hooks}


def _source(function: Any) -> tuple[str, str] | None:
    """The module and the name by which the function can be imported."""
    module, name = (getattr(function, a, "") for a in ("__module__", "__name__"))
    is_found = getattr(sys.modules.get(module), name, None) is function
    return (module, name) if is_found else None


def _describe(failure: BaseException) -> str:
    text = failure.msg if isinstance(failure, SyntaxError) else failure
    return f"{type(failure).__name__}: {text}"


def _places(failure: BaseException) -> list[tuple[str, int]]:
    """The lines of the user's code that led to the failure, innermost last."""
    from traceback import extract_tb

    places = [(f.filename, f.lineno or 1) for f in extract_tb(failure.__traceback__)]
    if isinstance(failure, SyntaxError) and failure.filename:
        places.append((failure.filename, failure.lineno or 1))
    return [
        p for p in places if os.path.isfile(p[0]) and not p[0].startswith(_LIBRARIES)
    ]


def _main() -> None:
    name, sys.path[:] = marshal.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as channel:
        os.dup2(2, 1)  # What the hooks print must not mix with the answer.
        marshal.dump(_probe(name), channel)


if __name__ == "__main__":
    _main()
