"""Finding what a name at namespace scope declares, among the files read so far."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Protocol

from tdgen.backends.translation.lowering.values import Found, Scope
from tdgen.cpp.source.declarations import (
    LIBRARY,
    Alias,
    Class,
    Entity,
    File,
    canonical,
    read_file,
)
from tdgen.cpp.source.macros import Macro
from tdgen.cpp.source.nodes import NOTHING, Path

# LLVM's namespace and MLIR's are one to us, but for these.
_OF_LLVM_IR = {("llvm", name) for name in ("Type", "Value", "VectorType")}
_FAMILY = re.compile(r"(?<=\w)(Op|Type|Attr)$")


class Library(Protocol):
    """The files that there are to read."""

    def included(self, file: File) -> Sequence[File]: ...

    def defining(self, name: str) -> Sequence[File]:
        """Those that may define a function, named as `parseHeat` or `FireOp::verify`."""

    def is_method(self, name: str) -> bool:
        """Whether any file seems to define a method of this name."""

    def of_records(self, name: str) -> Sequence[File]:
        """What mlir-tblgen would write for the records that have this C++ name."""

    def of_mlir(self, path: Path) -> Sequence[File]:
        """The same for a record of MLIR's own that no `.td` file included."""

    def is_absent(self, namespace: str) -> bool:
        """Whether no record of the project's or of MLIR's lies in one of this name."""


