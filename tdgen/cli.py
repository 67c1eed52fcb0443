"""The `tdgen` command: arguments in, exit status out."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from functools import partial

from tdgen import __version__
from tdgen.build.cache import Cache, default_folder
from tdgen.build.console import Console
from tdgen.build.job import Job
from tdgen.build.results import Result
from tdgen.build.runner import Runner

_USAGE = """\
%(prog)s FILE.td... -o DIR [options]
       %(prog)s FILE.td --dump-json [-o FILE]
       %(prog)s [options]      (every job in [tool.tdgen] of pyproject.toml)"""
_EPILOG = "exit status: 0 done, 1 bad input or stale output under --check, 2 bad usage"
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if problem := _misuse(options):
        parser.error(problem)
    project = None
    if not options.inputs:
        from tdgen.build.config import find_project

        project = find_project()
        if project is None:
            parser.error("give an input file, or list jobs in a pyproject.toml")

    console = Console(options.quiet)
    # A run keeps nearly all that it allocates, so collecting would only cost time.
    gc.disable()
    try:
        return _dispatch(options, project, console)
    except KeyboardInterrupt:
        console.progress("")
        return 0 if options.watch else _INTERRUPTED
    except OSError as failure:
        # A reader that leaves early, as `head` does, needs no message.
        if not isinstance(failure, BrokenPipeError):
            print(f"tdgen: error: {failure}", file=sys.stderr)
        # Keep Python from trying stdout again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as failure:
        _show_bad_input(failure, console)
        return 1
    finally:
        gc.freeze()
        gc.enable()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tdgen",
        usage=_USAGE,
        description="Generate Python MLIR dialects from TableGen definitions.",
        epilog=_EPILOG,
        allow_abbrev=False,
        # Asking for the terminal's width would import shutil on every run.
        formatter_class=partial(argparse.HelpFormatter, width=80),
    )
    add = parser.add_argument

    def repeated(flag: str, name: str, metavar: str, text: str) -> None:
        add(flag, dest=name, metavar=metavar, action="append", default=[], help=text)

    def switch(*flags: str, text: str) -> None:
        add(*flags, action="store_true", help=text)

    add("inputs", nargs="*", metavar="FILE.td", help="TableGen files, read separately")
    add("-o", dest="output", metavar="DIR", help="the package to generate into")
    repeated("-I", "include_dirs", "DIR", "look for includes here too")
    repeated("-D", "defines", "NAME", "define a preprocessor macro")
    add("--dialect", metavar="NAME", help="the dialect (default: each input's own)")
    repeated("--hooks", "hooks", "MODULE", "a Python module that stands in for C++")
    repeated("--templates", "templates", "DIR", "override or add Jinja templates")
    add("-d", dest="depfile", metavar="DEPFILE", help="write a Make/Ninja depfile")
    switch("--check", text="write nothing; show a diff and fail if output is stale")
    switch("--watch", text="regenerate whenever an input changes")
    switch("--strict", text="fail on a gap in syntax or verification")
    switch("--report", text="list each gap, and the hook that would close it")
    switch("--check-intrinsics", text="compare ops with LLVM's intrinsic definitions")
    switch("--dump-json", text="print the records in llvm-tblgen's JSON")
    switch("--no-cache", text="neither read nor write the cache")
    switch("-q", "--quiet", text="print only errors")
    add("--version", action="version", version=f"tdgen {__version__}")
    return parser


def _misuse(options: argparse.Namespace) -> str | None:
    if "" in (options.output, options.depfile):
        return "-o and -d need a path that is not empty"
    if options.check and options.watch:
        return "--check and --watch cannot be combined"
    if options.dump_json:
        unfit = "dialect hooks templates check watch strict report check_intrinsics"
        for name in unfit.split():
            if getattr(options, name):
                return f"--dump-json and --{name.replace('_', '-')} cannot be combined"
        if len(options.inputs) != 1:
            return "--dump-json takes one input file"
        if options.depfile and options.output in (None, "-"):
            return "-d needs -o"
    elif not options.inputs:
        if options.output or options.dialect or options.depfile:
            return "-o, -d and --dialect need an input file"
    elif options.output is None:
        only_looks = options.report or options.check_intrinsics
        if options.check or options.depfile or not only_looks:
            return "name the output folder with -o DIR"
    return None


def _dispatch(
    options: argparse.Namespace, project: str | None, console: Console
) -> int:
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

    if project and os.path.dirname(project):
        # Includes and hooks are sought in the working folder, so make it the same one.
        given = given._replace(
            include_dirs=tuple(map(os.path.abspath, given.include_dirs)),
            templates=tuple(map(os.path.abspath, given.templates)),
        )
        os.chdir(os.path.dirname(project))

    def jobs() -> list[Job]:
        return _project_jobs(project, given) if project else [given]

    runner = Runner(cache, console)
    if options.watch:
        from tdgen.build.watch import Watcher

        Watcher(jobs, project, runner, console, options.report).run()
    return _run_once(jobs(), runner, console, options.check, options.report)


def _project_jobs(project: str, given: Job) -> list[Job]:
    """The project's jobs, with the command line's settings ahead of their own."""
    from tdgen.build.config import read_jobs

    return [
        job._replace(
            include_dirs=given.include_dirs + job.include_dirs,
            defines=given.defines + job.defines,
            hooks=given.hooks + job.hooks,
            templates=given.templates + job.templates,
            strict=given.strict or job.strict,
            check_intrinsics=given.check_intrinsics or job.check_intrinsics,
        )
        for job in read_jobs(project)
    ]


def _run_once(
    jobs: list[Job], runner: Runner, console: Console, check: bool, report: bool
) -> int:
    results: list[Result] = []
    packages: set[str] = set()
    for job in jobs:
        try:
            result = runner.run(job, check)
            _claim(packages, job, result)
        except Exception as failure:
            _show_bad_input(failure, console)
            continue
        results.append(result)
        console.diff(result.diff)
        if report:
            console.report(result.dialects)
    if len(results) < len(jobs):
        return 1
    console.summary(results, check, wrote=jobs[0].output is not None)
    return int(check and not all(result.up_to_date for result in results))


def _claim(packages: set[str], job: Job, result: Result) -> None:
    """Two jobs with one package would undo each other's work on every run."""
    for dialect in result.dialects:
        package = os.path.normpath(os.path.join(job.output or "", dialect.folder))
        if package in packages:
            from tdgen.diagnostics import error, note

            advice = note("list the inputs of one dialect in one job")
            raise error(f"two jobs generate '{package}'", None, advice)
        packages.add(package)


def _show_bad_input(failure: Exception, console: Console) -> None:
    """Print a `TdgenError`. Anything else is a fault of tdgen's, and is raised again."""
    from tdgen.diagnostics import TdgenError

    if not isinstance(failure, TdgenError):
        raise failure
    console.error(failure)
