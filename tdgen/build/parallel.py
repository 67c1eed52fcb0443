"""Using more cores: for several jobs at once, and to parse while tdgen loads.

A child only saves its parent time. Whatever goes wrong in one, the parent finds again,
and a child ends by itself even if its parent is killed.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tdgen.build.cache.store import Cache
from tdgen.build.job import Job
from tdgen.build.plan import Plan
from tdgen.build.reporting.console import Console

# As many as one byte can number.
_JOBS_SHARED = 256
# Each comes to copy much of its parent's memory.
_MOST_PROCESSES = 8
_MADE_AHEAD = ("syntax", "scan ", "template ")
_COMPILED = "the stock templates are compiled"


def plan_all(
    plan: Callable[[Job], Plan],
    jobs: Sequence[Job],
    cache: Cache | None,
    console: Console,
) -> list[Plan]:
    """`plan` imports the generator when it is first called."""
    if _cores() < 2:
        return list(map(plan, jobs))
    # The first job does what all have in common: imports, templates and the base.
    smallest = min(jobs, key=lambda job: ("python" not in job.emit, _weight(job)))
    others = [job for job in jobs if job != smallest]
    with _parsing_ahead([smallest, *sorted(others, key=_weight)[-1:]], cache):
        plans = {smallest: plan(smallest)}
    plans.update(zip(others, side_by_side(plan, others, console), strict=True))
    return [plans[job] for job in jobs]


def side_by_side(
    plan: Callable[[Job], Plan],
    jobs: Sequence[Job],
    console: Console,
    may_fork: bool = True,
) -> list[Plan]:
    if not may_fork or len(jobs) < 2 or _cores() < 2:
        return list(map(plan, jobs))
    order = sorted(jobs, key=_weight, reverse=True)
    queue, filling = os.pipe()
    os.write(filling, bytes(range(min(len(order), _JOBS_SHARED))))
    os.close(filling)

    def share() -> Iterator[tuple[Job, Plan]]:
        while taken := os.read(queue, 1):
            yield order[taken[0]], plan(order[taken[0]])

    def help_out() -> bytes:
        console.quiet = True
        return pickle.dumps([(job, made) for job, made in share() if not made.failure])

    helpers = min(_cores(), len(order), _MOST_PROCESSES) - 1
    answers = [_in_child(help_out) for _ in range(helpers)]
    plans = dict(share())
    os.close(queue)
    for answer in answers:
        with suppress(EOFError, pickle.UnpicklingError):
            plans.update(pickle.loads(answer()))
    return [plans.get(job) or plan(job) for job in jobs]


@contextmanager
def _parsing_ahead(jobs: Sequence[Job], cache: Cache | None) -> Iterator[None]:
    """Meanwhile a child caches the jobs' syntax, and then the compiled templates."""
    if not cache or not all(_gains_by_help(job, cache) for job in jobs):
        yield
        return
    news, telling = os.pipe()
    templates = None
    if "python" in jobs[0].emit and not cache.get(_COMPILED):
        # On a first run both sides need Jinja and pyparsing, so they are imported once.
        import tdgen.tablegen.grammar  # noqa: F401
        from tdgen.backends.rendering.templates import Templates

        templates = Templates(None, cache)

    def parse() -> bytes:
        os.close(news)
        cache.on_put = lambda: os.write(telling, b".")
        for job in jobs:
            _prepare(job, cache)
        if templates:
            templates.load_all()
            cache.put(_COMPILED, b"yes")
        return b""

    wait = _in_child(parse)
    os.close(telling)
    cache.may_come = lambda key: key.startswith(_MADE_AHEAD) and bool(
        os.read(news, 4096)
    )
    try:
        yield
    finally:
        cache.may_come = lambda key: False
    while os.read(news, 4096):
        pass
    os.close(news)
    wait()


def _gains_by_help(job: Job, cache: Cache) -> bool:
    # Reading a pipe in the child would take its text from the real reader.
    if not job.folders:
        return all(map(os.path.isfile, job.inputs))
    return not cache.get(_prepared(job))


def _prepared(job: Job) -> str:
    return f"prepared {[*map(os.path.abspath, job.folders)]}"


def _prepare(job: Job, cache: Cache) -> None:
    from tdgen.tablegen.loader import parse_only

    done: set[str] = set()
    if not job.folders:
        for path in job.inputs:
            parse_only(path, job.include_dirs, job.defines, cache, done)
        return
    from tdgen.build.project.cpp import cpp_of
    from tdgen.build.project.parts import likely_roots
    from tdgen.build.records import Inputs
    from tdgen.tablegen import HeadStart

    inputs = Inputs(job, cache, Console(quiet=True), HeadStart())
    for path in likely_roots(job, inputs):
        parse_only(path, *inputs.settings(path), cache, done)
    if job.reads_cpp:
        cpp_of(job, (), inputs)
    cache.put(_prepared(job), b"yes")


def _in_child(work: Callable[[], bytes]) -> Callable[[], bytes]:
    """Start `work`. Gives a function that waits for its answer, empty if it failed."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(reading)
            with open(writing, "wb") as channel:
                channel.write(work())
        finally:
            os._exit(0)
    os.close(writing)

    def answer() -> bytes:
        with open(reading, "rb") as channel:
            data = channel.read()
        os.waitpid(child, 0)
        return data

    return answer


def _cores() -> int:
    """Only Linux forks safely, and starting Python afresh would cost what it saves."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def _weight(job: Job) -> tuple[bool, int]:
    """Slow jobs go first. Importing a job's own hooks usually takes longest of all."""
    sizes = (os.path.getsize(path) for path in job.inputs if os.path.isfile(path))
    return bool(job.hooks), sum(sizes)
