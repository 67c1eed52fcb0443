"""`--watch`: running jobs again when a file that they read or wrote changes."""

import gc
import os
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import NoReturn

import watchfiles

from tdgen.build.cache.snapshot import Snapshot
from tdgen.build.job import Job
from tdgen.build.plan import Plan
from tdgen.build.reporting.console import Console
from tdgen.build.runner import Runner
from tdgen.build.writing.claims import without_rivals
from tdgen.diagnostics import TdgenError

# Long enough for an editor to finish one save.
_SETTLE_MILLISECONDS = 5
# Events can be lost, as when a watched folder is replaced, so look anyway now and then.
_RECHECK_MILLISECONDS = 1000
_RETRY_SECONDS = 0.2


class Watcher:
    """`read_jobs` is asked again whenever the file `config` changes."""

    def __init__(
        self,
        read_jobs: Callable[[], list[Job]],
        config: str | None,
        runner: Runner,
        console: Console,
    ) -> None:
        self._read_jobs = read_jobs
        self._config = config
        self._runner = runner
        self._console = console
        self._config_seen: Snapshot | None = None
        self._jobs: list[Job] = []
        self._plans: dict[Job, Plan] = {}

    def run(self) -> NoReturn:
        self._refresh()
        self._runner.pipeline.generator.warm_up()
        self._console.remark("tdgen: watching for changes; Ctrl-C stops")
        while True:
            folders = self._folders()
            with closing(_events(folders)) as events:
                for _ in events:
                    if self._refresh() and self._folders() != folders:
                        break

    def _refresh(self) -> bool:
        """Run what is out of date, and say whether there was any."""
        reconfigured = not (self._config_seen and self._config_seen.is_current())
        if reconfigured:
            self._configure()
        due = [
            job
            for job in self._jobs
            if job not in self._plans
            or not Snapshot(self._plans[job].seen).is_current()
        ]
        for job in due:
            self._run(job)
        if due:
            gc.collect()  # The command turns collection off; now nobody is waiting.
        return reconfigured or bool(due)

    def _configure(self) -> None:
        self._config_seen = Snapshot()
        if self._config:
            self._config_seen.observe(self._config)
        self._plans.clear()
        try:
            self._jobs = self._read_jobs()
        except TdgenError as failure:
            self._jobs = []
            self._console.failure(failure)

    def _run(self, job: Job) -> None:
        self._console.start_clock()
        plan = self._plans[job] = self._runner.pipeline.plan(job)
        checked = without_rivals(list(self._plans.values()))
        try:
            plan = self._runner.finish(next(p for p in checked if p.job == job))
        except Exception as failure:
            if isinstance(failure, TdgenError):
                self._console.failure(failure)
            else:
                # A fault of tdgen's own, which half-typed input is the likeliest to find.
                traceback.print_exc()
            self._console.remark("tdgen: the output is unchanged; waiting for a fix")
            return
        self._console.finished(plan)
        self._console.report([plan.result])
        self._console.summary([plan.result], False, job)

    def _folders(self) -> set[str]:
        """Folders, not files: editors save by replacing, and absent files may appear."""
        paths = [path for plan in self._plans.values() for path in plan.seen]
        paths += [self._config] if self._config else []
        paths += [os.path.realpath(path) for path in paths if os.path.islink(path)]
        return set(map(_nearest_folder, set(map(os.path.dirname, paths))))


def _events(folders: set[str]) -> Generator[object, None, None]:
    """Ends if watching fails: a folder may go, or a file's name may not be UTF-8."""
    with suppress(FileNotFoundError, RuntimeError, UnicodeError):
        yield from watchfiles.watch(
            *folders,
            watch_filter=None,
            step=_SETTLE_MILLISECONDS,
            rust_timeout=_RECHECK_MILLISECONDS,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=True,
        )
    time.sleep(_RETRY_SECONDS)
    yield None


def _nearest_folder(path: str) -> str:
    path = os.path.abspath(path)
    return path if os.path.isdir(path) else _nearest_folder(os.path.dirname(path))
