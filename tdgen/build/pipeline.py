"""One job, from `.td` files to the texts that its output should hold."""

import os
from collections.abc import Iterable, Iterator, Sequence

from tdgen.backends.protocol import Model, Output, defines
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.names import folder_name
from tdgen.build.backends import Backends
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.hooks.index import hook_index
from tdgen.build.job import Job
from tdgen.build.plan import Claim, Files, Plan
from tdgen.build.records import read, undecodable
from tdgen.build.reporting.console import Console
from tdgen.build.reporting.results import DialectReport, GapReport, ModuleReport, Result
from tdgen.build.writing.depfile import misread_paths, targets_of
from tdgen.diagnostics import Diagnostic, Span, TdgenError, error, note, warning
from tdgen.hooks import HookIndex
from tdgen.ods import Dialect
from tdgen.tablegen import HeadStart, Records

_STRICT_KINDS = ("syntax", "verification", "pattern")
# The class of the records that a kind of output is made from, and what they are called.
_MADE_FROM = {"patterns": ("Pattern", "rewrite rule"), "passes": ("PassBase", "pass")}


class Pipeline:
    """Works out jobs, keeping evaluated includes and compiled templates from one to the next."""

    def __init__(self, cache: Cache | None, console: Console) -> None:
        self._cache = cache
        self._console = console
        self._backends: dict[tuple[str, ...], Backends] = {}
        self._head_start = HeadStart()

    def plan(self, job: Job) -> Plan:
        seen = Snapshot()
        try:
            model = self.model(job, seen)
            outputs, messages = self.generate(job, model, seen)
            if job.strict:
                _refuse_gaps(outputs)
        except Exception as failure:
            return Plan(job, seen.states, failure=failure)
        claims = tuple(dict.fromkeys(c for output in outputs for c in _claims(output)))
        if job.depfile and job.output:
            targets = targets_of(job.output, (claim.path for claim in claims))
            messages += misread_paths(targets, seen.files())
        return Plan(
            job,
            seen.states,
            _result(outputs, messages),
            tuple(message.render(colour=True) for message in messages),
            claims,
            tuple(Files(o.folder, o.files, o.obsolete) for o in outputs),
            {name: text for output in outputs for name, text in output.texts.items()},
        )

    def model(self, job: Job, seen: Snapshot) -> Model:
        def hooks(dialects: Iterable[Dialect]) -> HookIndex:
            return hook_index(list(dialects), job.hooks, self._cache, seen)

        inputs = []
        for path in job.inputs:
            self._console.progress(f"reading {path}")
            inputs.append(read(path, job, self._cache, seen, self._head_start))
        return Model(inputs, job.dialect, hooks)

    def generate(
        self, job: Job, model: Model, seen: Snapshot
    ) -> tuple[list[Output], list[Diagnostic]]:
        messages = [message for records in model.inputs for message in records.messages]
        if "python" in job.emit or "docs" in job.emit:
            messages += [message for d in model.dialects for message in d.warnings]
        if job.check_intrinsics:
            messages += self._check_intrinsics(job, model, seen)
        if any(message.severity == "error" for message in messages):
            raise TdgenError(*messages)
        outputs = self._outputs(job, model, seen)
        texts = [text for output in outputs for text in output.files.values()]
        if garbled := undecodable(model.inputs, texts, "error"):
            raise TdgenError(garbled)
        passed_over = list(_passed_over(job, model.inputs))
        if not texts:
            kinds = [_MADE_FROM.get(kind, ("", "dialect"))[1] for kind in job.emit]
            nothing = f"no {' or '.join(dict.fromkeys(kinds))} is defined"
            start = Span(model.inputs[0].main, 0)
            # A build rule may run on every `.td` file, and needs its depfile all the same.
            if not job.depfile or job.dialect or job.strict:
                hints = passed_over or [note("--dump-json prints records")]
                raise error(nothing, start, *hints)
            messages.append(warning(f"{nothing}, so none is generated", start))
        return outputs, messages + passed_over

    def warm_up(self) -> None:
        """Load what a warm cache has spared so far, and the first edit will need."""
        from tdgen.backends.rendering.formatting import format_with_black
        from tdgen.tablegen.grammar import parse

        parse("def ready;")
        format_with_black("ready = True\n")
        for backends in self._backends.values():
            backends.warm_up()

    def _outputs(self, job: Job, model: Model, seen: Snapshot) -> list[Output]:
        backends = self._backends.get(job.templates)
        if backends is None or not backends.seen.is_current():
            backends = Backends(job.templates, self._cache)
            self._backends[job.templates] = backends
        self._console.progress(f"generating from {job.inputs[0]}")
        try:
            chosen = backends.chosen(job.emit)
            return [output for backend in chosen for output in backend.emit(model)]
        finally:
            seen.states.update(backends.seen.states)

    def _check_intrinsics(
        self, job: Job, model: Model, seen: Snapshot
    ) -> list[Diagnostic]:
        from tdgen.backends.intrinsics import check

        self._console.progress("checking intrinsics")
        return check(
            model.dialects,
            job.include_dirs,
            self._cache,
            lambda dialect: model.hooks([dialect]).keys,
            seen.observe,
        )[0]


