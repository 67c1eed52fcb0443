"""The C++ of a job, as the translator takes it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from tdgen.backends.translation.ods_classes import OdsClass
from tdgen.backends.translation.project import Project, model
from tdgen.backends.translation.sources import Found, Sources
from tdgen.build.cache.results import remembered_for_each
from tdgen.build.job import Job
from tdgen.build.records import Inputs
from tdgen.diagnostics import TdgenError, error


class _Observed(Sources):
    def __init__(self, job: Job, inputs: Inputs) -> None:
        self._job, self._inputs = job, inputs

    def read(self, path: str) -> bytes:
        return self._inputs.read(path)

    def state(self, path: str) -> bytes | None:
        return self._inputs.seen.states[path]

    def scanned(
        self, paths: Sequence[str], scan: Callable[[bytes], Found]
    ) -> dict[str, Found]:
        job, inputs = self._job, self._inputs
        key = f"scan {scan.__name__} {os.getcwd()} {job.folders} {job.cpp}"
        return remembered_for_each(
            inputs.results, key, inputs.seen, paths, lambda path: scan(self.read(path))
        )

    def classes_in(self, path: str, include_dir: str) -> Sequence[OdsClass]:
        self._inputs.include_dirs.setdefault(path, (include_dir,))
        with suppress(TdgenError):
            return self._inputs.survey(path).classes
        return ()


def cpp_of(job: Job, roots: Sequence[str], inputs: Inputs) -> Project:
    folders = list(filter(os.path.isdir, job.cpp))
    named = [path for path in job.cpp if path not in folders]
    paths = [*inputs.seen.tree([*job.folders, *folders]).cpp, *named]
    for path in paths:
        inputs.seen.observe(path)
    if missing := [path for path in named if not os.path.isfile(path)]:
        raise error(f"--cpp: '{missing[0]}' is no folder or file")
    # Before any fork, as each dialect needs it.
    if roots:
        model()
    classes = [item for root in roots for item in inputs.survey(root).classes]
    return Project(_root(job), paths, classes, _Observed(job, inputs), job.defines)


def _root(job: Job) -> str:
    """What places in the output are relative to. The working folder plays no part."""
    paths = map(os.path.abspath, job.folders or (*job.inputs, *job.cpp))
    return os.path.commonpath(
        [p if os.path.isdir(p) else os.path.dirname(p) for p in paths]
    )
