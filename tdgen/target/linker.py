"""Finding and running `ld.lld`."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from tdgen.diagnostics import error, note
from tdgen.target.machine import Machine

_ROCM_VARIABLES = ("ROCM_PATH", "ROCM_ROOT", "ROCM_HOME")
_ROCM_FOLDER = "/opt/rocm"
_MOST_NOTES = 4
# The first releases of LLD that know code object 6, and llvmlite's bitcode.
_FOR_CODE_OBJECTS, _FOR_BITCODE = 19, 22
_INSTALL = "install LLVM's lld, or pip install 'tdgen[link]'"


def code_object(relocatable: bytes) -> bytes:
    """The shared object that the HSA runtime loads."""
    flags = ["-shared", "--no-undefined"]
    return _run("a code object", _FOR_CODE_OBJECTS, relocatable, flags)


def object_from_bitcode(bitcode: bytes, machine: Machine) -> bytes:
    """ld.lld holds a whole LLVM, with the assembler that llvmlite lacks."""
    flags = [
        *("--relocatable", "--lto-O0", f"--lto-CGO{machine.opt_level}"),
        *("-mllvm", f"-mcpu={machine.chip}"),
        *("-mllvm", f"-mattr={','.join(machine.features)}"),
    ]
    return _run("inline assembly in an object", _FOR_BITCODE, bitcode, flags)


def _candidates() -> Iterator[list[str]]:
    """Debian adds the release to the name, as in `ld.lld-22`."""
    homes = [*filter(None, map(os.environ.get, _ROCM_VARIABLES)), _ROCM_FOLDER]
    folders = [*os.get_exec_path(), *(f"{home}/llvm/bin" for home in homes)]
    for folder in map(Path, filter(None, folders)):
        numbered = sorted((p.name for p in folder.glob("ld.lld-[0-9]*")), reverse=True)
        for name in ("ld.lld", *numbered):
            if found := which(name, path=folder):
                yield [found]
    if find_spec("ziglang"):
        yield [sys.executable, "-m", "ziglang", "ld.lld"]


def _release(command: Sequence[str]) -> int:
    """0 for a program that does not run, or does not say."""
    try:
        done = subprocess.run([*command, "--version"], capture_output=True, check=False)
    except OSError:
        return 0
    return int(found[1]) if (found := re.search(rb"LLD (\d+)", done.stdout)) else 0


def _linker(purpose: str, wanted: int) -> tuple[int, list[str]]:
    """The first that is new enough. Failing that the newest, which may yet do."""
    older = []
    for command in _candidates():
        if (release := _release(command)) >= wanted:
            return release, command
        older += [(release, command)] * bool(release)
    if not older:
        message = f"{purpose} needs ld.lld, which is neither on PATH nor in ROCm"
        raise error(message, None, note(_INSTALL))
    return max(older)


def _run(purpose: str, wanted: int, given: bytes, flags: Sequence[str]) -> bytes:
    release, command = _linker(purpose, wanted)
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "kernel.o"), Path(folder, "linked")
        source.write_bytes(given)
        done = subprocess.run(
            [*command, *flags, source, "-o", result], capture_output=True, check=False
        )
        if not done.returncode:
            return result.read_bytes()
    said = done.stderr.decode(errors="replace").replace(str(source), source.name)
    lines = [line.rpartition("error: ")[2] for line in said.splitlines() if line]
    first, *rest = lines or [f"it stopped with status {done.returncode}"]
    if release < wanted:
        rest.insert(0, f"{purpose} needs LLD {wanted}, not {release}: {_INSTALL}")
    raise error(f"ld.lld failed: {first}", None, *map(note, rest[:_MOST_NOTES]))
