"""The classes of MLIR's own records, for C++ that names one that no `.td` file included."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path as FilePath

from tdgen.backends.translation.ods_classes import OdsClass
from tdgen.cpp.source.nodes import Path

_HEADER = re.compile(r"(.*)/mlir/(?:IR|Interfaces)/\w+\.td")
_NOTHING_TO_NAME = re.compile(r"Pass|Transforms|Bytecode|Canonical|Extension")
_NAMESPACE = re.compile(rb'cppNamespace\s*=\s*"(?:::)?mlir((?:::\w+)*)"')
_RECORD = re.compile(rb'(?m)^def\s+(\w+)\s*:\s*\w+(?:\s*<\s*(?:\w+,\s*)?"([A-Z]\w*)")?')
_DERIVED = re.compile(r"^(?:stringify|symbolize)|(?:_Trait|Adaptor)$")

# The classes of a file, given the include folder. None if it is only a part of another.
Evaluate = Callable[[str, str], Sequence[OdsClass]]


class MlirClasses:
    """They come from the headers that `known` came from. A file is evaluated on demand."""

    def __init__(
        self,
        known: Iterable[OdsClass],
        read: Callable[[str], bytes],
        evaluate: Evaluate,
    ) -> None:
        found = (_HEADER.fullmatch(item.file.replace(os.sep, "/")) for item in known)
        root = min((match[1] for match in found if match), default="")
        self.texts = {
            str(path): read(str(path))
            for folder in ("IR", "Interfaces", "Dialect") * bool(root)
            for path in sorted(FilePath(root, "mlir", folder).rglob("*.td"))
            if not _NOTHING_TO_NAME.search(str(path.relative_to(root)))
        }
        self._classes_in = cache(lambda path: evaluate(path, root))

    @cached_property
    def _files(self) -> dict[Path, list[str]]:
        """The files that seem to define a class, in any namespace of their folder."""
        namespaces: dict[str, set[bytes]] = {}
        for path, text in self.texts.items():
            known = namespaces.setdefault(os.path.dirname(path), set())
            known.update(_NAMESPACE.findall(text))
        found: dict[Path, list[str]] = {}
        for path, text in self.texts.items():
            names = set()
            for record, given in _RECORD.findall(text):
                names |= {record.split(b"_", 1)[-1], record.replace(b"_", b"")}
                names |= {given + end for end in (b"", b"Attr", b"Type") if given}
            for inner in namespaces[os.path.dirname(path)]:
                for name in names:
                    whole = b"mlir%b::%b" % (inner, name)
                    found.setdefault((*whole.decode().split("::"),), []).append(path)
        return found

    def namespaces(self) -> set[str]:
        return {word for path in self._files for word in path[:-1]}

    def at(self, path: Path) -> OdsClass | None:
        *around, name = path
        for file in self._files.get((*around, _DERIVED.sub("", name)), ()):
            for item in self._classes_in(file):
                if [*item.path[:-1]] == around and name in (item.path[-1], *item.names):
                    return item
        return None
