"""Reading a job's inputs, and `--dump-json`."""

import io
import os
import sys
from pathlib import Path

from tdgen.build.cache import Cache
from tdgen.build.console import Console
from tdgen.build.depfile import depfile
from tdgen.build.files import explained, named_output, read_if_present, replace_files
from tdgen.build.job import Job
from tdgen.build.snapshot import Snapshot
from tdgen.tablegen import HeadStart, Records, dump_json, load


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
    for message in records.messages:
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
        replace_files({p: d for p, d in contents.items() if read_if_present(p) != d})
