"""Link, optimise and compile LLVM IR: a `Job` as JSON on stdin, the result on stdout.

A fault that this program finds itself is JSON on stdout, with the status `FAULT`.
LLVM's own go to stderr, with any other status.
"""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

FAULT = 3

_TARGET_LINES = re.compile(r"^target (triple|datalayout) = .*$", re.MULTILINE)
_FEATURES_OF_ANY_WAVE = re.compile(r'("target-features"=")(?![^"]*wavefrontsize)')
# The linkages of definitions that reach the object's symbol table.
_EXPORTED = ("external", "weak_any", "weak_odr")


class Job(NamedTuple):
    ir: str
    # asm, obj or bitcode.
    kind: str
    triple: str
    chip: str
    features: str
    opt_level: int
    # The paths of bitcode files.
    link: Sequence[str]
    # IR that defines what neither the module nor those files do.
    fallback: str


def _finish(output: bytes, status: int = 0) -> NoReturn:
    sys.stdout.buffer.write(output)
    sys.stdout.buffer.flush()
    # Taking LLVM's objects apart would only cost time.
    os._exit(status)


def _fail(fault: str, *details: str) -> NoReturn:
    _finish(json.dumps([fault, *details]).encode(), FAULT)


def _symbols(module: Any) -> Iterator[Any]:
    yield from module.functions
    yield from module.global_variables


def _defined(module: Any) -> set[str]:
    return {symbol.name for symbol in _symbols(module) if not symbol.is_declaration}


def _library(llvm: Any, path: str, module: Any) -> Any:
    try:
        library = llvm.parse_bitcode(Path(path).read_bytes())
    except OSError as problem:
        _fail("library", path, problem.strerror or "")
    except RuntimeError as problem:
        _fail("library", path, str(problem).strip().splitlines()[-1])
    if library.triple.partition("-")[0] not in ("", module.triple.partition("-")[0]):
        _fail("library", path, f"it is for {library.triple}")
    return library


def _link(llvm: Any, module: Any, job: Job) -> None:
    """Take from the libraries only what is needed, whatever their order."""
    own, exported = _defined(module), (llvm.Linkage.external, llvm.Linkage.weak_odr)
    libraries = [(path, _library(llvm, path, module)) for path in job.link]
    libraries.append(("", llvm.parse_assembly(job.fallback)))
    for _, library in libraries:
        library.triple, library.data_layout = module.triple, module.data_layout
        for symbol in _symbols(library):
            if not symbol.is_declaration and symbol.linkage in exported:
                symbol.linkage = llvm.Linkage.linkonce_odr
    offers = [_defined(library) for _, library in libraries]
    asked: set[str] = set()
    while wanted := {s.name for s in _symbols(module) if s.is_declaration} - asked:
        # llvmlite cannot list aliases, so any library may have a name that none offers.
        is_hidden = any(not n.startswith("llvm.") for n in wanted.difference(*offers))
        for (path, library), offer in zip(libraries, offers, strict=True):
            if is_hidden or wanted & offer:
                try:
                    module.link_in(library, preserve=True)
                except RuntimeError as problem:
                    _fail("library", path, str(problem).strip())
        asked |= wanted
    for symbol in _symbols(module):
        is_linked = not (symbol.is_declaration or symbol.name in own)
        if is_linked and not symbol.name.startswith("llvm."):
            symbol.linkage = llvm.Linkage.internal


def _with_features(llvm: Any, module: Any, features: str) -> Any:
    """A library function's own features would replace the target's, its wave size too."""
    text = _FEATURES_OF_ANY_WAVE.sub(lambda key: f"{key[1]}{features},", str(module))
    return llvm.parse_assembly(text)


def _optimise(llvm: Any, module: Any, machine: Any, level: int) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    # As `opt` has it.
    tuning.loop_vectorization = tuning.slp_vectorization = level > 1
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)


def _check_intrinsics(module: Any) -> None:
    """LLVM takes an unknown one for an ordinary function, and says so only in print."""
    for function in module.functions:
        if function.is_declaration and "; Unknown intrinsic" in str(function):
            _fail("unknown", function.name)


def _check_kernels(module: Any) -> None:
    """The optimiser would delete one that nothing outside can name."""
    for function in module.functions:
        if function.linkage.name not in _EXPORTED and re.search(
            r"^define [^@]* amdgpu_kernel ", str(function), re.MULTILINE
        ):
            _fail("unexported", function.name, function.linkage.name)


def _check_defined(llvm: Any, module: Any) -> None:
    controls = (v for v in module.global_variables if v.name.startswith("__oclc_"))
    if missing := [
        symbol.name
        for symbol in (*module.functions, *controls)
        if symbol.is_declaration
        and symbol.linkage != llvm.Linkage.external_weak
        and not symbol.name.startswith("llvm.")
    ]:
        _fail("undefined", *missing)


def main() -> None:
    from llvmlite import binding as llvm  # type: ignore[import-untyped]

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.set_option("tdgen", "-pass-remarks=amdgpu-remove-incompatible-functions")
    job = Job(**json.load(sys.stdin.buffer))
    try:
        machine = llvm.Target.from_triple(job.triple).create_target_machine(
            job.chip, job.features, job.opt_level, reloc="pic", codemodel="default"
        )
        # As llc does, compile for the chip's own data layout. Line numbers stay true.
        head = f'target triple = "{job.triple}" target datalayout = "{machine.target_data}" '
        module = llvm.parse_assembly(head + _TARGET_LINES.sub("", job.ir))
        module.verify()
    except RuntimeError as problem:
        _fail("rejected", str(problem).removeprefix("LLVM IR parsing error\n"))
    _check_kernels(module)
    _link(llvm, module, job)
    if job.link and job.features:
        module = _with_features(llvm, module, job.features)
    _optimise(llvm, module, machine, job.opt_level)
    _check_intrinsics(module)
    _check_defined(llvm, module)
    if job.kind == "bitcode":
        _finish(module.as_bitcode())
    if job.kind == "asm":
        _finish(machine.emit_assembly(module).encode())
    _finish(machine.emit_object(module))


if __name__ == "__main__":
    main()
