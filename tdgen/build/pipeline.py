"""One job, from `.td` files to an up-to-date folder."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tdgen.backends.python import Emitter, Package
from tdgen.build import output
from tdgen.build.cache import Cache
from tdgen.build.console import Console
from tdgen.build.depfile import depfile
from tdgen.build.files import explained, locked, named_output, read_if_present
from tdgen.build.hook_index import hook_index
from tdgen.build.job import Job
from tdgen.build.records import read
from tdgen.build.results import DialectReport, GapReport, Result
from tdgen.build.snapshot import Snapshot, States, digest
from tdgen.diagnostics import Diagnostic, Span, TdgenError, error, warning
from tdgen.hooks import HookKey
from tdgen.ods import Dialect, read_dialects
from tdgen.tablegen import HeadStart, Records

_STRICT_KINDS = ("syntax", "verification")


class Build(NamedTuple):
    """A finished job. `outputs` is the state that it leaves its files in."""

    result: Result
    warnings: list[Diagnostic]
    op_texts: dict[str, str]
    outputs: States


class Pipeline:
    """Runs jobs, keeping compiled templates from one to the next."""

    def __init__(self, cache: Cache | None, console: Console) -> None:
        self._cache = cache
        self._console = console
        self._emitters: dict[tuple[str, ...], tuple[States, Emitter]] = {}
        self._latest: dict[str, Records] = {}
        self._head_starts: dict[str, HeadStart] = {}

    def run(self, job: Job, seen: Snapshot, check: bool = False) -> Build:
        """`seen` gathers the files that were consulted, even when the job fails."""
        emitter = self._emitter(job.templates, seen)
        dialects, warnings = self._read(job, seen)
        packages = []
        for dialect in dialects:
            self._console.progress(f"generating {dialect.name}")
            hooks = hook_index(dialect.name, job.hooks, self._cache, seen)
            packages.append(emitter.package(dialect, hooks))
        if job.strict:
            _refuse_gaps(packages)

        result = Result(
            tuple(map(_report, dialects, packages)),
            tuple(message.render() for message in warnings),
        )
        outputs: States = {}
        if job.output is not None:
            changes, outputs = _publish(job, Path(job.output), packages, seen, check)
            result = result._replace(
                changed=tuple(map(str, changes.changed)),
                removed=tuple(map(str, changes.removed)),
                diff=output.short_diff(changes) if check else "",
            )
        op_texts = {name: text for p in packages for name, text in p.ops.items()}
        return Build(result, warnings, op_texts, outputs)

    def prepare(self) -> None:
        """Spend idle time on the includes of the latest job's inputs."""
        for path, records in self._latest.items():
            self._head_starts[path] = HeadStart(records, self._cache)
        self._latest = {}

    def _emitter(self, folders: tuple[str, ...], seen: Snapshot) -> Emitter:
        templates = Snapshot()
        for folder in folders:
            templates.observe_tree(folder)
        seen.states.update(templates.states)
        for folder in folders:
            if not os.path.isdir(folder):
                raise error(f"the templates folder '{folder}' does not exist")
        known = self._emitters.get(folders)
        if known is None or known[0] != templates.states:
            emitter = Emitter(template_dirs=folders, cache=self._cache)
            known = self._emitters[folders] = templates.states, emitter
        return known[1]

    def _read(self, job: Job, seen: Snapshot) -> tuple[list[Dialect], list[Diagnostic]]:
        inputs = []
        for path in job.inputs:
            self._console.progress(f"reading {path}")
            head_start = self._head_starts.pop(path, None)
            inputs.append(read(path, job, self._cache, seen, head_start))
        self._latest = dict(zip(job.inputs, inputs, strict=True))
        messages = [message for records in inputs for message in records.messages]
        if _may_be_empty(job) and not any(r.derived_from("Dialect") for r in inputs):
            nothing = "no dialect is defined, so none is generated"
            return [], [*messages, warning(nothing, Span(inputs[0].main, 0))]
        dialects = read_dialects(inputs, job.dialect)
        messages += [message for dialect in dialects for message in dialect.warnings]
        if job.check_intrinsics:
            messages += self._check_intrinsics(job, dialects, seen)
        if any(message.severity == "error" for message in messages):
            raise TdgenError(*messages)
        return dialects, messages

    def _check_intrinsics(
        self, job: Job, dialects: list[Dialect], seen: Snapshot
    ) -> list[Diagnostic]:
        from tdgen.backends.intrinsics import check

        def hooked(dialect: Dialect) -> frozenset[HookKey]:
            return hook_index(dialect.name, job.hooks, self._cache, seen).keys

        self._console.progress("checking intrinsics")
        for folder in (*job.include_dirs, ""):
            seen.observe(os.path.join(folder, "llvm/IR/Intrinsics.td"))
        findings, records = check(dialects, job.include_dirs, self._cache, hooked)
        for path in (*(source.path for source in records.sources), *records.absent):
            seen.observe(path)
        return findings


def _may_be_empty(job: Job) -> bool:
    """A build rule may run on every `.td` file, and needs its depfile all the same."""
    return bool(job.depfile) and not (job.dialect or job.strict)


def _refuse_gaps(packages: Sequence[Package]) -> None:
    gaps = [gap for p in packages for gap in p.gaps if gap.kind in _STRICT_KINDS]
    if gaps:
        verdict = f"--strict allows no gap in syntax or verification; found {len(gaps)}"
        errors = (gap.diagnostic("error") for gap in gaps)
        raise TdgenError(*errors, Diagnostic("error", verdict))


def _report(dialect: Dialect, package: Package) -> DialectReport:
    gaps = tuple(
        GapReport(gap.kind, gap.owner, gap.what, gap.hook or "", str(gap.span))
        for gap in package.gaps
    )
    return DialectReport(
        dialect.name, package.folder, len(dialect.ops), package.complete_ops, gaps
    )


def _publish(
    job: Job, folder: Path, packages: Sequence[Package], seen: Snapshot, check: bool
) -> tuple[output.Changes, States]:
    if folder.exists() and not folder.is_dir():
        raise error(f"the output '{folder}' is a file; it must be a folder")
    rules = {}
    if job.depfile and not check:
        targets = [str(folder / p.folder / "__init__.py") for p in packages]
        files = seen.files()
        rule = depfile(targets or [str(folder / "__init__.py")], [*job.inputs, *files])
        rules[named_output(job.depfile, files)] = rule
    if not check:
        with explained("create", folder):
            folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        changes = output.compare(folder, packages)
        if not check:
            news = {p: data for p, data in rules.items() if read_if_present(p) != data}
            output.apply(changes, news)
    written = changes.wanted | rules
    return changes, {str(path): digest(data) for path, data in written.items()}
