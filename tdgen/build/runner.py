"""Running a job, or proving from the cache that it has nothing to do."""

import marshal
import os
import sys
from functools import cached_property
from typing import TYPE_CHECKING

from tdgen.build.cache import Cache
from tdgen.build.console import Console
from tdgen.build.job import Job
from tdgen.build.results import Result, pack, unpack
from tdgen.build.snapshot import Snapshot

if TYPE_CHECKING:
    from tdgen.build.pipeline import Build, Pipeline


class Runner:
    """Each finished job leaves a stamp: the state of all that it read and wrote."""

    def __init__(self, cache: Cache | None, console: Console) -> None:
        self._cache = cache
        self._console = console

    def run(self, job: Job, check: bool = False) -> Result:
        return self._recall(job) or self.build(job, Snapshot(), check).result

    def build(self, job: Job, seen: Snapshot, check: bool = False) -> "Build":
        """Run the job whatever its stamp says."""
        build = self._pipeline.run(job, seen, check)
        result = build.result
        coloured = tuple(warning.render(colour=True) for warning in build.warnings)
        self._warn(result.warnings, coloured)
        # What came from a pipe cannot be compared with what comes next time.
        from_files = all(seen.states.get(path) for path in job.inputs)
        # A check ignores the depfile, so it cannot vouch for a job that has one.
        is_settled = not check or (result.up_to_date and not job.depfile)
        if self._cache and from_files and is_settled:
            states = seen.states | build.outputs
            stamp = states, pack(result.dialects), result.warnings, coloured
            self._cache.put(_stamp_key(job), marshal.dumps(stamp))
        return build

    def prepare(self) -> None:
        """Make the next build of the latest job quicker."""
        self._pipeline.prepare()

    @cached_property
    def _pipeline(self) -> "Pipeline":
        from tdgen.build.pipeline import Pipeline

        return Pipeline(self._cache, self._console)

    def _recall(self, job: Job) -> Result | None:
        stamp = self._cache.get(_stamp_key(job)) if self._cache else None
        if stamp is None:
            return None
        states, dialects, warnings, coloured = marshal.loads(stamp)
        if not Snapshot(states).is_current():
            return None
        self._warn(warnings, coloured)
        return Result(unpack(dialects), warnings)

    def _warn(self, plain: tuple[str, ...], coloured: tuple[str, ...]) -> None:
        for warning in coloured if self._console.colour else plain:
            self._console.remark(warning)


def _stamp_key(job: Job) -> str:
    # An input's real place decides which MLIR tree it lies in.
    places = [os.getcwd(), *map(os.path.realpath, job.inputs)]
    return f"stamp {job} {places} {sys.path if job.hooks else ''}"
