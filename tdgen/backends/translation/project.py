"""A project's C++ files, each read when a dialect first needs it."""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from hashlib import blake2b
from importlib.resources import files
from pathlib import PurePath

from tdgen.backends.translation.mlir_classes import Evaluate, MlirClasses
from tdgen.backends.translation.ods_classes import OdsClass
from tdgen.cpp.source.conditions import taken
from tdgen.cpp.source.declarations import Class, File, read_file
from tdgen.cpp.source.nodes import Path
from tdgen.ods.model import Enum

MAX_FILE_SIZE = 4 << 20

# A definition starts in the first column. That is enough to choose the files to read.
_DEFINED = re.compile(
    rb"(?m)^(?:(?:[A-Za-z_:]|/\*|\[\[)[^\n(;=]*?)??"
    rb"(?:\b(\w+)::\s*)?\b(operator[^\w\s(]+|\w+)\s*\("
)
_ATTACHED = re.compile(rb"(\w+)::\s*(?:External|Fallback)Model\b")
_RECEIVER = re.compile(
    rb"(\w+(?:Op|Type|Attr))\s*(?:::\s*(?:template\s+)?attachInterface|[,>])"
)
_OPENING = re.compile(rb"\n[ \t]*(?:namespace|using)\b[^;\n]*")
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


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


class Project:
    """Places are given relative to `root`. `read` gives the bytes of one of `paths`."""

    def __init__(
        self,
        root: str,
        paths: Iterable[str],
        classes: Iterable[OdsClass],
        read: Callable[[str], bytes],
        defines: Sequence[str] = (),
        evaluate: Evaluate = lambda path, folder: (),
    ) -> None:
        self._root, self._defines, self._evaluate = root, defines, evaluate
        self._paths = {self.relative(path): path for path in sorted(paths)}
        self._classes = classes
        self._read = cache(lambda path: b"\n".join(read(path).splitlines()))
        self.file = cache(self._file)
        self.class_file = cache(self._class_file)
        self._opened = cache(self._namespaces)
        self.answer = cache(self._answer)

    def relative(self, path: str) -> str:
        """A file outside the project is known by its last folders."""
        parts = PurePath(os.path.relpath(path, self._root)).parts
        return "/".join(parts[-3:] if ".." in parts else parts).replace("../", "")

    def prepare(self) -> None:
        """Do now what every dialect will need."""
        self.answer("defining:")
        self.answer("classes:")
        self.answer("mlir:")
        model()

    @cached_property
    def mlir(self) -> MlirClasses:
        return MlirClasses(
            self._classes if self._paths else (), self._read, self._evaluate
        )

    def view(self) -> "View":
        return View(self)

    def answers(self, asked: Mapping[str, str]) -> bool:
        """Whether a view's questions still have the same answers."""
        return all(
            self.answer(question)[1] == digest for question, digest in asked.items()
        )

    def _answer(self, question: str) -> tuple[Sequence[object], str]:
        kind, _, subject = question.partition(":")
        found: Sequence[object]
        if kind == "file":
            return (), (
                _digest(self._read(self._paths[subject]))
                if subject in self._paths
                else ""
            )
        if kind == "mlir":
            return (), _digest(b"".join(self.mlir.texts.values()))
        if kind == "absent":
            found = [subject] * (subject not in self._known_namespaces)
            return found, _digest(repr(found).encode())
        if kind == "classes":
            found = self._by_name.get(subject, ())
            return found, _digest(
                repr(
                    [
                        (*c[:4], self.relative(c.file), c.line)
                        for c in self._by_name.get(subject, ())
                    ]
                ).encode()
            )
        if kind == "method":
            found = [subject] * (f"::{subject}" in self._defined)
        elif kind == "attached":
            found = self._attached_to(subject)
        elif kind == "folder":
            found = [path for path in self._paths if _is_near(path, subject)]
        elif kind == "include":
            found = [
                p
                for p in self._by_file_name.get(PurePath(subject).name, ())
                if f"/{p}".endswith(f"/{subject}")
            ]
        else:
            found = self._defining(*subject.split("::")[::-1])
        return found, _digest(repr(found).encode())

    def _defining(self, name: str, owner: str = "", namespace: str = "") -> list[str]:
        found = self._defined.get(f"{owner}::{name}" if owner else name, [])
        if not namespace or len(self._by_name.get(owner, ())) < 2:
            return found
        # Dialects share class names, and need not read each other's files for that.
        qualified = f"{namespace}::{owner}::{name}".encode()
        return [
            path
            for path in found
            if namespace.encode() in self._opened(path)
            or qualified in self._read(self._paths[path])
        ]

    def _attached_to(self, interface: str) -> list[str]:
        """A file that has a model names the classes that get it, unless it is a header."""
        found: set[bytes] = set()
        for path in self._defined.get(f"{interface}::ExternalModel", ()):
            code = self._read(self._paths[path])
            if b"_LIST" in code or not File(path).is_private:
                return ["*"]
            found.update(_RECEIVER.findall(code))
            found.add(b"builtin")
        return sorted(name.decode() for name in found)

    def _namespaces(self, relative: str) -> set[bytes]:
        lines = _OPENING.findall(self._read(self._paths[relative]))
        return set(re.findall(rb"\w+", b" ".join(lines)))

    @cached_property
    def _by_name(self) -> dict[str, list[OdsClass]]:
        found: dict[str, list[OdsClass]] = {}
        unique = {
            item.path: item
            for item in sorted(self._classes, key=lambda c: (c.path, c.code))
        }
        for item in unique.values():
            for name in dict.fromkeys((item.path[-1], *item.names)):
                found.setdefault(name, []).append(item)
        return found

    @cached_property
    def _known_namespaces(self) -> set[str]:
        own = {word for item in self._classes for word in item.path}
        return own | self.mlir.namespaces()

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._paths:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    @cached_property
    def _defined(self) -> dict[str, list[str]]:
        """The files that seem to define `name`, `Class::name` or `Interface::ExternalModel`."""
        found: dict[str, list[str]] = {}
        for relative, path in self._paths.items():
            code = self._read(path)
            names = (
                {name + b"::ExternalModel" for name in _ATTACHED.findall(code)}
                if b"Model<" in code
                else set()
            )
            if File(path).is_private:
                for owner, name in _DEFINED.findall(code):
                    names.add(name)
                    if owner:
                        names.update((owner + b"::" + name, b"::" + name))
            for name in names:
                found.setdefault(name.decode(), []).append(relative)
        return found

    def _file(self, relative: str) -> File:
        code = self._read(self._paths[relative]).removeprefix(codecs.BOM_UTF8)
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
        unread: dict[str, list[str]] = {}
        for name, text in item.members:
            if "#" in text:
                text = taken(text.encode(errors="replace"), self._defines).decode()
            unread.setdefault(name, []).append(text)
        for entity in read_file(file, code, around=item.path[:-1]).entities:
            if isinstance(entity, Class) and entity.path == item.path:
                entity.unread = unread
        return file


