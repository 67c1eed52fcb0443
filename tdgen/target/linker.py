"""Finding and running `ld.lld`."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgen.diagnostics import error, note
from tdgen.target.machine import Machine

_ROCM_VARIABLES = ("ROCM_PATH", "ROCM_ROOT", "ROCM_HOME")
_MOST_NOTES = 4


def code_object(relocatable: bytes) -> bytes:
    """The shared object that the HSA runtime loads."""
    return _run("a code object", relocatable, ["-shared", "--no-undefined"])


def object_from_bitcode(bitcode: bytes, machine: Machine) -> bytes:
    """ld.lld holds a whole LLVM, with the assembler that llvmlite lacks."""
    flags = [
        *("--relocatable", "--lto-O0", f"--lto-CGO{machine.opt_level}"),
        *("-mllvm", f"-mcpu={machine.chip}"),
        *("-mllvm", f"-mattr={','.join(machine.features)}"),
    ]
    return _run("inline assembly in an object", bitcode, flags)


def _command(purpose: str) -> list[str]:
    homes = [*filter(None, map(os.environ.get, _ROCM_VARIABLES)), "/opt/rocm"]
    for folder in (None, *(Path(home, "llvm", "bin") for home in homes)):
        if found := shutil.which("ld.lld", path=folder):
            return [found]
    if find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "ld.lld"]
    raise error(
        f"{purpose} needs ld.lld, which is neither on PATH nor in ROCm",
        None,
        note("install LLVM's lld, or pip install 'tdgen[link]'"),
    )


def _run(purpose: str, given: bytes, flags: Sequence[str]) -> bytes:
    command = _command(purpose)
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
    raise error(f"ld.lld failed: {first}", None, *map(note, rest[:_MOST_NOTES]))
