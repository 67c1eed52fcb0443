"""Bringing an output folder up to date, touching only what tdgen wrote."""

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tdgen.backends.shared.marks import HEADER, marked
from tdgen.build.job import MANIFEST
from tdgen.build.plan import Files
from tdgen.build.writing.files import SCRATCH_SUFFIX, read_if_present, replace_files
from tdgen.build.writing.module_names import ModuleNames
from tdgen.diagnostics import error, note

_ROOT_MODULE = f'{HEADER}. Do not edit.\n"""MLIR dialects, one package each."""\n'
_MARK = re.compile(rb"\S+" + HEADER.removeprefix("#").encode())
_DIFF_LINES_PER_FILE = 20


class Changes(NamedTuple):
    """The way from what is on disk to `wanted`."""

    wanted: dict[Path, bytes]
    found: dict[Path, bytes | None]
    changed: list[Path]
    # What an earlier run wrote and could not mark, by its own list.
    unmarked: set[Path]

    # By which a build tool knows each package, module and page.
    targets: list[Path]
    # The name of the module or page of each file of passes or rules.
    names: dict[str, str]

    @property
    def removed(self) -> list[Path]:
        return [path for path in self.found if path not in self.wanted]


def compare(
    output: Path, outputs: Sequence[Files], projects: Sequence[str], is_whole: bool
) -> Changes:
    """What must change in `output`. `is_whole` if it gets each dialect of the projects."""
    outputs, wanted, departed = _with_own_names(output, outputs, projects, is_whole)
    targets = []
    for folder, texts, *_ in outputs:
        wanted |= _contents(output / folder, texts, is_package=bool(folder))
        targets += [output / folder / n for n in (["__init__.py"] if folder else texts)]
    found = {path: read_if_present(path) for path in wanted}
    folders = [*(o.folder for o in outputs if o.folder), *departed]
    listed = [path for folder in folders for path in _listed(output / folder)]
    obsolete = [name for o in outputs for name in o.obsolete]
    obsolete += (name + MANIFEST for name in departed)
    # Where a mark is possible, a file without one has been taken over.
    unmarked = {path for path in listed if marked(path.name, "#!") == "#!"}
    for path in (*listed, *(output / name for name in obsolete)):
        data = read_if_present(path)
        if _is_ours(data) or path in unmarked or (path in listed and _is_blank(data)):
            found[path] = data

    # Any __init__.py makes the folder a package, so one that is there is left alone.
    if not wanted or any(path.suffix == ".py" for path in wanted):
        root = output / "__init__.py"
        found[root] = existing = read_if_present(root)
        wanted[root] = _ROOT_MODULE.encode() if existing is None else existing
    targets = list(dict.fromkeys(targets)) or [output / "__init__.py"]
    names = {o.source: Path(name).stem for o in outputs if o.source for name in o.texts}
    # Git may have checked a file out with other line ends.
    changed = [
        path
        for path, data in wanted.items()
        if found[path] != data and _with_lf(found[path]) != _with_lf(data)
    ]
    return Changes(wanted, found, changed, unmarked, targets, names)


def _with_own_names(
    output: Path, outputs: Sequence[Files], projects: Sequence[str], is_whole: bool
) -> tuple[list[Files], dict[Path, bytes], list[str]]:
    """The outputs, the folder's list of modules, and the packages that must go."""
    named = [files for files in outputs if not files.source]
    if len(named) == len(outputs) and not projects:
        return named, {}, []
    old = _entries(read_if_present(output / MANIFEST))
    names = ModuleNames(output, old)
    packages = {files.folder or Path(n).stem for files in named for n in files.texts}
    folders = {files.folder for files in named if files.folder}
    departed = names.departed(projects[0], folders) if is_whole else []
    named.append(names.abandoned(projects))
    for files in (files for files in outputs if files.source):
        named.append(names.renamed(files, projects, packages if projects else set()))
    lines = [f"{HEADER}: each module, and what it is from.", *names.lines()]
    listing = {output / MANIFEST: os.fsencode("\n".join(lines) + "\n")}
    return named, listing if old or names.lines() else {}, departed