def _passed_over(job: Job, inputs: Sequence[Records]) -> Iterator[Diagnostic]:
    for kind, (class_, noun) in _MADE_FROM.items():
        for records in inputs if kind not in job.emit and job.emit != ("docs",) else ():
            if found := defines(records, class_):
                text = f"this {noun}, and any other, is written only by --emit {kind}"
                yield note(text, found.span)


def _claims(output: Output) -> Iterator[Claim]:
    source = f"the dialect '{output.name}'"
    if output.origin.offset == 0:
        source = f"the file '{os.path.normpath(output.origin.source.path)}'"
    for path in [output.folder] if output.folder else output.files:
        yield Claim(path, source, str(output.origin))


def _refuse_gaps(outputs: Sequence[Output]) -> None:
    every = dict.fromkeys(gap for output in outputs for gap in output.gaps)
    gaps = [gap for gap in every if gap.kind in _STRICT_KINDS]
    if gaps:
        in_rules = all(gap.kind == "pattern" for gap in gaps)
        where = "a rewrite rule" if in_rules else "syntax or verification"
        verdict = f"--strict allows no gap in {where}; found {len(gaps)}"
        errors = (gap.diagnostic("error") for gap in gaps)
        raise TdgenError(*errors, Diagnostic("error", verdict))


def _result(outputs: Sequence[Output], messages: Sequence[Diagnostic]) -> Result:
    dialects: dict[str, DialectReport] = {}
    modules: dict[tuple[str, str], ModuleReport] = {}
    for o in outputs:
        gaps = _reports(gap for gap in o.gaps if gap.kind != "assumption")
        if o.unit == "op":
            assumed = _reports(gap for gap in o.gaps if gap.kind == "assumption")
            report = DialectReport(
                o.name, folder_name(o.name), o.total, o.complete, gaps, assumed
            )
            dialects.setdefault(o.name, report)
        elif o.unit:
            # A page comes before the module, which knows the gaps.
            modules[o.name, o.unit] = ModuleReport(
                o.name, o.unit, o.total, o.complete, gaps
            )
    warnings = tuple(message.render() for message in messages)
    return Result(tuple(dialects.values()), warnings, modules=tuple(modules.values()))


def _reports(gaps: Iterable[Gap]) -> tuple[GapReport, ...]:
    places: dict[Span, str] = {}
    return tuple(
        GapReport(
            gap.kind,
            gap.owner,
            gap.what,
            gap.hook,
            places.get(gap.span) or places.setdefault(gap.span, str(gap.span)),
        )
        for gap in gaps
    )