def _bare(folder: str) -> list[str]:
    return [part for part in folder.split("/") if part not in ("", ".", "IR")]


def _is_near(path: str, folder: str) -> bool:
    """In the folder, or in its twin under `lib` if it lies under `include`."""
    here, there = _bare(path.rpartition("/")[0]), _bare(folder)
    if here == there or "include" not in there:
        return here == there
    at = there.index("include")
    is_twin = here[:at] == there[:at] and here[at : at + 1] in (["lib"], ["src"])
    return is_twin and here[at + 1 :] in (there[at + 1 :], there[at + 2 :])


class View:
    """What one dialect sees of a project. `asked` has a digest of each answer that it got."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.asked: dict[str, str] = {}
        self.relative = project.relative
        self.intrinsics: Callable[[], Mapping[str, str]] = dict
        self.enums: dict[Path, Enum] = {}

    def _ask(self, kind: str, subject: str) -> Sequence[object]:
        found, self.asked[f"{kind}:{subject}"] = self._project.answer(
            f"{kind}:{subject}"
        )
        return found

    def _files(self, paths: Iterable[object]) -> list[File]:
        listed = [*map(str, paths)]
        for path in listed:
            self._ask("file", path)
        return [*map(self._project.file, listed)]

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
            fitting = [*map(str, self._ask("include", include.replace("../", "")))]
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
        return [*map(str, self._ask("attached", interface))]

    def of_records(self, name: str) -> Sequence[File]:
        return self._class_files(self._ask("classes", name))

    def of_mlir(self, path: Path) -> Sequence[File]:
        self._ask("mlir", "")
        return self._class_files([self._project.mlir.at(path)])

    def is_absent(self, namespace: str) -> bool:
        return bool(self._ask("absent", namespace))

    def _class_files(self, items: Iterable[object]) -> list[File]:
        found = [item for item in items if isinstance(item, OdsClass)]
        self.enums.update((item.path, item.enum) for item in found if item.enum)
        return [*map(self._project.class_file, found)]
