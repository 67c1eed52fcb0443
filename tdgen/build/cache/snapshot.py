"""The state of the files that a result depends on."""

import os
from importlib.util import source_hash

DIGEST_SIZE = 8

States = dict[str, bytes | None]


def digest(data: bytes) -> bytes:
    """Python's own hash for telling that a source has changed; hashlib is slow to load."""
    return source_hash(data)


class Snapshot:
    """Paths and their content's digests. Times play no part: they can lie.

    A path that does not exist is recorded too, since a file put there may shadow
    another. A path that ends in a separator stands for the templates below that folder.
    """

    def __init__(self, states: States | None = None) -> None:
        self.states = {} if states is None else states

    def observe(self, path: str) -> None:
        """Call before reading `path`, so that an edit during the run is not missed."""
        if path not in self.states:
            self.states[path] = _state(path)

    def files(self) -> list[str]:
        """The observed files that exist."""
        found = (path for path, state in self.states.items() if state)
        return [path for path in found if not path.endswith(os.sep)]

    def is_current(self) -> bool:
        return all(_state(path) == state for path, state in self.states.items())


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


def _state(path: str) -> bytes | None:
    if path.endswith(os.sep):
        names = "\0".join(templates_below(path))
        return digest(os.fsencode(names)) if os.path.isdir(path) else None
    # Reading a pipe here would take its text from the real reader.
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return digest(file.read())
    except OSError:
        return None
