"""`--compile-commands`: what LLVM's TableGen language server needs to follow includes."""

import json
import os
from collections.abc import Iterator, Sequence

from tdgen.build.job import Job
from tdgen.build.pipeline import Pipeline
from tdgen.build.writing.files import named_output, read_if_present, replace_files
from tdgen.diagnostics import error, note
from tdgen.tablegen import Records

_ENTRY = "--- !FileInfo:"


def write_compile_commands(name: str, jobs: Sequence[Job], pipeline: Pipeline) -> None:
    """An entry for each file that the jobs read. Entries for other files stay."""
    path = named_output(name, ())
    old = (read_if_present(path) or b"").decode(errors="surrogateescape")
    before, *kept = old.replace("\r\n", "\n").split(_ENTRY)
    if before.strip():
        advice = note("the usual name is tablegen_compile_commands.yml")
        raise error(
            f"'{name}' is another kind of file, so it is not overwritten", None, advice
        )
    folders: dict[str, dict[str, None]] = {}
    for job in jobs:
        for records, include_dirs in pipeline.roots(job):
            found = [*include_dirs, *_found_in(records)]
            for source in records.sources:
                own = folders.setdefault(_quoted(source.path), {})
                own.update(dict.fromkeys(map(os.path.abspath, found)))
    kept = [entry for entry in kept if _file_of(entry) not in folders]
    for file, includes in folders.items():
        listed = json.dumps(";".join(includes), ensure_ascii=False)
        kept.append(f"\n  filepath: {file}\n  includes: {listed}\n")
    if (text := "".join(_ENTRY + entry for entry in sorted(kept))) != old:
        replace_files([(path, text.encode(errors="surrogateescape"))])


def _found_in(records: Records) -> Iterator[str]:
    """The server knows none of the places where tdgen looks by itself."""
    for source in records.sources:
        if at := source.included_from:
            name = at.source.text[at.offset + 1 :].partition('"')[0]
            yield source.path.removesuffix(name)


def _quoted(path: str) -> str:
    return json.dumps(os.path.abspath(path), ensure_ascii=False)


def _file_of(entry: str) -> str:
    return entry.partition("filepath: ")[2].partition("\n")[0]
