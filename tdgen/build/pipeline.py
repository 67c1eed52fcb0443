"""One job, from its sources to a plan of its output."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial

from tdgen.backends.protocol import Model, Output
from tdgen.build.cache.results import remembered
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.generation import MADE_FROM, Generator, passed_over, refuse_gaps
from tdgen.build.job import Job
from tdgen.build.parallel import side_by_side
from tdgen.build.plan import Plan
from tdgen.build.planning import failed_plan, joined, plan_of, with_messages
from tdgen.build.project.parts import divide
from tdgen.build.records import Inputs
from tdgen.build.reporting.console import Console
from tdgen.diagnostics import Diagnostic, Span, TdgenError, error, note, warning
from tdgen.tablegen import HeadStart, Records


class Pipeline:
    """Works out jobs, keeping evaluated includes and compiled templates from one to the next."""

    def __init__(
        self, cache: Cache | None, console: Console, may_fork: bool = False
    ) -> None:
        self._cache = cache
        self._console = console
        self._may_fork = may_fork
        self._head_start = HeadStart()
        self.generator = Generator(cache)

    def plan(self, job: Job) -> Plan:
        inputs = Inputs(job, self._cache, self._console, self._head_start)
        try:
            division = divide(job, inputs)
        except Exception as failure:
            return Plan(job, inputs.seen.states, failure=failure)
        work = partial(self._part, job, inputs)
        if self._may_fork:
            parts = side_by_side(work, division.parts, self._console)
        else:
            parts = list(map(work, division.parts))
        found = failed_plan(job, division.failed, division.messages)
        whole = joined(job, [found._replace(seen=inputs.seen.states), *parts])
        return whole if whole.failure else self._reviewed(whole)

    def roots(self, job: Job) -> Iterator[tuple[Records, tuple[str, ...]]]:
        """Each root's records and include folders."""
        inputs = Inputs(job, self._cache, self._console, self._head_start)
        for path in (
            path for part in divide(job, inputs).parts for path in part.inputs
        ):
            yield inputs.records(path, inputs.seen), inputs.settings(path)[0]

    def models(self, job: Job) -> Iterator[tuple[Model, list[Output]]]:
        """Each part's model and outputs, which no cache keeps."""
        inputs = Inputs(job, self._cache, self._console, self._head_start)
        for part in divide(job, inputs).parts:
            model = self.generator.model(part, inputs, inputs.seen)
            yield model, self.generator.generate(part, model, inputs, inputs.seen)[0]

    def _part(self, job: Job, inputs: Inputs, part: Job) -> Plan:
        """A part of a project is kept in the cache, and fails alone."""
        name = (*part.dialect, *part.inputs)[0]
        cache = self._cache if job.folders else None
        roots = [inputs.identity(path) for path in part.inputs]
        key = f"part {part} {roots} {sys.path if part.hooks else ''}"
        seen = inputs.seen.part()
        try:
            plan = remembered(
                cache, key, seen, partial(self._generate, job, part, inputs)
            )
        except Exception as failure:
            if not job.folders:
                return Plan(part, seen.states, failure=failure)
            plan = failed_plan(part, [name], _errors(name, failure))
        return plan._replace(seen=seen.states)

    def _generate(self, job: Job, part: Job, inputs: Inputs, seen: Snapshot) -> Plan:
        model = self.generator.model(part, inputs, seen)
        self._console.progress(f"generating {(*part.dialect, *part.inputs)[0]}")
        outputs, messages = self.generator.generate(part, model, inputs, seen)
        if not job.folders:
            hints = list(passed_over(job, model.inputs))
            if not any(output.files for output in outputs):
                messages.append(
                    _without_output(job, Span(model.inputs[0].main, 0), hints)
                )
            messages += hints
        if part.strict:
            refuse_gaps(outputs)
        plan = plan_of(part, outputs, messages, in_project=bool(job.folders))
        dialects = model.dialects if {"python", "docs"} & set(part.emit) else ()
        names = [d.name for d in dialects] + [op.name for d in dialects for op in d.ops]
        names += (item.name for d in dialects for item in d.definitions)
        return plan._replace(names=frozenset(names))

    def _reviewed(self, plan: Plan) -> Plan:
        """With what only the whole of a job shows."""
        job = plan.job
        if job.folders and not (plan.files or plan.result.failed):
            nothing = f"{_nothing(job)} below '{job.folders[0]}'"
            return plan._replace(
                failure=error("\n".join([nothing, *plan.result.warnings[1:]]))
            )
        if job.hooks and plan.names and not plan.result.failed:
            from tdgen.build.hooks.idle import idle_hooks

            seen = Snapshot(plan.seen)
            return with_messages(
                plan, idle_hooks(job.hooks, plan.names, self._cache, seen)
            )
        return plan


def _errors(name: str, failure: Exception) -> Sequence[Diagnostic]:
    if isinstance(failure, TdgenError):
        return failure.diagnostics
    advice = note("give its .td files as inputs to see where tdgen fails")
    return error(
        f"a fault of tdgen's own in '{name}': {failure!r}", None, advice
    ).diagnostics


def _nothing(job: Job) -> str:
    kinds = [MADE_FROM.get(kind, ("", "dialect"))[1] for kind in job.emit]
    return f"no {' or '.join(dict.fromkeys(kinds))} is defined"


def _without_output(job: Job, start: Span, hints: Sequence[Diagnostic]) -> Diagnostic:
    # A build rule may run on every `.td` file, and needs its depfile all the same.
    if not job.depfile or job.dialect or job.strict:
        raise error(
            _nothing(job), start, *hints or [note("--dump-json prints records")]
        )
    return warning(f"{_nothing(job)}, so none is generated", start)
