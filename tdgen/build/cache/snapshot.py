"""The state of the files that a result depends on."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import source_hash
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdgen.build.project.tree import Tree

DIGEST_SIZE = 8
# Observed like a path, it stands for the choice among the MLIRs of this machine.
INSTALLED_MLIR = "<installed MLIR>"
_SOURCES = os.sep + "**"

States = dict[str, bytes | None]


def digest(data: bytes) -> bytes:
    """Python's own hash for telling that a source has changed; hashlib is slow to load."""
    return source_hash(data)


class Snapshot:
    """Paths and their content's digests. Times play no part: they can lie.

    A path that does not exist is recorded too, since a file put there may shadow
    another. A path that ends in a separator stands for the templates below that folder,
    and one that ends in `/**` for its sources.
    """

    def __init__(self, states: States | None = None) -> None:
        self.states = {} if states is None else states
        self._known: States = {}

    def part(self) -> "Snapshot":
        """For a part of this run, which need not read again what another has read."""
        part = Snapshot()
        part._known = self._known
        return part

    def observe(self, path: str) -> None:
        """Call before reading `path`, so that an edit during the run is not missed."""
        if path not in self.states:
            self.states[path] = self._state(path)

    def tree(self, folders: Iterable[str]) -> "Tree":
        from tdgen.build.project.tree import Tree, walk

        whole = Tree([], [], [], [])
        for folder in folders:
            tree = walk(folder)
            self.states.setdefault(folder + _SOURCES, _summary(tree))
            whole = Tree._make(a + b for a, b in zip(whole, tree, strict=True))  # type: ignore[operator]
        return whole

    def files(self) -> list[str]:
        """The observed files that exist."""
        found = (path for path, state in self.states.items() if state)
        return [p for p in found if not p.endswith((os.sep, _SOURCES, INSTALLED_MLIR))]

    def is_current(self) -> bool:
        return all(_state(path) == state for path, state in self.states.items())

    def confirms(self, states: States) -> bool:
        """Whether `states` hold in this run."""
        return all(self._state(path) == state for path, state in states.items())

    def _state(self, path: str) -> bytes | None:
        if path not in self._known:
            self._known[path] = _state(path)
        return self._known[path]


def templates_below(folder: str) -> list[str]:
    """The names of the templates in a folder, through links. Hidden folders have none."""
    names = []
    for parent, folders, files in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent) + os.sep
        folders[:] = [
            name
            for name in folders
            if name[0] != "."
            and not real.startswith(os.path.realpath(f"{parent}/{name}") + os.sep)
        ]
        paths = (
            os.path.join(parent, name) for name in files if name.endswith(".jinja")
        )
        names += [os.path.relpath(p, folder) for p in paths if os.path.isfile(p)]
    return sorted(name.replace(os.sep, "/") for name in names)


def _summary(value: object) -> bytes:
    return digest(ascii(value).encode())


def _state(path: str) -> bytes | None:
    if path == INSTALLED_MLIR:
        from tdgen.build.project.headers import installed

        return _summary(installed())
    if path.endswith(_SOURCES):
        from tdgen.build.project.tree import walk

        folder = path.removesuffix(_SOURCES)
        return _summary(walk(folder)) if os.path.isdir(folder) else None
    if path.endswith(os.sep):
        return _summary(templates_below(path)) if os.path.isdir(path) else None
    # A project has thousands of files, and `open` would double the system calls.
    with suppress(OSError, ValueError):
        status = os.stat(path)
        # Reading a pipe here would take its text from the real reader.
        if stat.S_ISREG(status.st_mode):
            file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                return digest(os.read(file, status.st_size + 1))
            finally:
                os.close(file)
    return None
