"""What the text of a project's `.td` files tells before any is evaluated."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

_CODE_OR_COMMENT = re.compile(
    r'(?s)("(?:[^"\\\n]++|\\.)*")|\[\{.*?\}\]|//[^\n]*|/\*.*?\*/'
)
_INCLUDE = re.compile(r'include(?<!\winclude)\s+"([^"\n]+)"')
_PARENT = re.compile(r"def(?<!\wdef)m?\b[^:;{]*+:\s*(\w+)")
_DIALECT = re.compile(
    r'def(?<!\wdef)\s+\w+\s*:\s*\w*Dialect\b[^;{]*+\{[^}]*?\bname\s*=\s*"(.+?)"'
)
_MEMBER = re.compile(r"Op|Type|Attr|Dialect")
_REWRITE = re.compile(r"\w*(Pat|Pattern|Pass)")
# A test of a TableGen tool, which is often wrong on purpose.
_TEST = re.compile(r"(?m)^\s*// *RUN:")


class File(NamedTuple):
    # The project's files that it includes, each with the include folder that this needs.
    includes: dict[str, str | None]
    uses_mlir: bool
    dialects: tuple[str, ...]
    # Whether it seems to define ops, types, attributes or a dialect.
    has_members: bool
    has_rewrites: bool
    has_records: bool


class Outline:
    def __init__(
        self, paths: Sequence[str], others: Sequence[str], read: Callable[[str], bytes]
    ) -> None:
        """`others` are the files that may be included, though they are no `.td` files."""
        self._by_name: dict[str, list[str]] = {}
        for path in (*paths, *others):
            self._by_name.setdefault(os.path.basename(path), []).append(path)
        self.closure = cache(self._closure)
        self.texts = {
            path: read(path).decode("utf-8-sig", "replace").replace("\r", "\n")
            for path in paths
        }
        self.files = {
            path: self._file(path, text)
            for path, text in self.texts.items()
            if not ("RUN:" in text and _TEST.search(text))
        }

    def roots(self) -> list[str]:
        """The files that are no part of another in their folder."""
        parts = {
            part
            for path, file in self.files.items()
            if not file.has_rewrites and (file.has_members or not file.has_records)
            for part in self.beside(path)
            if path not in self.closure(part)
        }
        return [
            path
            for path, file in self.files.items()
            if path not in parts
            and (file.has_records or self.beside(path))
            and any(self.files[reached].uses_mlir for reached in self.closure(path))
        ]

    def beside(self, path: str) -> list[str]:
        """The other files of its folder that `path` includes."""
        folder = os.path.dirname(path)
        return [p for p in self.closure(path)[1:] if os.path.dirname(p) == folder]

    def _closure(self, path: str) -> list[str]:
        """`path`, then all of the project that it includes."""
        found, known = [path], {path}
        for reached in found:
            inner = self.files[reached].includes
            new = [p for p in inner if p in self.files and p not in known]
            found += new
            known.update(new)
        return found

    def include_dirs(self, path: str) -> tuple[str, ...]:
        needed = (
            f for p in self.closure(path) for f in self.files[p].includes.values()
        )
        return tuple(dict.fromkeys(filter(None, needed)))

    def _file(self, path: str, text: str) -> File:
        code = " ".join(filter(None, _CODE_OR_COMMENT.split(text)))
        names, parents = _INCLUDE.findall(code), set(_PARENT.findall(code))
        dialects = tuple(_DIALECT.findall(code))
        has_rewrites = any(map(_REWRITE.fullmatch, parents))
        # Rules come with constraints on types and attributes.
        is_member = re.compile(r"Op$|Dialect$") if has_rewrites else _MEMBER
        return File(
            dict(found for name in names for found in self._resolve(name, path)),
            bool(dialects) or any(self._may_be_mlir(name, path) for name in names),
            dialects,
            any(map(is_member.search, parents)),
            has_rewrites,
            bool(parents),
        )

    def _may_be_mlir(self, name: str, path: str) -> bool:
        is_outside = not (name.startswith("llvm/") or any(self._resolve(name, path)))
        return is_outside or name.startswith("mlir/")

    def _resolve(self, name: str, path: str) -> Iterator[tuple[str, str | None]]:
        """Of several files that an include may mean, the nearest."""
        named = self._by_name.get(os.path.basename(name), [])
        beside = os.path.normpath(os.path.join(os.path.dirname(path), name))
        ending = os.sep + os.path.normpath(name)
        if beside in named:
            yield beside, None
        elif fits := [p for p in named if os.path.abspath(p).endswith(ending)]:
            parts = path.split(os.sep)
            nearest = max(
                fits, key=lambda p: len(os.path.commonprefix([p.split(os.sep), parts]))
            )
            # It may lie above the project's folder.
            up = [os.pardir] * ending.count(os.sep)
            yield nearest, os.path.normpath(os.path.join(nearest, *up))
