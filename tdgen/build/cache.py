"""Bytes kept between runs. Whatever goes wrong here only costs time."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec

from tdgen import __version__
from tdgen.build.snapshot import DIGEST_SIZE, digest, files_below

_SUFFIX = ".tdgen"
# With 256 folders, the cache holds at most 2,048 entries.
_ENTRIES_PER_FOLDER = 8
_OWN_PACKAGES = ("tdgen", "tdgen.templates", "tdgen.dialects")
_GENERATOR = (
    *("backends", "build", "cpp", "ods", "tablegen"),
    *("diagnostics.py", "hooks.py", "hosted_types.py"),
)
_LIBRARIES = ("_black_version", "black", "jinja2", "pyparsing", "xdsl")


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

    def get(self, key: str) -> bytes | None:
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
            _drop_oldest(os.path.dirname(path))

    def _path(self, key: str) -> str:
        name = digest(self._toolchain + _encode(key)).hex()
        return os.path.join(self._folder, name[:2], name[2:] + _SUFFIX)


def _encode(key: str) -> bytes:
    return key.encode(errors="surrogatepass")


def _drop_oldest(folder: str) -> None:
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if entry.name.endswith(_SUFFIX)]
    entries.sort(key=lambda entry: entry.stat().st_mtime_ns)
    for entry in entries[:-_ENTRIES_PER_FOLDER]:
        os.unlink(entry)


def _toolchain() -> bytes:
    """Identifies the installed generator without importing it, editable installs included."""
    origins = {
        name: spec.origin
        for name in (*_OWN_PACKAGES, *_LIBRARIES)
        if (spec := find_spec(name)) and spec.origin
    }
    paths = list(origins.values())
    own, templates, dialects = (os.path.dirname(origins[p]) for p in _OWN_PACKAGES)
    paths += (os.path.join(own, name) for name in _GENERATOR if "." in name)
    folders = (os.path.join(own, name) for name in _GENERATOR)
    for folder in (*folders, templates, os.path.join(dialects, "_hooks")):
        paths += files_below(folder)
    facts: list[object] = [__version__, sys.version]
    for path in paths:
        with suppress(FileNotFoundError):
            status = os.stat(path)
            facts.append((path, status.st_size, status.st_mtime_ns))
    return digest(ascii(facts).encode())