class Lookup:
    """Each dialect has its own, so that none depends on what others have read."""

    def __init__(
        self, library: Library, model: Iterable[File], near: Sequence[File]
    ) -> None:
        self._library = library
        self._files: set[File] = set()
        self._entities: dict[Path, list[Entity]] = {}
        # Definitions that stand outside their class or namespace, by name.
        self._outside: dict[str, list[Entity]] = {}
        self._directives: dict[Path, list[Path]] = {}
        self._namespaces: set[Path] = {()}
        self._asked: set[Path | str] = set()
        self._declaring: set[tuple[File, str]] = set()
        self._of_library: set[Path] = set()
        self._widened: set[str] = set()
        # Stands for each record's class whose own text adds nothing to a search.
        self._any_record = File("", "ods")
        self._searches: dict[tuple[File, Path], list[Path]] = {}
        self._used: dict[File, list[tuple[Path, Path]]] = {}
        # By the last part of a name, whose answers a new entity of that name may change.
        self._answers: dict[str, dict[Hashable, list[Found]]] = {}
        self._near = near
        self._others: dict[Path, list[Found]] = {}
        # Those of headers. A file's own are expanded when it is read.
        self.macros: dict[bytes, Macro] = {}
        self.load((*model, *near))

    def load(self, files: Iterable[File]) -> None:
        pending = list(files)[::-1]
        while pending:
            file = pending.pop()
            if file in self._files:
                continue
            self._files.add(file)
            pending += self._library.included(file)
            self.macros.update(() if file.is_private else file.macros)
            for entity in file.entities:
                self._add(entity)
            for around, target in () if file.is_private else file.directives:
                self._directives.setdefault(around, []).append(target)

    def _add(self, entity: Entity) -> None:
        around = entity.around
        if around not in self._namespaces:
            self._namespaces.update(around[:n] for n in range(len(around) + 1))
        if entity.qualifier is not NOTHING:
            self._outside.setdefault(entity.name, []).append(entity)
            return
        self._declaring.add((entity.file, entity.name))
        self._answers.pop(entity.name, None)
        if isinstance(entity, Alias) and entity.is_namespace:
            self._answers.clear()
        known = self._entities.setdefault(entity.path, [])
        # The model has the last word on MLIR's own classes.
        if not (
            entity.file.origin == "ods" and known and known[0].file.origin == "model"
        ):
            known.append(entity)

    def use(self, file: File, directive: tuple[Path, Path]) -> None:
        """A `using namespace` inside a function is taken to hold for its file."""
        if directive in self._used.setdefault(file, []):
            return
        self._used[file].append(directive)
        self._answers.clear()
        self._searches = {k: v for k, v in self._searches.items() if k[0] is not file}

    def widen(self, name: str) -> bool:
        """Read the files that may define `name`. Returns whether any was new."""
        count = len(self._files)
        if name not in self._widened:
            self._widened.add(name)
            self.load(self._library.defining(name))
        return len(self._files) > count

    def may_be_outside(self, name: str) -> bool:
        """Whether a method of this name may be defined outside its class."""
        return name in self._outside or self._library.is_method(name)

    def is_library_namespace(self, path: Path) -> bool:
        """Whether it names one from the top. Most qualifiers do, and are no class."""
        if path not in self._of_library:
            whole = canonical(path)
            if whole[0] != LIBRARY or whole not in self._namespaces or self.at(whole):
                return False
            self._of_library.add(path)
        return True

    def outside(self, name: str) -> Sequence[Entity]:
        return self._outside.get(name, ())

    def at(self, path: Path) -> Sequence[Entity]:
        if path[-1] not in self._asked:
            self._asked.add(path[-1])
            self.load(self._library.of_records(path[-1]))
        if path[0] == LIBRARY and not (path in self._entities or path in self._asked):
            self._asked.add(path)
            self.load(self._library.of_mlir(path))
        return self._entities.get(path, ())

    def of_other_project(self, path: Path) -> list[Found]:
        """An op, type or attribute whose sources are elsewhere is known only by its name."""
        *around, name = path
        family = _FAMILY.search(name)
        if not (family and around and self._library.is_absent(around[-1])):
            return []
        if around[-1] in ("std", "llvm", "detail", "impl") or self._is_declared(
            around[-1]
        ):
            return []
        if path not in self._others:
            base = {"Op": "OpState", "Attr": "Attribute"}.get(family[0], "Type")
            code = f'struct {name} : ::mlir::{base} {{ static auto classof() {{ return ::mlir::ods::foreign("{name}"); }} }};'
            file = read_file(File(name, "model"), code.encode(), around=(*around,))
            self._others[path] = [Found(entity) for entity in file.entities]
        return self._others[path]

    def _is_declared(self, word: str) -> bool:
        return any(
            path[-1:] == (word,) for path in (*self._namespaces, *self._entities)
        )

    def searched(self, scope: Scope) -> list[Path]:
        """The namespaces whose names need no qualifier, the nearest first."""
        key = scope.file, scope.namespace
        if key not in self._searches:
            around = scope.namespace
            found = [around[:n] for n in range(len(around), -1, -1)]
            # What mlir-tblgen writes is included by one of the dialect's files.
            files = (scope.file, *(self._near if scope.file.origin == "ods" else ()))
            used = [directive for file in files for directive in file.directives]
            used += self._used.get(scope.file, ())
            used += [(n, t) for n in found for t in self._directives.get(n, ())]
            for where, target in used if scope.file.origin != "model" else ():
                bases = [
                    *(where[:n] for n in range(len(where), -1, -1)),
                    *found,
                    (LIBRARY,),
                ]
                known = (
                    p
                    for base in bases
                    for p in self._spellings(base, target)
                    if p in self._namespaces
                )
                found.append(next(known, canonical(target)))
                found += map(canonical, self._directives.get(found[-1], ()))
            self._searches[key] = list(dict.fromkeys([*found, (LIBRARY,)]))
        return self._searches[key]

    def _spellings(self, base: Path, path: Path) -> Iterator[Path]:
        """`path` inside the namespace `base`, with a namespace's alias replaced."""
        yield canonical(base + path)
        for alias in self._entities.get((*base, *path[:1]), ()):
            if isinstance(alias, Alias) and alias.is_namespace:
                target = alias.target.path + path[1:]
                for outer in (
                    *(base[:n] for n in range(len(base), -1, -1)),
                    (LIBRARY,),
                ):
                    yield canonical(outer + target)

    def namespaces(self, path: Path, scope: Scope) -> Iterator[Path]:
        """What `path` may mean as a namespace."""
        for base in self.searched(scope):
            yield from self._spellings(base, path) if path else (base,)

    def declared(
        self, path: Path, scope: Scope, also: Sequence[Path] = ()
    ) -> list[Found]:
        """All that the name may mean, the nearest first. `also` are more namespaces to try."""
        file, last = scope.file, path[-1]
        if file.origin == "ods" and not (
            file.directives or file in self._used or (file, last) in self._declaring
        ):
            file = self._any_record
        key = path, file, scope.namespace, *also
        if (known := self._answers.get(last, {}).get(key)) is None:
            known = []
            for found in self._declared(path, scope.seen_from(file), also):
                known += self._brought(found) if is_using(found.entity) else [found]
            self._answers.setdefault(last, {})[key] = known
        return known

    def _brought(self, using: Found) -> list[Found]:
        """A `using` declaration brings in all that has the name."""
        alias = using.entity
        assert isinstance(alias, Alias)
        there = self._declared(alias.target.path, Scope(alias.file, alias.around), ())
        return [
            using._replace(entity=f.entity) for f in there if not is_using(f.entity)
        ]

    def _declared(self, path: Path, scope: Scope, also: Iterable[Path]) -> list[Found]:
        found: dict[Entity, float] = {}
        hidden: dict[Entity, float] = {}
        path = (LIBRARY, "ir", path[1]) if path in _OF_LLVM_IR else path
        distance = 0.0
        for namespace in (*self.namespaces(path[:-1], scope), *also):
            if not (entities := self.at((*namespace, path[-1]))):
                continue
            for entity in sorted(entities, key=lambda e: e.file is not scope.file):
                if entity.file is scope.file or _is_in_sight(entity, scope.file):
                    found.setdefault(entity, distance)
                # A header may only announce a class that one of the other files defines.
                elif isinstance(entity, Class):
                    hidden.setdefault(entity, distance)
            distance += 0.01
        return [Found(entity, None, far) for entity, far in (found or hidden).items()]


def _is_in_sight(entity: Entity, viewer: File) -> bool:
    if viewer.origin == "model" and entity.file.origin == "project":
        return bool(entity.special)
    return not entity.file.is_private or viewer.origin == "ods"


def is_using(entity: Entity) -> bool:
    """`using Base::name`, after which nothing of that name is hidden."""
    return isinstance(entity, Alias) and entity.is_using
