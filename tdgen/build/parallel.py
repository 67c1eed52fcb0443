"""Working out several jobs side by side."""

import os
import sys
from collections.abc import Callable, Sequence

from tdgen.build.job import Job
from tdgen.build.plan import Plan

# A forked worker inherits this, with all that its parent has imported and compiled.
_plan: Callable[[Job], Plan]


def plan_all(plan: Callable[[Job], Plan], jobs: Sequence[Job]) -> list[Plan]:
    """Only Linux forks safely, and starting Python afresh would cost what it saves."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if min(cores, len(jobs) - 1) < 2:
        return list(map(plan, jobs))
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    global _plan
    _plan = plan
    # The first job does what all have in common: imports, templates and the base.
    smallest = min(jobs, key=_size)
    plans: dict[Job, Plan | None] = {smallest: plan(smallest)}
    rest = sorted(set(jobs) - {smallest}, key=_size, reverse=True)
    pool = ProcessPoolExecutor(cores, get_context("fork"), _die_quietly)
    try:
        plans.update(zip(rest, pool.map(_in_worker, rest), strict=True))
    finally:
        pool.shutdown(cancel_futures=True)
    # A failure is found again here, where its traceback is not lost on the way.
    return [plans[job] or plan(job) for job in jobs]


def _in_worker(job: Job) -> Plan | None:
    made = _plan(job)
    return None if made.failure else made


def _die_quietly() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _size(job: Job) -> int:
    return sum(os.path.getsize(path) for path in job.inputs if os.path.isfile(path))
