"""`--watch`: running jobs again when a file that they consulted changes."""

import gc
import os
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from importlib import import_module
from typing import NoReturn

import watchfiles

from tdgen.backends.python.formatting import format_with_black
from tdgen.build.console import Console
from tdgen.build.job import Job
from tdgen.build.runner import Runner
from tdgen.build.snapshot import Snapshot
from tdgen.diagnostics import TdgenError

# Long enough for an editor to finish one save.
_SETTLE_MILLISECONDS = 10
# Events can be lost, as when a watched folder is replaced, so look anyway now and then.
_RECHECK_MILLISECONDS = 1000
_NAMES_SHOWN = 8


class Watcher:
    """`read_jobs` is asked again whenever the file `config` changes."""

    def __init__(
        self,
        read_jobs: Callable[[], list[Job]],
        config: str | None,
        runner: Runner,
        console: Console,
        report: bool,
    ) -> None:
        self._read_jobs = read_jobs
        self._config = config
        self._runner = runner
        self._console = console
        self._report = report
        self._config_seen: Snapshot | None = None
        self._jobs: list[Job] = []
        self._seen: dict[Job, Snapshot] = {}
        self._op_texts: dict[tuple[str, ...], dict[str, str]] = {}

    def run(self) -> NoReturn:
        self._refresh()
        # A warm cache has spared these so far, and the first edit needs them ready.
        import_module("tdgen.tablegen.grammar")
        format_with_black("ready = True\n")
        self._console.remark("tdgen: watching for changes; Ctrl-C stops")
        while True:
            folders = self._folders()
            # A folder may go before it is watched.
            with closing(_events(folders)) as events, suppress(FileNotFoundError):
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
            if job not in self._seen or not self._seen[job].is_current()
        ]
        for job in due:
            self._run(job)
        if due:
            self._runner.prepare()
            gc.collect()  # The command turns collection off; now nobody is waiting.
        return reconfigured or bool(due)

    def _configure(self) -> None:
        self._config_seen = Snapshot()
        if self._config:
            self._config_seen.observe(self._config)
        self._seen.clear()
        try:
            self._jobs = self._read_jobs()
        except TdgenError as failure:
            self._jobs = []
            self._console.error(failure)

    def _run(self, job: Job) -> None:
        self._console.start_clock()
        seen = self._seen[job] = Snapshot()
        try:
            build = self._runner.build(job, seen)
        except Exception as failure:
            if isinstance(failure, TdgenError):
                self._console.error(failure)
            else:
                # A fault of tdgen's own, which half-typed input is the likeliest to find.
                traceback.print_exc()
            self._console.remark("tdgen: the output is unchanged; waiting for a fix")
            return
        identity = (*job.inputs, job.output or "", job.dialect or "")
        earlier = self._op_texts.get(identity, build.op_texts)
        self._op_texts[identity] = build.op_texts
        for line in _op_changes(earlier, build.op_texts):
            self._console.remark(line)
        if self._report:
            self._console.report(build.result.dialects)
        self._console.summary([build.result], False, job.output is not None)

    def _folders(self) -> set[str]:
        """Folders, not files: editors save by replacing, and absent files may appear."""
        snapshots = filter(None, [self._config_seen, *self._seen.values()])
        paths = [path for snapshot in snapshots for path in snapshot.states]
        paths += [os.path.realpath(path) for path in paths if os.path.islink(path)]
        return set(map(_nearest_folder, set(map(os.path.dirname, paths))))


def _events(folders: set[str]) -> Generator[object, None, None]:
    yield from watchfiles.watch(
        *folders,
        watch_filter=None,
        step=_SETTLE_MILLISECONDS,
        rust_timeout=_RECHECK_MILLISECONDS,
        yield_on_timeout=True,
        recursive=False,
        ignore_permission_denied=True,
    )


def _nearest_folder(path: str) -> str:
    path = os.path.abspath(path)
    return path if os.path.isdir(path) else _nearest_folder(os.path.dirname(path))


def _op_changes(old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
    groups = {
        "added": [name for name in new if name not in old],
        "removed": [name for name in old if name not in new],
        "changed": [name for name in new if old.get(name, new[name]) != new[name]],
    }
    for verb, names in groups.items():
        if names:
            yield f"tdgen: {verb} {_some_of(names)}"


def _some_of(names: Sequence[str]) -> str:
    shown, hidden = ", ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
    return f"{shown} and {hidden} more" if hidden > 0 else shown
