"""Running jobs, or proving from the cache that they have nothing to do."""

import marshal
import os
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.cache.store import Cache
from tdgen.build.job import Job
from tdgen.build.plan import Claim, Plan
from tdgen.build.reporting.console import Console
from tdgen.build.reporting.results import Message, pack, unpack
from tdgen.build.writing.claims import without_rivals
from tdgen.build.writing.targets import mark_as_built

if TYPE_CHECKING:
    from tdgen.build.pipeline import Pipeline


class Runner:
    """Each finished job leaves a receipt: the state of all that it read and wrote."""

    def __init__(
        self, cache: Cache | None, console: Console, may_fork: bool = False
    ) -> None:
        """A library must not fork its caller, which may have threads."""
        self._may_fork = may_fork
        self._cache = cache
        self._console = console

    @cached_property
    def pipeline(self) -> "Pipeline":
        from tdgen.build.pipeline import Pipeline

        return Pipeline(self._cache, self._console, self._may_fork)

    def plans(self, jobs: Sequence[Job], with_files: bool = False) -> list[Plan]:
        """Work out every job before any is written, since two may want one place."""
        recalled = [None if with_files else self._recall(job) for job in jobs]
        due = [job for job, plan in zip(jobs, recalled, strict=True) if plan is None]
        made = iter(self._plan_all(due) if due else ())
        return without_rivals([plan or next(made) for plan in recalled])

    def finish(self, plan: Plan, check: bool = False) -> Plan:
        """Write the plan's files, and add their states to `plan.seen`."""
        if plan.failure:
            raise plan.failure
        job = plan.job
        if plan.files is not None:
            from tdgen.build.writing.publish import publish

            plan = publish(plan, check)
            # What came from a pipe cannot be compared with what comes next time.
            from_files = job.folders or all(map(plan.seen.get, job.inputs))
            # A check ignores a build tool's files, so it cannot vouch for them.
            is_settled = plan.result.up_to_date and not (job.depfile or job.stamp)
            if self._cache and from_files and (is_settled or not check):
                idle = plan.result._replace(changed=(), removed=())
                receipt = plan.seen, idle, plan.messages, plan.claims, plan.rule
                self._cache.put(_receipt_key(job), marshal.dumps(pack(receipt)))
        if plan.rule[0] and not (check or plan.result.failed):
            mark_as_built(*plan.rule, changed=not plan.result.up_to_date)
        return plan

    def _plan_all(self, jobs: Sequence[Job]) -> list[Plan]:
        if not self._may_fork:
            return list(map(self.pipeline.plan, jobs))
        from tdgen.build.parallel import plan_all

        return plan_all(
            lambda job: self.pipeline.plan(job), jobs, self._cache, self._console
        )

    def _recall(self, job: Job) -> Plan | None:
        receipt = self._cache.get(_receipt_key(job)) if self._cache else None
        if receipt is None:
            return None
        states, result, messages, claims, rule = marshal.loads(receipt)
        if not Snapshot(states).is_current():
            return None
        told, claims = tuple(map(Message._make, messages)), map(Claim._make, claims)
        return Plan(job, states, unpack(result), told, tuple(claims), rule=rule)


def _receipt_key(job: Job) -> str:
    # An input's real place decides which MLIR tree it lies in.
    places = [os.getcwd(), *map(os.path.realpath, job.inputs)]
    return f"receipt {job} {places} {sys.path if job.hooks else ''}"
