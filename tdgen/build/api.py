"""`tdgen.generate`: the command as a function."""

import os
from collections.abc import Iterable

from tdgen.build.cache.store import Cache, default_folder
from tdgen.build.job import Job, emit_kinds
from tdgen.build.reporting.console import Console
from tdgen.build.reporting.results import Result
from tdgen.build.runner import Runner
from tdgen.diagnostics import error

_Path = str | os.PathLike[str]


def generate(
    inputs: _Path | Iterable[_Path],
    output: _Path | None,
    *,
    include_dirs: _Path | Iterable[_Path] = (),
    defines: str | Iterable[str] = (),
    dialect: str | Iterable[str] | None = None,
    hooks: str | Iterable[str] = (),
    templates: _Path | Iterable[_Path] = (),
    depfile: _Path | None = None,
    strict: bool = False,
    check_intrinsics: bool = False,
    check: bool = False,
    cache: bool = True,
    emit: str | Iterable[str] = "python",
    cpp: _Path | Iterable[_Path] = (),
    no_cpp: bool = False,
    stamp: _Path | None = None,
) -> Result:
    """Generate the dialects of `inputs` into the package `output`, as `tdgen` does.

    Nothing is printed. With `check`, or with `output=None`, nothing is written either,
    and the result tells what was found. Bad input raises `tdgen.TdgenError` and leaves
    the output as it was. Of a project, the dialects that do not fail are written first.
    """
    job = Job(
        inputs=_strings(inputs),
        output=None if output is None else os.fspath(output),
        include_dirs=_strings(include_dirs),
        defines=_strings(defines),
        dialect=_strings(dialect or ()),
        hooks=_strings(hooks),
        templates=_strings(templates),
        depfile=None if depfile is None else os.fspath(depfile),
        strict=strict,
        check_intrinsics=check_intrinsics,
        emit=emit_kinds(_strings(emit)),
        cpp=_strings(cpp),
        no_cpp=no_cpp,
        stamp=None if stamp is None else os.fspath(stamp),
    )
    if not job.inputs:
        raise ValueError("generate() needs at least one input")
    if output is None and (check or depfile or stamp):
        raise ValueError("check, depfile and stamp need an output")
    store = Cache(default_folder()) if cache else None
    runner = Runner(store, Console(quiet=True))
    plan = runner.finish(runner.plans([job])[0], check)
    result = plan.result
    if result.failed:
        errors = (message.plain for message in plan.messages if message.is_error)
        raise error("\n".join([f"{', '.join(result.failed)} failed:", *errors]))
    return result


def _strings(values: _Path | Iterable[_Path]) -> tuple[str, ...]:
    if isinstance(values, str | os.PathLike):
        return (os.fspath(values),)
    return tuple(os.fspath(value) for value in values)
