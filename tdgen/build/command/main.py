"""What the `tdgen` command does with its options."""

import argparse
import os
import sys
from collections.abc import Sequence

from tdgen.build.cache.store import Cache, default_folder
from tdgen.build.command import arguments
from tdgen.build.job import Job
from tdgen.build.reporting.console import Console
from tdgen.build.runner import Runner


def run(argv: Sequence[str] | None) -> int:
    options = arguments.parse(argv)
    if options.cmake_dir:
        print(
            os.path.join(os.path.dirname(os.path.dirname(__file__)), "tools", "cmake")
        )
        return 0
    console = Console(options.quiet, options.report)
    try:
        return _dispatch(options, console)
    except KeyboardInterrupt:
        console.progress("")
        if options.watch:
            return 0
        raise
    except Exception as failure:
        console.failure(failure)
        return 1


def _dispatch(options: argparse.Namespace, console: Console) -> int:
    cache = None if options.no_cache else Cache(default_folder())
    given = Job._make(
        tuple(value) if isinstance(value, list) else value
        for value in (getattr(options, field) for field in Job._fields)
    )
    if options.dump_json:
        from tdgen.build.records import dump_records

        dump_records(given, cache, console)
        sys.stdout.flush()
        return 0

    project, stubs = options.project, options.hook_stubs
    commands = options.compile_commands and os.path.abspath(options.compile_commands)
    if project and os.path.dirname(project):
        # Includes and hooks are sought in the working folder, so make it the same one.
        given = given._replace(
            include_dirs=tuple(map(os.path.abspath, given.include_dirs)),
            templates=tuple(map(os.path.abspath, given.templates)),
            cpp=tuple(map(os.path.abspath, given.cpp)),
        )
        stubs = stubs and os.path.abspath(stubs)
        os.chdir(os.path.dirname(project))

    def jobs() -> list[Job]:
        return _project_jobs(project, given) if project else [given]

    runner = Runner(cache, console, may_fork=True)
    if commands:
        from tdgen.build.command.compile_commands import write_compile_commands

        write_compile_commands(commands, jobs(), runner.pipeline)
    if options.watch:
        from tdgen.build.command.watch import Watcher

        Watcher(jobs, project, runner, console).run()
    if stubs is not None:
        from tdgen.build.command.stubs import write_stubs

        write_stubs(stubs, jobs(), runner.pipeline, console)
    return _run_once(jobs(), runner, console, options.check)


def _project_jobs(project: str, given: Job) -> list[Job]:
    """The project's jobs, with the command line's settings ahead of their own."""
    from tdgen.build.command.config import read_jobs

    return [
        job._replace(
            include_dirs=given.include_dirs + job.include_dirs,
            defines=given.defines + job.defines,
            hooks=given.hooks + job.hooks,
            templates=given.templates + job.templates,
            cpp=given.cpp + job.cpp,
            no_cpp=given.no_cpp or job.no_cpp,
            strict=given.strict or job.strict,
            check_intrinsics=given.check_intrinsics or job.check_intrinsics,
        )
        for job in read_jobs(project)
    ]


def _run_once(jobs: list[Job], runner: Runner, console: Console, check: bool) -> int:
    results = []
    for plan in runner.plans(jobs):
        try:
            plan = runner.finish(plan, check)
        except Exception as failure:
            console.failure(failure)
        else:
            console.messages(plan.messages)
            console.diff(plan.result.diff)
            results.append(plan.result)
    console.report(results)
    if len(results) < len(jobs):
        return 1
    console.summary(results, check, jobs[0])
    return int(any(r.failed or (check and not r.up_to_date) for r in results))
