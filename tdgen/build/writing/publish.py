"""From a plan to an up-to-date folder, depfile and stamp."""

import os
from collections.abc import Iterator
from pathlib import Path

from tdgen.build.cache.snapshot import Snapshot, digest
from tdgen.build.plan import Plan
from tdgen.build.planning import with_messages
from tdgen.build.writing import output
from tdgen.build.writing.depfile import depfile, misread_paths
from tdgen.build.writing.files import explained, locked, named_output, read_if_present
from tdgen.changes.spec import SPEC_FILE
from tdgen.diagnostics import Diagnostic, error, note


def publish(plan: Plan, check: bool) -> Plan:
    """Adds to `plan.seen` the state in which the output is left."""
    job = plan.job
    if job.output is None or plan.files is None:
        return plan
    folder, sources = Path(job.output), Snapshot(plan.seen).files()
    if folder.exists() and not folder.is_dir():
        raise error(f"the output '{folder}' is a file; it must be a folder")
    extra: dict[Path, bytes] = {}
    if not check:
        with explained("create", folder):
            folder.mkdir(parents=True, exist_ok=True)
    gives_all = "python" in job.emit and not (job.dialect or plan.result.failed)
    with locked(folder):
        is_whole = gives_all and bool(job.folders)
        changes = output.compare(folder, plan.files, job.folders, is_whole)
        # So that --watch sees a file that is in the way being moved.
        for path, data in changes.found.items():
            plan.seen[os.fspath(path)] = None if data is None else digest(data)
        output.refuse_foreign_files(changes)
        if not check:
            if job.depfile or job.stamp:
                plan, extra = _for_build_tools(plan, changes, sources)
            news = {p: data for p, data in extra.items() if read_if_present(p) != data}
            output.apply(folder, changes, news)
    plan.seen.update(dict.fromkeys(map(os.fspath, changes.removed)))
    written = {path: changes.wanted[path] for path in changes.changed} | extra
    plan.seen.update((os.fspath(path), digest(data)) for path, data in written.items())
    names = changes.names
    result = plan.result._replace(
        changed=tuple(map(str, changes.changed)),
        removed=tuple(map(str, changes.removed)),
        modules=tuple(
            m._replace(name=names.get(m.name, m.name)) for m in plan.result.modules
        ),
        diff=output.short_diff(changes) if check else "",
    )
    return with_messages(
        plan._replace(result=result, news=tuple(_news(changes))),
        _renamings(plan, names),
    )


def _news(changes: output.Changes) -> Iterator[tuple[str, str]]:
    for path in changes.changed:
        if path.name == SPEC_FILE and (old := changes.found[path]):
            yield old.decode(errors="replace"), changes.wanted[path].decode()


def _renamings(plan: Plan, names: dict[str, str]) -> Iterator[Diagnostic]:
    asked = {f.source: Path(name).stem for f in plan.files or () for name in f.texts}
    for source, name in () if plan.job.folders else names.items():
        if name != asked[source]:
            yield note(
                f"{source} gives '{name}', as '{asked[source]}' is another file's"
            )


def _for_build_tools(
    plan: Plan, changes: output.Changes, sources: list[str]
) -> tuple[Plan, dict[Path, bytes]]:
    """The plan with its rule, and the depfile and the stamp."""
    job, files = plan.job, {}
    targets = (job.stamp,) if job.stamp else tuple(map(str, changes.targets))
    # A folder's time changes when it gains or loses a file.
    roots = [Path(root) for root in (*job.folders, *job.cpp)]
    parents = {parent for source in sources for parent in Path(source).parents}
    folders = sorted(p for p in parents if any(map(p.is_relative_to, roots)))
    inputs = filter(os.path.isfile, job.inputs)
    needed = tuple(dict.fromkeys([*inputs, *sources, *map(str, folders)]))
    if job.stamp:
        texts = (text for files in plan.files or () for text in files.texts.items())
        summary = digest(ascii(list(texts)).encode()).hex()
        files[named_output(job.stamp, sources)] = f"{summary}\n".encode()
    if job.depfile:
        rule = depfile(targets, needed, may_vanish=bool(job.stamp))
        files[named_output(job.depfile, sources)] = rule
        plan = with_messages(plan, misread_paths(targets, needed))
    return plan._replace(rule=(targets, needed)), files
