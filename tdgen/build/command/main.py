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

_BUILD = os.path.dirname(os.path.dirname(__file__))


def run(argv: Sequence[str] | None) -> int:
    options = arguments.parse(argv)
    if options.cmake_dir:
        print(os.path.join(_BUILD, "tools", "cmake"))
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

    project = options.project
    if project and os.path.dirname(project):
        # Includes and hooks are sought in the working folder, so make it the same one.
        given = given._replace(
            include_dirs=tuple(map(os.path.abspath, given.include_dirs)),
            templates=tuple(map(os.path.abspath, given.templates)),
            cpp=tuple(map(os.path.abspath, given.cpp)),
        )
        for name in ("hook_stubs", "compile_commands", "against"):
            if path := getattr(options, name):
                setattr(options, name, os.path.abspath(path))
        os.chdir(os.path.dirname(project))

    def jobs() -> list[Job]:
        return _project_jobs(project, given) if project else [given]

    runner = Runner(cache, console, may_fork=True)
    if options.compile_commands:
        from tdgen.build.command.compile_commands import write_compile_commands

        write_compile_commands(options.compile_commands, jobs(), runner.pipeline)
    if options.watch:
        from tdgen.build.command.watch import Watcher

        Watcher(jobs, project, runner, console).run()
    if options.hook_stubs is not None:
        from tdgen.build.command.stubs import write_stubs

        write_stubs(options.hook_stubs, jobs(), runner.pipeline, console)
    return _run_once(jobs(), runner, console, options)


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


def _run_once(
    jobs: list[Job], runner: Runner, console: Console, options: argparse.Namespace
) -> int:
    plans = runner.plans(jobs, with_files=bool(options.against))
    results, check, breaks = [], options.check, False
    if options.against and not any(plan.failure for plan in plans):
        from tdgen.build.command.against import account

        console.progress("")
        breaks = account(plans, options.against, options.report_format or "text")
    for plan in plans:
        try:
            plan = runner.finish(plan, check)
        except Exception as failure:
            console.failure(failure)
        else:
            # The account has stdout to itself.
            console.finished(plan, with_diff=not options.against)
            results.append(plan.result)
    console.report(results)
    if len(results) < len(jobs):
        return 1
    console.summary(results, check, jobs[0])
    is_stale = breaks or not all(result.up_to_date for result in results)
    return int((check and is_stale) or any(result.failed for result in results))
