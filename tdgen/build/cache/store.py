"""Bytes kept between runs. Whatever goes wrong here only costs time."""

import marshal
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec

from tdgen import __version__
from tdgen.build.cache.snapshot import DIGEST_SIZE, digest

_SUFFIX = ".tdgen"
# With 256 folders, the cache holds at most 16,384 entries.
_ENTRIES_PER_FOLDER = 64
_OWN_PACKAGES = ("tdgen", "tdgen.templates", "tdgen.dialects")
_GENERATOR = (
    *("backends", "build", "changes", "cpp", "ods", "tablegen"),
    *("diagnostics.py", "folders.py", "hooks.py", "hosted_types.py"),
)
_LIBRARIES = (
    *("_black_version", "black", "jinja2", "markdown_it", "pyparsing", "xdsl"),
    *("tree_sitter", "tree_sitter_cpp"),
)


def default_folder() -> str:
    if chosen := os.environ.get("TDGEN_CACHE_DIR"):
        return chosen
    usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}
    base = os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform, "~/.cache")
    return os.path.join(os.path.expanduser(base), "tdgen")


class Cache:
    """Entries are private to one state of tdgen and its libraries, and checksummed."""

    def __init__(self, folder: str) -> None:
        self._folder = os.path.abspath(folder)
        self._toolchain = _toolchain()
        # While another process fills the cache, `on_put` there tells of each entry, and
        # `may_come` here waits for the next, unless the one that is wanted cannot come.
        self.on_put: Callable[[], object] = lambda: None
        self.may_come: Callable[[str], bool] = lambda key: False

    def get(self, key: str) -> bytes | None:
        while (data := self._read(key)) is None and self.may_come(key):
            pass
        return data

    def _read(self, key: str) -> bytes | None:
        try:
            with open(self._path(key), "rb") as file:
                checksum, data = file.read(DIGEST_SIZE), file.read()
        except OSError:
            return None
        return data if digest(_encode(key) + data) == checksum else None

    def put(self, key: str, data: bytes) -> None:
        path = self._path(key)
        scratch = f"{path}.{os.urandom(6).hex()}{_SUFFIX}"
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(scratch, "wb") as file:
                file.write(digest(_encode(key) + data) + data)
            os.replace(scratch, path)
            self.on_put()
            _drop_oldest(os.path.dirname(path))

    def _path(self, key: str) -> str:
        name = digest(self._toolchain + _encode(key)).hex()
        return os.path.join(self._folder, name[:2], name[2:] + _SUFFIX)


def _encode(key: str) -> bytes:
    return key.encode(errors="surrogatepass")


def _drop_oldest(folder: str) -> None:
    names = [name for name in os.listdir(folder) if name.endswith(_SUFFIX)]
    if len(names) > _ENTRIES_PER_FOLDER:
        paths = sorted((os.path.join(folder, n) for n in names), key=os.path.getmtime)
        for path in paths[:-_ENTRIES_PER_FOLDER]:
            os.unlink(path)


def _toolchain() -> bytes:
    """Identifies the installed generator without importing it, editable installs included."""
    origins = {
        name: spec.origin
        for name in (*_OWN_PACKAGES, *_LIBRARIES)
        if (spec := find_spec(name)) and spec.origin
    }
    own, templates, dialects = (os.path.dirname(origins[p]) for p in _OWN_PACKAGES)
    parts = [os.path.join(own, name) for name in _GENERATOR]
    places = (*origins.values(), *parts, templates, os.path.join(dialects, "_hooks"))
    facts = sorted(fact for place in places for fact in _sizes_and_times(place))
    return digest(marshal.dumps((__version__, sys.version, facts), 2))


def _sizes_and_times(path: str) -> Iterator[tuple[str, int, int]]:
    """Of a file, or of those in a folder but for bytecode and hidden ones."""
    with suppress(FileNotFoundError):
        status = os.stat(path)
        if not stat.S_ISDIR(status.st_mode):
            yield path, status.st_size, status.st_mtime_ns
            return
        for name in os.listdir(path):
            if name != "__pycache__" and name[0] != ".":
                yield from _sizes_and_times(f"{path}/{name}")
