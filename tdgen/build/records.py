"""Reading a job's inputs, and `--dump-json`."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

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
from tdgen.tablegen import HeadStart, Records, dump_json, load

_LOST = "\ufffd"
_BYTE = re.compile("[\udc80-\udcff]")
_COMMENT_OR_TEXT = re.compile(r'(?s)//[^\n]*|/\*.*?\*/|("(?:[^"\\]|\\.)*"|\[\{.*?\}\])')


def read(
    path: str,
    job: Job,
    cache: Cache | None,
    seen: Snapshot,
    head_start: HeadStart | None = None,
) -> Records:
    return load(
        path,
        job.include_dirs,
        job.defines,
        cache=cache,
        observe=seen.observe,
        head_start=head_start,
    )


def dump_records(job: Job, cache: Cache | None, console: Console) -> None:
    """Write the one input's records to the job's output file, or to stdout."""
    seen = Snapshot()
    console.progress(f"reading {job.inputs[0]}")
    records = read(job.inputs[0], job, cache, seen)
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
