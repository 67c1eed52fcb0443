"""Using a second core: for several jobs at once, and to parse while tdgen loads."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tdgen.build.cache import Cache
from tdgen.build.job import Job
from tdgen.build.plan import Plan

# A forked worker inherits this, with all that its parent has imported and compiled.
_plan: Callable[[Job], Plan]


def plan_all(plan: Callable[[Job], Plan], jobs: Sequence[Job]) -> list[Plan]:
    cores = _cores()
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


@contextmanager
def parsing_ahead(job: Job, cache: Cache | None) -> Iterator[None]:
    """Meanwhile another process caches the job's syntax, and imports pyparsing for it."""
    # Reading a pipe there would take its text from the real reader.
    if not cache or _cores() < 2 or not all(map(os.path.isfile, job.inputs)):
        yield
        return
    if not (child := os.fork()):
        try:
            from tdgen.tablegen.loader import parse_only

            for path in job.inputs:
                parse_only(path, job.include_dirs, job.defines, cache)
        finally:
            os._exit(0)  # Whatever went wrong, the parent finds it again.
    try:
        yield
    finally:
        os.waitpid(child, 0)


def _cores() -> int:
    """Only Linux forks safely, and starting Python afresh would cost what it saves."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def _in_worker(job: Job) -> Plan | None:
    made = _plan(job)
    return None if made.failure else made


def _die_quietly() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _size(job: Job) -> int:
    return sum(os.path.getsize(path) for path in job.inputs if os.path.isfile(path))
