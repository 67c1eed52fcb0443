"""A name of its own for what each file gives, though many are called `Passes.td`."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from tdgen.backends.shared.names import folder_name, snake_case
from tdgen.build.plan import Files

# They say what a folder holds, and not whose it is.
_COMMON_FOLDERS = ("ir", "transforms", "transform", "passes", "include", "lib", "src")


class ModuleNames:
    """Which file each name belongs to, by the list in the output folder.

    A name that ends in a slash is a dialect's package, and belongs to a project's folder.
    """

    def __init__(self, folder: Path, lines: Sequence[str]) -> None:
        self._folder = os.path.abspath(folder)
        entries = (line.partition(" ") for line in lines)
        self._sources = {
            name: os.path.normpath(os.path.join(self._folder, source))
            for name, _, source in entries
            if name.removesuffix("/").isidentifier()
        }

    def lines(self) -> list[str]:
        return sorted(
            f"{name} {Path(os.path.relpath(source, self._folder)).as_posix()}"
            for name, source in self._sources.items()
        )

    def abandoned(self, projects: Sequence[str]) -> Files:
        """What came from files that these projects no longer have."""
        roots = tuple(os.path.join(os.path.abspath(root), "") for root in projects)
        gone = [
            name
            for name, source in self._sources.items()
            if name[-1] != "/"
            and source.startswith(roots)
            and not os.path.exists(source)
        ]
        for name in gone:
            del self._sources[name]
        return Files("", {}, tuple(n + end for n in gone for end in (".py", ".md")))

    def departed(self, project: str, packages: set[str]) -> list[str]:
        """The packages that the project once gave, given all that it gives now."""
        now = {f"{name}/": os.path.abspath(project) for name in packages}
        before = (n for n, held in self._sources.items() if _is_same(held, project))
        gone = [name for name in before if name not in now]
        self._sources = {n: s for n, s in self._sources.items() if n not in gone} | now
        return gone

    def renamed(
        self, files: Files, projects: Sequence[str], packages: set[str]
    ) -> Files:
        source = os.path.abspath(files.source)
        paths = [*files.texts, *files.obsolete]
        stem = Path(paths[0]).stem
        known = (n for n, held in self._sources.items() if _is_same(held, source))
        free = (
            name
            for name in _candidates(stem, source, projects)
            if name not in packages and not os.path.exists(self._sources.get(name, ""))
        )
        name = next(known, None) or next(free)
        if files.texts:
            self._sources[name] = source
        return files._replace(
            texts={
                name + Path(path).suffix: text for path, text in files.texts.items()
            },
            obsolete=tuple(name + Path(path).suffix for path in files.obsolete),
        )


def _candidates(stem: str, source: str, projects: Sequence[str]) -> Iterator[str]:
    """The stem after more and more of its folders. In a project, one word is too few."""
    path = Path(source).parent
    root = next(
        filter(path.is_relative_to, map(os.path.abspath, projects)), path.anchor
    )
    folders = map(snake_case, reversed(path.relative_to(root).parts))
    name = stem
    if not projects or "_" in stem:
        yield name
    for folder in folders:
        if folder not in _COMMON_FOLDERS:
            says_so = name.replace("_", "").startswith(folder.replace("_", ""))
            yield (name := name if says_so else folder_name(f"{folder}_{name}"))
    yield name
    yield from (f"{name}_{number}" for number in count(2))


def _is_same(one: str, other: str) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
