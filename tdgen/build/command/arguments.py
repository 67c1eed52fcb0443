"""The options of the `tdgen` command."""

import argparse
from collections.abc import Sequence
from functools import partial

from tdgen import __version__
from tdgen.build.job import EMIT_KINDS, emit_kinds

_USAGE = """\
%(prog)s PROJECT_DIR -o DIR [options]
       %(prog)s FILE.td... -o DIR [options]
       %(prog)s FILE.td --dump-json [-o FILE]
       %(prog)s [options]      (every job in [tool.tdgen] of pyproject.toml)"""
_EPILOG = "exit status: 0 done, 1 bad input or stale output under --check, 2 bad usage"
_REPORT_FORMS, _ACCOUNT_FORMS = ("grouped", "full", "json"), (
    "text",
    "markdown",
    "json",
)
_OF_ONE_JOB = ("output", "depfile", "stamp", "emit", "dialect")
_NEED_NO_OUTPUT = (
    "report",
    "check_intrinsics",
    "hook_stubs",
    "compile_commands",
    "against",
)
_NOT_WITH_JSON = (
    "emit dialect hooks templates check watch strict report hook_stubs check_intrinsics"
    " cpp no_cpp stamp compile_commands against"
)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """`project` is the `pyproject.toml` whose jobs are to run, if there is no input."""
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if not options.against:
        options.report = options.report_format or (options.report and "grouped")
    if problem := _misuse(options):
        parser.error(problem)
    try:
        options.emit = emit_kinds(options.emit)
    except ValueError as unknown:
        parser.error(f"--emit: {unknown}")
    options.project = None
    if not (options.inputs or options.cmake_dir):
        from tdgen.build.command.config import find_project

        options.project = find_project()
        if options.project is None:
            parser.error("give an input file, or list jobs in a pyproject.toml")
    return options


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

    add(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="a project's folder, or TableGen files",
    )
    add("-o", dest="output", metavar="DIR", help="the package to generate into")
    repeated(
        "--emit", "emit", "KINDS", f"any of {','.join(EMIT_KINDS)} (default: python)"
    )
    repeated("-I", "include_dirs", "DIR", "look for includes here too")
    repeated("-D", "defines", "NAME", "define a preprocessor macro")
    repeated(
        "--dialect", "dialect", "NAME", "only this dialect (default: each input's)"
    )
    repeated("--cpp", "cpp", "DIR", "translate the C++ below this folder too")
    switch("--no-cpp", text="read only the .td files")
    repeated("--hooks", "hooks", "MODULE", "a Python module that stands in for C++")
    repeated("--templates", "templates", "DIR", "override or add Jinja templates")
    add("-d", dest="depfile", metavar="DEPFILE", help="write a Make/Ninja depfile")
    add("--stamp", metavar="FILE", help="a file that changes whenever any output does")
    switch("--check", text="write nothing; show a diff and fail if output is stale")
    switch("--watch", text="regenerate whenever an input changes")
    switch("--strict", text="fail on a gap in syntax, verification or a rewrite rule")
    switch("--report", text="list the hooks that would close gaps, most useful first")
    add("--against", metavar="DIR", help="say what has changed since this output")
    formats = dict.fromkeys(_REPORT_FORMS + _ACCOUNT_FORMS)
    text = "--report, or the account of --against, in this form"
    add("--report-format", choices=formats, help=text)
    add("--hook-stubs", metavar="FILE.py", help="write a stub for each missing hook")
    switch("--check-intrinsics", text="compare ops with LLVM's intrinsic definitions")
    switch("--dump-json", text="print the records in llvm-tblgen's JSON")
    text = "write the include folders for LLVM's TableGen language server"
    add("--compile-commands", metavar="FILE.yml", help=text)
    switch("--cmake-dir", text="print the folder for find_package(tdgen), and exit")
    switch("--no-cache", text="neither read nor write the cache")
    switch("-q", "--quiet", text="print only errors")
    add("--version", action="version", version=f"tdgen {__version__}")
    return parser


def _misuse(options: argparse.Namespace) -> str | None:
    if "" in (options.output, options.depfile, options.stamp):
        return "-o, -d and --stamp need a path that is not empty"
    if options.against is not None and (
        options.watch or options.report or not options.against
    ):
        return (
            "--against needs a folder, and cannot be combined with --watch or --report"
        )
    forms = _ACCOUNT_FORMS if options.against else _REPORT_FORMS
    if options.report_format not in (None, *forms):
        which = "with" if options.against else "without"
        return f"{which} --against, --report-format is one of {', '.join(forms)}"
    if options.cpp and options.no_cpp:
        return "--cpp and --no-cpp cannot be combined"
    if options.check and options.watch:
        return "--check and --watch cannot be combined"
    if options.hook_stubs is not None and (options.check or options.watch):
        return "--hook-stubs cannot be combined with --check or --watch"
    if options.dump_json:
        for name in _NOT_WITH_JSON.split():
            if getattr(options, name):
                return f"--dump-json and --{name.replace('_', '-')} cannot be combined"
        if len(options.inputs) != 1:
            return "--dump-json takes one input file"
        if options.depfile and options.output in (None, "-"):
            return "-d needs -o"
    elif not options.inputs:
        if any(getattr(options, name) for name in _OF_ONE_JOB):
            return "-o, -d, --stamp, --emit and --dialect need an input file"
    elif options.output is None:
        only_looks = any(getattr(options, name) for name in _NEED_NO_OUTPUT)
        checks_output = options.check and not options.against
        if checks_output or options.depfile or options.stamp or not only_looks:
            return "name the output folder with -o DIR"
    return None
