"""From a plan to an up-to-date folder and depfile."""

import os
from pathlib import Path

from tdgen.build.cache.snapshot import Snapshot, digest
from tdgen.build.plan import Plan
from tdgen.build.reporting.results import Result
from tdgen.build.writing import output
from tdgen.build.writing.depfile import depfile, targets_of
from tdgen.build.writing.files import explained, locked, named_output, read_if_present
from tdgen.diagnostics import error


def publish(plan: Plan, check: bool) -> Result:
    """Adds to `plan.seen` the state in which the output is left."""
    job, seen = plan.job, Snapshot(plan.seen)
    if job.output is None or plan.files is None:
        return plan.result
    folder = Path(job.output)
    if folder.exists() and not folder.is_dir():
        raise error(f"the output '{folder}' is a file; it must be a folder")
    rules = {}
    if job.depfile and not check:
        targets = targets_of(job.output, (claim.path for claim in plan.claims))
        rule = depfile(targets, [*filter(os.path.isfile, job.inputs), *seen.files()])
        rules[named_output(job.depfile, seen.files())] = rule
    if not check:
        with explained("create", folder):
            folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        changes = output.compare(folder, plan.files)
        # So that --watch sees a file that is in the way being moved.
        for path, data in changes.found.items():
            plan.seen[os.fspath(path)] = None if data is None else digest(data)
        output.refuse_foreign_files(changes)
        if not check:
            news = {p: data for p, data in rules.items() if read_if_present(p) != data}
            output.apply(changes, news)
    plan.seen.update(dict.fromkeys(map(os.fspath, changes.removed)))
    for path, data in (changes.wanted | rules).items():
        plan.seen[os.fspath(path)] = digest(data)
    return plan.result._replace(
        changed=tuple(map(str, changes.changed)),
        removed=tuple(map(str, changes.removed)),
        diff=output.short_diff(changes) if check else "",
    )
