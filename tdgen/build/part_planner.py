"""The plan of one part of a job: from the cache if nothing that it used has changed."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tdgen.build.cache.results import remembered
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.generation import Generator, nothing_defined, passed_over, refuse_gaps
from tdgen.build.job import Job
from tdgen.build.plan import Plan
from tdgen.build.planning import failed_plan, plan_of
from tdgen.build.records import Inputs
from tdgen.build.reporting.console import Console
from tdgen.diagnostics import Diagnostic, Span, TdgenError, error, note, warning

if TYPE_CHECKING:
    from tdgen.backends.translation.project import Project

# A plan, and what was asked of the C++ to make it.
_Made = tuple[Plan, Mapping[tuple[str, str], Sequence[str]]]


class PartPlanner:
    def __init__(
        self,
        job: Job,
        inputs: Inputs,
        cpp: "Project | None",
        generator: Generator,
        console: Console,
    ) -> None:
        self._job = job
        self._inputs = inputs
        self._cpp = cpp
        self._generator = generator
        self._console = console

    def plan(self, part: Job) -> Plan:
        """A part of a project fails alone."""
        inputs, cpp, seen = self._inputs, self._cpp, self._inputs.seen.part()
        roots = [inputs.identity(path) for path in part.inputs]
        try:
            plan, _ = remembered(
                inputs.results,
                f"part {self._job.inputs} {part} {roots} {sys.path if part.hooks else ''}",
                seen,
                partial(self._make, part),
                lambda made: cpp is None or cpp.answers(made[1]),
            )
        except Exception as failure:
            if not self._job.folders:
                return Plan(part, seen.states, failure=failure)
            plan = failed_plan(part, [_name(part)], _errors(part, failure))
        return plan._replace(seen=seen.states)

    def _make(self, part: Job, seen: Snapshot) -> _Made:
        job, view = self._job, self._cpp.view() if self._cpp else None
        model = self._generator.model(part, self._inputs, seen, view)
        self._console.progress(f"generating {_name(part)}")
        outputs, messages = self._generator.generate(part, model, self._inputs, seen)
        if not job.folders:
            hints = list(passed_over(job, model.inputs))
            if not any(output.files for output in outputs):
                start = Span(model.inputs[0].main, 0)
                messages.append(_without_output(job, start, hints))
            messages += hints
        if part.strict:
            refuse_gaps(outputs)
        plan = plan_of(part, outputs, messages, in_project=bool(job.folders))
        dialects = model.dialects if {"python", "docs"} & set(part.emit) else ()
        names = [d.name for d in dialects] + [op.name for d in dialects for op in d.ops]
        names += (item.name for d in dialects for item in d.definitions)
        return plan._replace(names=frozenset(names)), view.asked if view else {}


def _name(part: Job) -> str:
    return (*part.dialect, *part.inputs)[0]


def _errors(part: Job, failure: Exception) -> Sequence[Diagnostic]:
    if isinstance(failure, TdgenError):
        return failure.diagnostics
    from traceback import extract_tb

    frame = extract_tb(failure.__traceback__)[-1]
    text = f"a fault of tdgen's own in '{_name(part)}': {failure!r}"
    place = note(f"it was raised at {frame.filename}:{frame.lineno}")
    return [Diagnostic("error", text, None, (place,))]


def _without_output(job: Job, start: Span, hints: Sequence[Diagnostic]) -> Diagnostic:
    nothing = nothing_defined(job)
    # A build rule may run on every `.td` file, and needs its depfile all the same.
    if not job.depfile or job.dialect or job.strict:
        raise error(nothing, start, *hints or [note("--dump-json prints records")])
    return warning(f"{nothing}, so none is generated", start)