def refuse_foreign_files(changes: Changes) -> None:
    for path in changes.changed:
        data = changes.found[path]
        if data and not (path in changes.unmarked or _is_ours(data) or _is_blank(data)):
            raise error(
                f"'{path}' was not written by tdgen, so it is not overwritten",
                None,
                note("move it away, or choose another output folder"),
            )


def apply(root: Path, changes: Changes, extra: Mapping[Path, bytes]) -> None:
    """Make the changes, and write `extra` with them. Call with the folder locked."""
    changed, removed = changes.changed, changes.removed
    abandoned = [
        scratch
        for folder in {path.parent for path in changes.wanted}
        for scratch in folder.glob(f".*{SCRATCH_SUFFIX}")
        if (folder / MANIFEST in changes.wanted and folder != root)
        or folder / scratch.name[1:].rsplit(".", 2)[0] in changes.wanted
    ]
    # Python would trust old bytecode after a same-size change within one second.
    bytecode = [
        compiled
        for path in (*changed, *removed)
        for compiled in path.parent.glob(f"__pycache__/{glob.escape(path.stem)}.*.pyc")
    ]
    # Wherever a kill falls, each file of ours is on its package's list.
    lists = [path for path in changed if path.name == MANIFEST]
    replace_files(
        [
            *((path, None) for path in (*removed, *abandoned)),
            *((path, changes.wanted[path]) for path in dict.fromkeys(lists + changed)),
            *extra.items(),
        ]
    )
    for compiled in bytecode:
        with suppress(OSError):
            compiled.unlink()
    # Even an empty folder could be imported.
    for folder in (path.parent for path in removed if path.name == MANIFEST):
        for emptied in (folder / "__pycache__", folder):
            with suppress(OSError):
                emptied.rmdir()


def short_diff(changes: Changes) -> str:
    paths = [p for p in (*changes.changed, *changes.removed) if p.name != MANIFEST]
    lines = (line for p in paths or changes.changed for line in _diff(p, changes))
    return "".join(line + "\n" for line in lines)


def _contents(
    folder: Path, files: Mapping[str, str], is_package: bool
) -> dict[Path, bytes]:
    manifest = "\n".join([f"{HEADER}: the files that it may remove.", *sorted(files)])
    texts = {**files, MANIFEST: manifest + "\n"} if is_package else files
    # A new package becomes importable only when its other modules are in place.
    order = sorted(texts, key=lambda name: name == "__init__.py")
    return {folder / name: texts[name].encode() for name in order}


def _listed(folder: Path) -> list[Path]:
    paths = (folder / name for name in _entries(read_if_present(folder / MANIFEST)))
    return [
        path
        for path in paths
        if path.is_file() and path.resolve().is_relative_to(folder.resolve())
    ]


def _entries(manifest: bytes | None) -> list[str]:
    return os.fsdecode(manifest or b"").splitlines()[1:]


def _with_lf(data: bytes | None) -> bytes | None:
    return data.replace(b"\r\n", b"\n") if data and b"\r" in data else data


def _is_ours(data: bytes | None) -> bool:
    return data is not None and bool(_MARK.match(data))


def _is_blank(data: bytes | None) -> bool:
    """As a file may be after a power cut."""
    return data is not None and not data.strip(b"\0")


def _diff(path: Path, changes: Changes) -> Iterator[str]:
    from difflib import unified_diff

    old, new = _with_lf(changes.found[path]), changes.wanted.get(path)
    if old is None or new is None:
        yield f"{path}: {'missing' if old is None else 'no longer generated'}"
        return
    before, after = (data.decode(errors="replace").split("\n") for data in (old, new))
    name = str(path)
    lines = list(unified_diff(before, after, name, f"{name} (new)", n=1, lineterm=""))
    yield from lines[:_DIFF_LINES_PER_FILE]
    if len(lines) > _DIFF_LINES_PER_FILE:
        yield f"... and {len(lines) - _DIFF_LINES_PER_FILE} more lines"
