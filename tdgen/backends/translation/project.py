"""A project's C++ files, each read when a dialect first needs it."""

import codecs
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from importlib.resources import files

from tdgen.backends.translation.index import Index
from tdgen.backends.translation.mlir_classes import MlirClasses
from tdgen.backends.translation.ods_classes import OdsClass
from tdgen.backends.translation.sources import Sources
from tdgen.cpp.source.conditions import taken
from tdgen.cpp.source.declarations import Class, File, Member, read_file
from tdgen.cpp.source.nodes import Path
from tdgen.ods.model import Enum

MAX_FILE_SIZE = 4 << 20

# What is asked, and of what.
Question = tuple[str, str]

_MEANING = re.compile(r"(?m)^(.*?\S)\s+=>[ ]?(.*)$")


@cache
def model() -> tuple[File, ...]:
    """Our own headers, which say what each name of MLIR's API means in Python."""
    found = []
    for header in sorted(files("tdgen.cpp").joinpath("model").iterdir(), key=str):
        if header.name.endswith(".h"):
            meanings: list[str] = []

            def numbered(match: re.Match[str], meanings: list[str] = meanings) -> str:
                meanings.append(match[2])
                head = (
                    match[1]
                    if "(" in match[1]
                    else re.sub(r"(\w+)$", r"field_\1()", match[1])
                )
                return f"{head} {{{len(meanings) - 1};}}"

            code = _MEANING.sub(numbered, header.read_text("utf-8"))
            found.append(
                read_file(
                    File(header.name, "model"), code.encode(), meanings, ("mlir",)
                )
            )
    return tuple(found)


class Project:
    """Places are given relative to `root`."""

    def __init__(
        self,
        root: str,
        paths: Iterable[str],
        classes: Sequence[OdsClass],
        sources: Sources,
        defines: Sequence[str] = (),
    ) -> None:
        self._root, self._sources, self._defines = root, sources, defines
        self.relative = cache(self._relative)
        self._paths = {self._relative(path): path for path in sorted(paths)}
        self._index = Index(self._paths, sources)
        self.mlir = MlirClasses(classes if self._paths else (), sources)
        self._by_name: dict[str, list[OdsClass]] = {}
        in_order = sorted(classes, key=lambda item: (item.path, item.code))
        for item in {item.path: item for item in in_order}.values():
            for name in dict.fromkeys((item.path[-1], *item.names)):
                self._by_name.setdefault(name, []).append(item)
        self._namespaces = {word for item in classes for word in item.path}
        self._namespaces |= self.mlir.namespaces
        self.file = cache(self._file)
        self.class_file = cache(self._class_file)
        self.answer = cache(self._answer)

    def _relative(self, path: str) -> str:
        """A file outside the project is known by its last folders."""
        parts = os.path.relpath(path, self._root).split(os.sep)
        return "/".join(parts[-3:] if ".." in parts else parts).replace("../", "")

    def view(self) -> "View":
        return View(self)

    def classes_named(self, name: str) -> Sequence[OdsClass]:
        return self._by_name.get(name, ())

    def answers(self, asked: Mapping[Question, Sequence[str]]) -> bool:
        """Whether a view's questions still have the same answers."""
        return all(self.answer(*question) == was for question, was in asked.items())

    def _answer(self, kind: str, subject: str) -> Sequence[str]:
        """Of a file, a class or MLIR's headers, only what changes when they do."""
        match kind:
            case "file":
                path = self._paths.get(subject)
                return [repr(path and self._sources.state(path))]
            case "classes":
                return [
                    _digest(repr((*item[:4], self.relative(item.file), item.line)))
                    for item in self.classes_named(subject)
                ]
            case "mlir":
                return [_digest(repr([*map(self._sources.state, self.mlir.paths)]))]
            case "namespace":
                return [subject] * (subject in self._namespaces)
            case "method":
                return [subject] * bool(self._index.defining(f"::{subject}"))
            case "attached":
                return self._index.attached_to(subject)
            case "folder":
                return self._index.near(subject)
            case "include":
                return self._index.ending_in(subject)
        namespace, owner, name = ["", "", *subject.split("::")][-3:]
        # Dialects share class names, and need not read each other's files for that.
        is_shared = len(self.classes_named(owner)) > 1
        whole = f"{owner}::{name}" if owner else name
        return self._index.defining(whole, namespace * is_shared)

    def _file(self, relative: str) -> File:
        data = self._sources.read(self._paths[relative])
        code = b"\n".join(data.removeprefix(codecs.BOM_UTF8).splitlines())
        file = File(relative)
        # What such a file defines is then a gap.
        if len(code) > MAX_FILE_SIZE:
            return file
        try:
            return read_file(file, taken(code, self._defines))
        except RecursionError:
            return File(relative)

    def _class_file(self, item: OdsClass) -> File:
        file = File(self.relative(item.file), "ods", item.line)
        code = taken(item.code.encode(errors="replace"), self._defines)
        unread: dict[str, list[Member]] = {}
        for member in item.members:
            if "#" in member.code:
                text = taken(member.code.encode(errors="replace"), self._defines)
                member = member._replace(code=text.decode())
            unread.setdefault(member.name, []).append(member)
        for entity in read_file(file, code, around=item.path[:-1]).entities:
            if isinstance(entity, Class) and entity.path == item.path:
                entity.unread = unread
        return file


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


class View:
    """What one dialect sees of a project. `asked` has each answer that it got."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.asked: dict[Question, Sequence[str]] = {}
        self.relative = project.relative
        self.intrinsics: Callable[[], Mapping[str, str]] = dict
        self.enums: dict[Path, Enum] = {}

    def _ask(self, kind: str, subject: str) -> Sequence[str]:
        if (found := self.asked.get(question := (kind, subject))) is None:
            found = self.asked[question] = self._project.answer(kind, subject)
        return found

    def _files(self, paths: Collection[str]) -> list[File]:
        for path in paths:
            self._ask("file", path)
        return [*map(self._project.file, paths)]

    def near(self, records: Iterable[str]) -> list[File]:
        """The C++ beside these `.td` files."""
        folders = dict.fromkeys(
            self.relative(path).rpartition("/")[0] for path in records
        )
        return self._files(
            dict.fromkeys(
                path for folder in folders for path in self._ask("folder", folder)
            )
        )

    def included(self, file: File) -> Sequence[File]:
        found = []
        for include in file.includes if file.origin == "project" else ():
            fitting = self._ask("include", include.replace("../", ""))
            found += sorted(
                fitting, key=lambda path: -len(os.path.commonprefix([path, file.path]))
            )[:1]
        return self._files(found)

    def defining(self, name: str) -> Sequence[File]:
        return self._files(self._ask("defining", name))

    def is_method(self, name: str) -> bool:
        return bool(self._ask("method", name))

    def attached_to(self, interface: str) -> Sequence[str]:
        """The classes to which C++ may give the interface. `*` stands for any."""
        return self._ask("attached", interface)

    def of_records(self, name: str) -> Sequence[File]:
        if not self._ask("classes", name):
            return ()
        return self._class_files(self._project.classes_named(name))

    def of_mlir(self, path: Path) -> Sequence[File]:
        self._ask("mlir", "")
        found = self._project.mlir.at(path)
        return self._class_files([found]) if found else ()

    def is_absent(self, namespace: str) -> bool:
        return not self._ask("namespace", namespace)

    def _class_files(self, found: Sequence[OdsClass]) -> list[File]:
        self.enums.update((item.path, item.enum) for item in found if item.enum)
        return [*map(self._project.class_file, found)]
