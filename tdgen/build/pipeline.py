"""One job, from its sources to a plan of its output."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING

from tdgen.backends.protocol import Model, Output
from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.generation import Generator, nothing_defined
from tdgen.build.job import Job
from tdgen.build.parallel import side_by_side
from tdgen.build.part_planner import PartPlanner
from tdgen.build.plan import Plan
from tdgen.build.planning import failed_plan, joined, with_messages
from tdgen.build.project.parts import divide
from tdgen.build.records import Inputs
from tdgen.build.reporting.console import Console
from tdgen.diagnostics import TdgenError, error
from tdgen.tablegen import HeadStart, Records

if TYPE_CHECKING:
    from tdgen.backends.translation.project import Project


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
        """Find the parts, find the C++, generate each part, and put them together."""
        inputs = self._inputs(job)
        try:
            division = divide(job, inputs)
            cpp = _cpp_of(job, division.roots, inputs)
            planner = PartPlanner(job, inputs, cpp, self.generator, self._console)
            parts = side_by_side(
                planner.plan, division.parts, self._console, self._may_fork
            )
        except Exception as failure:
            return Plan(job, inputs.seen.states, failure=failure)
        found = failed_plan(job, division.failed, division.messages)
        whole = joined(job, [found._replace(seen=inputs.seen.states), *parts])
        return whole if whole.failure else self._reviewed(whole)

    def roots(self, job: Job) -> Iterator[tuple[Records, tuple[str, ...]]]:
        """Each root's records and include folders."""
        inputs = self._inputs(job)
        for part in divide(job, inputs).parts:
            for path in part.inputs:
                with _failing_alone(job):
                    yield inputs.records(path, inputs.seen), inputs.settings(path)[0]

    def models(self, job: Job) -> Iterator[tuple[Model, list[Output]]]:
        """Each part's model and outputs, which no cache keeps."""
        inputs, generator = self._inputs(job), self.generator
        division = divide(job, inputs)
        cpp = _cpp_of(job, division.roots, inputs)
        for part in division.parts:
            with _failing_alone(job):
                view = cpp.view() if cpp else None
                model = generator.model(part, inputs, inputs.seen, view)
                yield model, generator.generate(part, model, inputs, inputs.seen)[0]

    def _inputs(self, job: Job) -> Inputs:
        return Inputs(job, self._cache, self._console, self._head_start)

    def _reviewed(self, plan: Plan) -> Plan:
        """With what only the whole of a job shows."""
        job = plan.job
        if job.folders and not (plan.files or plan.result.failed):
            nothing = f"{nothing_defined(job)} below '{job.folders[0]}'"
            text = "\n".join([nothing, *plan.result.warnings[1:]])
            return plan._replace(failure=error(text))
        if job.hooks and plan.names and not plan.result.failed:
            from tdgen.build.hooks.idle import idle_hooks

            idle = idle_hooks(job.hooks, plan.names, self._cache, Snapshot(plan.seen))
            return with_messages(plan, idle)
        return plan


def _cpp_of(job: Job, roots: Sequence[str], inputs: Inputs) -> "Project | None":
    if not job.reads_cpp:
        return None
    from tdgen.build.project.cpp import cpp_of

    return cpp_of(job, roots, inputs)


def _failing_alone(job: Job) -> AbstractContextManager[None]:
    """A part of a project stops no other, and its plan tells of its failure."""
    return suppress(TdgenError) if job.folders else nullcontext()
