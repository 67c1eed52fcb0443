"""Finding MLIR's `.td` headers for a project that does not say where they are."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tdgen.build.project.tree import Tree, has_mlir

_PREFIXES = (
    *("/usr/lib/llvm-*", "/usr/lib64/llvm*", "/usr/lib/llvm/*", "/usr/local/llvm*"),
    *("/opt/homebrew/opt/llvm*", "/usr/local/opt/llvm*", "/opt/llvm*"),
    *("/usr/local", "/usr"),
)
_VERSION_FILES = (
    "llvm/Config/llvm-config.h",
    "../../cmake/Modules/LLVMVersion.cmake",
)


class Headers(NamedTuple):
    """No `folders` means the base that tdgen carries."""

    folders: tuple[str, ...]
    origin: str

    def __str__(self) -> str:
        if not self.folders:
            return "the few that tdgen carries, as no others were found"
        version = _version(self.folders[0])
        which = f"MLIR {version}, " if version else ""
        return f"those in {self.folders[0]} ({which}{self.origin})"


def in_project(
    include_dirs: Sequence[str], tree: Tree, observe: Callable[[str], object]
) -> Headers | None:
    """Those that `-I` gives, or else a copy in the tree, or else a build folder's."""
    for folder in include_dirs:
        observe(os.path.join(folder, "mlir", "IR", "OpBase.td"))
        if has_mlir(folder):
            return Headers((folder,), "given by -I")
    if tree.mlir_copies:
        return Headers(tree.mlir_copies[0], "part of the project")
    for build in tree.builds:
        observe(build)
        for folder in _settings(build, r"(?m)^MLIR_DIR:\w+=(.+)"):
            config = os.path.join(folder, "MLIRConfig.cmake")
            observe(config)
            prefix = os.path.normpath(os.path.join(folder, "..", "..", ".."))
            listed = _settings(config, r'set\(MLIR_INCLUDE_DIRS "(.+?)"')
            named = [
                path.replace("${MLIR_INSTALL_PREFIX}", prefix)
                for paths in listed
                for path in paths.split(";")
            ]
            if named and has_mlir(named[0]):
                llvm = os.path.join(named[0], "..", "..", "llvm", "include")
                named += filter(os.path.isdir, [os.path.normpath(llvm)])
                return Headers(tuple(named), f"named by {build}")
    return None


def installed() -> Headers:
    """Those that `llvm-config` names, or else the newest in the usual prefixes."""
    if (folder := _ask_llvm_config()) and has_mlir(folder):
        return Headers((folder,), "named by llvm-config")
    prefixes = [sys.prefix, *(p for one in _PREFIXES for p in sorted(glob.glob(one)))]
    found = list(filter(has_mlir, (os.path.join(p, "include") for p in prefixes)))
    return Headers((max(found, key=_version),) if found else (), "the newest installed")


def _ask_llvm_config() -> str | None:
    import subprocess

    command = ["llvm-config", "--includedir"]
    with suppress(OSError, subprocess.SubprocessError):
        quiet = subprocess.DEVNULL
        answer = subprocess.check_output(command, stdin=quiet, stderr=quiet, timeout=10)
        return os.fsdecode(answer).strip()
    return None


def _version(folder: str) -> int:
    paths = (os.path.join(folder, name) for name in _VERSION_FILES)
    found = (n for path in paths for n in _settings(path, r"VERSION_MAJOR (\d+)"))
    return int(next(found, 0))


def _settings(path: str, pattern: str) -> Iterator[str]:
    with suppress(OSError), open(path, errors="surrogateescape") as file:
        yield from re.findall(pattern, file.read())
