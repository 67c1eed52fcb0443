"""The classes of MLIR's own records, for C++ that names one that no `.td` file included."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path as FilePath

from tdgen.backends.translation.ods_classes import OdsClass
from tdgen.backends.translation.sources import Sources
from tdgen.cpp.source.nodes import Path

_HEADER = re.compile(r"(.*)/mlir/(?:IR|Interfaces)/\w+\.td")
_NOTHING_TO_NAME = re.compile(r"Pass|Transforms|Bytecode|Canonical|Extension")
_NAMESPACE = re.compile(rb'cppNamespace\s*=\s*"(?:::)?mlir((?:::\w+)*)"')
_RECORD = re.compile(rb'(?m)^def\s+(\w+)\s*:\s*\w+(?:\s*<\s*(?:\w+,\s*)?"([A-Z]\w*)")?')
_DERIVED = re.compile(r"^(?:stringify|symbolize)|(?:_Trait|Adaptor)$")


def _outline(text: bytes) -> tuple[set[Path], str]:
    """The namespaces that a file mentions, and the classes that it seems to define."""
    names = set()
    for record, given in _RECORD.findall(text):
        names |= {record.split(b"_", 1)[-1], record.replace(b"_", b"")}
        names |= {given + end for end in (b"", b"Attr", b"Type") if given}
    inner = _NAMESPACE.findall(text)
    namespaces = {(*f"mlir{each.decode()}".split("::"),) for each in inner}
    return namespaces, b" ".join(sorted(names)).decode()


def _headers(root: str) -> list[str]:
    return [
        path
        for folder in ("IR", "Interfaces", "Dialect")
        for path in sorted(map(str, FilePath(root, "mlir", folder).rglob("*.td")))
        if not _NOTHING_TO_NAME.search(path, len(root))
    ]


class MlirClasses:
    """They come from the headers that `known` came from. A file is evaluated on demand."""

    def __init__(self, known: Iterable[OdsClass], sources: Sources) -> None:
        files = {item.file.replace(os.sep, "/") for item in known}
        root = min((m[1] for m in map(_HEADER.fullmatch, files) if m), default="")
        self.paths = _headers(root) if root else []
        self._classes_in = cache(lambda path: sources.classes_in(path, root))
        # A class may be in any namespace of its folder.
        in_folders: dict[str, set[Path]] = {}
        self._files: dict[str, list[tuple[str, set[Path]]]] = {}
        for path, (namespaces, names) in sources.scanned(self.paths, _outline).items():
            around = in_folders.setdefault(os.path.dirname(path), set())
            around |= namespaces
            for name in names.split():
                self._files.setdefault(name, []).append((path, around))
        self.namespaces = {w for each in in_folders.values() for p in each for w in p}

    def at(self, path: Path) -> OdsClass | None:
        around, name = path[:-1], path[-1]
        for file, namespaces in self._files.get(_DERIVED.sub("", name), ()):
            for item in self._classes_in(file) if around in namespaces else ():
                if item.path[:-1] == around and name in (item.path[-1], *item.names):
                    return item
        return None
