"""Reading a job's inputs, and `--dump-json`."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tdgen.build.cache.results import remembered
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.job import Job
from tdgen.build.reporting.console import Console
from tdgen.build.writing.depfile import depfile, misread_paths
from tdgen.build.writing.files import (
    explained,
    named_output,
    read_if_present,
    replace_files,
)
from tdgen.diagnostics import Diagnostic, Severity, Source, Span, note
from tdgen.tablegen import HeadStart, Record, Records, dump_json, load

if TYPE_CHECKING:
    from tdgen.backends.translation.ods_classes import OdsClass

_LOST = "\ufffd"
_BYTE = re.compile("[\udc80-\udcff]")
_COMMENT_OR_TEXT = re.compile(r'(?s)//[^\n]*|/\*.*?\*/|("(?:[^"\\]|\\.)*"|\[\{.*?\}\])')


class Survey(NamedTuple):
    """What is kept of a root's records, so that a later run need not evaluate it."""

    # By a dialect's name and the file of its record: each file with some of it.
    dialects: dict[tuple[str, str], frozenset[str]]
    # What a project's C++ may use of it.
    classes: tuple["OdsClass", ...] = ()


class Inputs:
    """The source files of one run of a job. Each root is evaluated at most once."""

    def __init__(
        self, job: Job, cache: Cache | None, console: Console, head_start: HeadStart
    ) -> None:
        self.seen = Snapshot()
        # For the roots of a project, which need more than the job's own.
        self.include_dirs: dict[str, tuple[str, ...]] = {}
        # Where surveys and parts are kept. What comes from a pipe cannot be compared.
        is_large = job.folders or (job.cpp and all(map(os.path.isfile, job.inputs)))
        self.results = cache if is_large else None
        self._job = job
        self._cache = cache
        self._console = console
        self._head_start = head_start
        self._loaded: dict[str, tuple[Records, Snapshot]] = {}
        self._surveys: dict[str, Survey] = {}

    def settings(self, path: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The include folders and macros with which `path` is read."""
        return self.include_dirs.get(path, self._job.include_dirs), self._job.defines

    def identity(self, path: str) -> str:
        """All but files' contents that decides the records of `path`."""
        return f"{os.getcwd()} {path} {os.path.realpath(path)} {self.settings(path)}"

    def records(self, path: str, seen: Snapshot) -> Records:
        records, read = self._loaded.get(path) or (None, self.seen.part())
        try:
            if records is None:
                self._console.progress(f"reading {path}")
                records = load(
                    path,
                    *self.settings(path),
                    cache=self._cache,
                    observe=read.observe,
                    head_start=self._head_start,
                )
                self._loaded[path] = records, read
        finally:
            seen.states.update(read.states)
        return records

    def survey(self, path: str) -> Survey:
        if path not in self._surveys:
            key = f"survey {self.identity(path)} {self._job.reads_cpp}"
            work = partial(self._survey, path)
            self._surveys[path] = remembered(self.results, key, self.seen, work)
        return self._surveys[path]

    def _survey(self, path: str, seen: Snapshot) -> Survey:
        records = self.records(path, seen)
        if not self._job.reads_cpp:
            return Survey(_dialects(records))
        from tdgen.backends.translation.ods_classes import classes_of

        return Survey(_dialects(records), classes_of(records))

    def read(self, path: str) -> bytes:
        """A file that cannot be read counts as empty: whatever needs it says so."""
        self.seen.observe(path)
        with suppress(OSError), open(path, "rb") as file:
            return file.read()
        return b""


def _dialects(records: Records) -> dict[tuple[str, str], frozenset[str]]:
    found: dict[Record, set[Source]] = {}
    for class_, field in (
        ("Dialect", ""),
        ("Op", "opDialect"),
        ("AttrOrTypeDef", "dialect"),
    ):
        for record in records.derived_from(class_):
            if isinstance(dialect := record.get(field, record), Record):
                found.setdefault(dialect, set()).add(record.spans[-1].source)
    return {
        (name, os.path.realpath(dialect.span.source.path)): frozenset(
            os.path.realpath(source.path) for source in sources
        )
        for dialect, sources in found.items()
        if isinstance(name := dialect.get("name"), str) and name
    }


def dump_records(job: Job, cache: Cache | None, console: Console) -> None:
    """Write the one input's records to the job's output file, or to stdout."""
    seen = Snapshot()
    records = Inputs(job, cache, console, HeadStart()).records(job.inputs[0], seen)
    messages = [*records.messages, undecodable([records], None, "warning")]
    if job.depfile and job.output:
        messages += misread_paths([job.output], seen.files())
    for message in filter(None, messages):
        console.remark(message.render(console.colour))
    console.progress("")

    if job.output is None or job.output == "-":
        dump_json(records, sys.stdout)
    elif os.path.exists(job.output) and not os.path.isfile(job.output):
        # A device or a pipe must be written to, not replaced.
        with explained("write", Path(job.output)), open(job.output, "w") as stream:
            dump_json(records, stream)
    else:
        text = io.StringIO()
        dump_json(records, text)
        contents = {named_output(job.output, seen.files()): text.getvalue().encode()}
        if job.depfile:
            rule = depfile([job.output], seen.files())
            contents[named_output(job.depfile, seen.files())] = rule
        replace_files((p, d) for p, d in contents.items() if read_if_present(p) != d)


def undecodable(
    inputs: Iterable[Records], outputs: Sequence[str] | None, severity: Severity
) -> Diagnostic | None:
    """A message if bytes that are not UTF-8 are in text, and reach the `outputs`."""
    suspects = [s for records in inputs for s in records.sources if _LOST in s.text]
    written = "".join(outputs or ()).replace("\\ufffd", _LOST) if suspects else ""
    if outputs is not None and _LOST not in written:
        return None
    places = []
    for source in suspects:
        text = Path(source.path).read_text("utf-8-sig", "surrogateescape")
        shown = Source(source.path, _BYTE.sub(_LOST, text), source.included_from)
        for literal in _COMMENT_OR_TEXT.finditer(text):
            for byte in _BYTE.finditer(text, *literal.span(1)) if literal[1] else ():
                around = shown.text[byte.start() - 2 : byte.end() + 2].strip('"[{}] \n')
                places.append((around not in written, Span(shown, byte.start())))
    if not places:
        return None
    advice = note("save the file as UTF-8")
    place = min(places, key=lambda found: found[0])[1]
    return Diagnostic(severity, "this text is not UTF-8", place, (advice,))
