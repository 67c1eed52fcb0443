"""The C++ of a job, as the translator takes it."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tdgen.build.job import Job
from tdgen.build.records import Inputs
from tdgen.diagnostics import error

if TYPE_CHECKING:
    from tdgen.backends.translation.project import Project


def cpp_of(job: Job, roots: Sequence[str], inputs: Inputs) -> "Project | None":
    if not job.reads_cpp:
        return None
    from tdgen.backends.translation.project import Project

    folders = list(filter(os.path.isdir, job.cpp))
    named = [path for path in job.cpp if path not in folders]
    paths = [*inputs.seen.tree([*job.folders, *folders]).cpp, *named]
    for path in paths:
        inputs.seen.observe(path)
    if missing := [path for path in named if not os.path.isfile(path)]:
        raise error(f"--cpp: '{missing[0]}' is no folder or file")
    classes = [item for root in roots for item in inputs.survey(root).classes]
    project = Project(
        _root(job), paths, classes, inputs.read, job.defines, inputs.classes_in
    )
    project.prepare()
    return project


def _root(job: Job) -> str:
    """What places in the output are relative to. The working folder plays no part."""
    paths = map(os.path.abspath, job.folders or (*job.inputs, *job.cpp))
    return os.path.commonpath(
        [p if os.path.isdir(p) else os.path.dirname(p) for p in paths]
    )
