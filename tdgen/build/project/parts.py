"""Dividing a project into parts that are generated separately, one for each dialect."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tdgen.build.cache.snapshot import INSTALLED_MLIR
from tdgen.build.job import Job
from tdgen.build.project import headers
from tdgen.build.project.outline import Outline
from tdgen.build.records import Inputs, Survey
from tdgen.diagnostics import (
    Diagnostic,
    Severity,
    TdgenError,
    did_you_mean,
    error,
    note,
    warning,
)

_MISSING = re.compile(
    r"(?:unknown (?:multi)?class|no (?:field|template argument)|to record) '(\w+)'"
    r"|'(\w+)' is not defined|find include file '((?:mlir|llvm)/.+)'"
)


class Division(NamedTuple):
    parts: list[Job]
    # The roots whose C++ classes a translation may meet.
    roots: list[str]
    # Any error here is of a part that is left out.
    messages: list[Diagnostic] = []
    failed: list[str] = []


def divide(job: Job, inputs: Inputs) -> Division:
    files = tuple(path for path in job.inputs if path not in job.folders)
    choices: list[tuple[str, ...]] = [(name,) for name in job.dialect] or [()]
    if not job.folders:
        return Division([job._replace(dialect=one) for one in choices], list(files))
    if files:
        raise error(f"'{files[0]}' is no folder; give either files or folders")
    return _Project(job, inputs).divide()


def likely_roots(job: Job, inputs: Inputs) -> list[str]:
    """The files that `divide` starts with, none of them evaluated yet."""
    project = _Project(job, inputs)
    for path in project.roots:
        project.find_includes(path)
    return project.roots


class _Project:
    def __init__(self, job: Job, inputs: Inputs) -> None:
        self.job, self.inputs, seen = job, inputs, inputs.seen
        tree = seen.tree(job.folders)
        self.outline = Outline(tree.definitions, tree.cpp, inputs.read)
        self.own = {os.path.realpath(path): path for path in tree.definitions}
        found = headers.in_project(job.include_dirs, tree, seen.observe)
        if found is None:
            seen.observe(INSTALLED_MLIR)
        self.headers = found or headers.installed()
        self.messages = [note(f"MLIR's headers are {self.headers}")]
        unreadable = (path for path in tree.definitions if not seen.states[path])
        self.messages += (warning(f"cannot read '{path}'") for path in unreadable)
        self.surveys: dict[str, Survey] = {}
        self.failures: dict[str, TdgenError] = {}
        files = self.outline.files
        self.roots = [
            path
            for path in self.outline.roots()
            if files[path].has_members or not files[path].has_rewrites
        ]

    def divide(self) -> Division:
        job, files = self.job, self.outline.files
        modules = [path for path, file in files.items() if file.has_rewrites]
        for path in self.roots:
            self.survey(path)
        # What cannot stand alone may be a part of a file in another folder.
        for path, file in files.items():
            if path not in modules and not self.failures.keys().isdisjoint(
                file.includes
            ):
                self.survey(path)
        failed = self.report_failures()
        dialects = {
            name: roots for name, roots in self.dialects() if name not in failed
        }
        for name in job.dialect:
            if name not in dialects and name not in failed:
                known = ", ".join(sorted(dialects)) or "none"
                text = f"no dialect is named '{name}'; the choices are: {known}"
                refusal = error(text, None, *did_you_mean(name, dialects))
                raise TdgenError(*self.messages, *refusal.diagnostics)
        kinds = tuple(kind for kind in job.emit if kind in ("python", "docs"))
        parts = [
            job._replace(inputs=roots, dialect=(name,), emit=kinds)
            for name, roots in sorted(dialects.items())
            if kinds and name in (job.dialect or dialects)
        ]
        if kinds := tuple(kind for kind in job.emit if kind != "python"):
            whole = job._replace(dialect=(), emit=kinds)
            parts += [whole._replace(inputs=(p,)) for p in self.whole_files(modules)]
        roots = sorted(self.surveys)
        return Division(parts, roots, self.messages, failed)

    def whole_files(self, paths: list[str]) -> Iterator[str]:
        """The files of passes or rules, but for those that another includes."""
        inner = {part for path in paths for part in self.outline.closure(path)[1:]}
        for path in paths:
            if path not in inner:
                self.find_includes(path)
                yield path

    def find_includes(self, path: str) -> None:
        own = self.outline.include_dirs(path)
        every = (*own, *self.job.include_dirs, *self.headers.folders)
        self.inputs.include_dirs[path] = tuple(dict.fromkeys(every))

    def survey(self, path: str) -> None:
        if path not in self.surveys and path not in self.failures:
            self.find_includes(path)
            try:
                self.surveys[path] = self.inputs.survey(path)
            except TdgenError as failure:
                self.failures[path] = failure

    def dialects(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each dialect of the project's own, with the fewest roots that hold all of it."""
        holders: dict[str, dict[str, dict[str, frozenset[str]]]] = {}
        for root, survey in self.surveys.items():
            for (name, home), files in survey.dialects.items():
                if any(path in self.own for path in files):
                    holders.setdefault(name, {}).setdefault(home, {})[root] = files
        for name, homes in holders.items():
            home, *copies = sorted(
                homes, key=lambda h: (h not in self.own, h.count(os.sep), h)
            )
            if home not in self.own and name not in self.job.dialect:
                if not self.job.dialect:
                    text = f"the project adds to '{name}', a dialect from outside it"
                    self.messages.append(note(f"{text}; only --dialect generates that"))
                continue
            for copy in copies if name in (self.job.dialect or holders) else ():
                first, second = (self.own.get(path, path) for path in (home, copy))
                text = f"'{name}' is generated from {first}, and not from {second}"
                self.messages.append(warning(text))
            yield name, self.cover(homes[home])

    def cover(self, held: dict[str, frozenset[str]]) -> tuple[str, ...]:
        def rank(root: str) -> tuple[bool, int, int]:
            folder = os.path.dirname(os.path.realpath(root))
            is_away = folder not in map(os.path.dirname, held[root])
            return is_away, -len(held[root]), len(self.outline.closure(root))

        roots, covered = [], set[str]()
        for root in sorted(held, key=rank):
            if not held[root] <= covered:
                roots.append(root)
                covered |= held[root]
        return tuple(roots)

    def report_failures(self) -> list[str]:
        """The dialects of which some ops, types or attributes could not be read."""
        files, failed = self.outline.files, dict[str, None]()
        read = {path for root in self.surveys for path in self.outline.closure(root)}
        for root, failure in self.failures.items():
            near = [root, *self.outline.beside(root)]
            lost = [files[path] for path in near if path not in read]
            names = [name for path in near for name in files[path].dialects]
            is_fatal = bool(names) and any(file.has_members for file in lost)
            is_wanted = not self.job.dialect or set(names) & set(self.job.dialect)
            if is_wanted and any(file.has_records for file in lost):
                failed |= dict.fromkeys(names if is_fatal else ())
                self.messages += self.explained(root, failure.diagnostics, is_fatal)
        return [name for name in failed if name in (self.job.dialect or failed)]

    def explained(
        self, root: str, diagnostics: Iterable[Diagnostic], is_fatal: bool
    ) -> Iterator[Diagnostic]:
        for d in diagnostics:
            # Roots that share a file would each repeat its mistake.
            told = ((m.message, str(m.span), m.severity) for m in self.messages)
            severity: Severity = "error" if is_fatal else "warning"
            if d.severity == "error" and (d.message, str(d.span), severity) not in told:
                notes = (*d.notes, *self.too_old(d.message))
                if not is_fatal:
                    notes += (note(f"{root} is passed over"),)
                yield Diagnostic(severity, d.message, d.span, notes)

    def too_old(self, message: str) -> Iterator[Diagnostic]:
        """Blames the headers for a name that the project uses and does not define."""
        if found := _MISSING.search(message):
            name = next(filter(None, found.groups()))
            kinds = "class|def|defvar|string|bit|int|code|dag"
            definition = re.compile(rf"(?:{kinds}|>)\s+{re.escape(name)}\b")
            if not any(map(definition.search, self.outline.texts.values())):
                yield note(
                    f"the project does not define '{name}', so MLIR's headers may be too "
                    f"old for it: they are {self.headers}; name those that it builds "
                    "with by -I"
                )
