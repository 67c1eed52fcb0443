"""Which of a project's files may be worth parsing, by their names and a quick look."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from tdgen.backends.translation.sources import Sources
from tdgen.cpp.source.declarations import File

# A definition starts in the first column. That is enough to choose the files to read.
_DEFINED = re.compile(
    rb"\n(?=[\w:/\[])(?:(?:[A-Za-z_:]|/\*|\[\[)[^\n(;=]*?)??"
    rb"(?:\b(?:(\w+)::)?(\w+)::\s*)?\b(operator[^\w\s(]+|\w+)\s*\("
)
_OPERATOR = re.compile(rb"(operator[^\w\s(]+)\s*\(([^(){;]*)")
_OPENING = re.compile(rb"\n[ \t]*(?:namespace|using)\b[^;\n]*")
_ATTACHED = re.compile(rb"\b(\w++)::\s*(?:External|Fallback)Model\b")
_RECEIVER = re.compile(
    rb"\b(\w+(?:Op|Type|Attr))\s*(?:::\s*(?:template\s+)?attachInterface|[,>])"
)
_ANY_CLASS = "*"


class _Models(NamedTuple):
    """The interfaces that a file has models of, and the classes that may get them."""

    interfaces: Sequence[str] = ()
    receivers: Sequence[str] = ()


class _Definitions(NamedTuple):
    # Each as `name`. A method is also `Class::name` and `::name`, and an operator
    # `name(Operand)`.
    names: str
    # Those that it opens, uses, or puts before the class of a method.
    namespaces: frozenset[str]
    models: _Models


def _words(found: Sequence[bytes]) -> list[str]:
    return sorted(word.decode(errors="replace") for word in set(found))


def _models(code: bytes) -> _Models:
    if b"Model<" not in code or not (interfaces := _ATTACHED.findall(code)):
        return _Models()
    receivers = ["builtin", *_words(_RECEIVER.findall(code))]
    return _Models(_words(interfaces), [_ANY_CLASS] if b"_LIST" in code else receivers)


def _definitions(code: bytes) -> _Definitions:
    code = b"\n" + code.replace(b"\r", b"\n")
    names: list[bytes] = []
    namespaces = re.findall(rb"\w+", b" ".join(_OPENING.findall(code)))
    for namespace, owner, name in _DEFINED.findall(code):
        names += (name, b"%b::%b" % (owner, name), b"::" + name) if owner else (name,)
        namespaces.append(namespace)
    for name, parameters in _OPERATOR.findall(code):
        names += (b"%b(%b)" % (name, word) for word in re.findall(rb"\w+", parameters))
    return _Definitions(
        " ".join(_words(names)), frozenset(_words(namespaces)), _models(code)
    )


class Index:
    """`paths` has the real path of each relative one. Answers have the relative ones."""

    def __init__(self, paths: Mapping[str, str], sources: Sources) -> None:
        self._relative = {path: relative for relative, path in paths.items()}
        own = [path for path in paths.values() if File(path).is_private]
        self._definitions = sources.scanned(own, _definitions)
        headers = [path for path in paths.values() if path not in self._definitions]
        self._of_headers = sources.scanned(headers, _models)
        self._defining: dict[str, list[str]] = {}
        for path, found in self._definitions.items():
            for name in found.names.split():
                self._defining.setdefault(name, []).append(path)

    def defining(self, name: str, namespace: str = "") -> list[str]:
        """The files that seem to define `name`, `Class::name`, or any method as `::name`."""
        return [
            self._relative[path]
            for path in self._defining.get(name, ())
            if not namespace or namespace in self._definitions[path].namespaces
        ]

    def attached_to(self, interface: str) -> list[str]:
        """A file that has a model names the classes that get it, unless it is a header."""
        if any(interface in models.interfaces for models in self._of_headers.values()):
            return [_ANY_CLASS]
        every = (definitions.models for definitions in self._definitions.values())
        found = {r for m in every if interface in m.interfaces for r in m.receivers}
        return [_ANY_CLASS] if _ANY_CLASS in found else sorted(found)

    def ending_in(self, include: str) -> list[str]:
        named = self._by_file_name.get(PurePath(include).name, ())
        return [path for path in named if f"/{path}".endswith(f"/{include}")]

    def near(self, folder: str) -> list[str]:
        """Those in the folder, or in its twin under `lib` if it lies under `include`."""
        folders = [there := _bare(folder)]
        if "include" in there:
            at = there.index("include")
            tails = there[at + 1 :], there[at + 2 :]
            folders += (
                (*there[:at], n, *tail) for n in ("lib", "src") for tail in tails
            )
        found = {path for each in folders for path in self._by_folder.get(each, ())}
        return sorted(found)

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._relative.values():
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    @cached_property
    def _by_folder(self) -> dict[tuple[str, ...], list[str]]:
        found: dict[tuple[str, ...], list[str]] = {}
        for path in self._relative.values():
            found.setdefault(_bare(path.rpartition("/")[0]), []).append(path)
        return found


def _bare(folder: str) -> tuple[str, ...]:
    return tuple([part for part in folder.split("/") if part not in ("", ".", "IR")])
