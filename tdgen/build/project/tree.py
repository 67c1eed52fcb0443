"""A folder's source files, and the copies of MLIR that lie among them."""

import os
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from tdgen.build.job import MANIFEST

CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".h", ".hpp", ".hh", ".inc", ".def")
_BASE = os.path.join("mlir", "IR", "OpBase.td")
# A folder that holds one of these is the work of a tool.
_NOT_SOURCES = frozenset(("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"))


class Tree(NamedTuple):
    definitions: list[str]
    cpp: list[str]
    # The include folders of each copy of MLIR. Its files are in neither list above.
    mlir_copies: list[tuple[str, ...]]
    # The `CMakeCache.txt` of each build folder, whose files are left out too.
    builds: list[str]


def walk(root: str) -> Tree:
    """Links are followed last, so that a file is known by its own path if it has one."""
    tree = Tree([], [], [], [])
    own = _own_mlir(root)
    if own:
        tree.mlir_copies.append(own)
    # The rest of LLVM's repository has TableGen of other kinds.
    is_llvm = has_mlir(os.path.join(root, "mlir", "include"))
    start = os.path.normpath(os.path.join(root, "mlir") if is_llvm else root)
    pending, visited = deque([start]), set()
    while pending:
        folder = pending.popleft()
        try:
            status = os.stat(folder)
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            continue
        if (identity := (status.st_dev, status.st_ino)) in visited:
            continue
        visited.add(identity)
        if folder != start:
            if not _NOT_SOURCES.isdisjoint(entries):
                continue
            if "CMakeCache.txt" in entries:
                tree.builds.append(os.path.join(folder, "CMakeCache.txt"))
                continue
            if not own and (copy := _mlir_copy(folder, set(entries))):
                tree.mlir_copies.append(copy)
                continue
        prefix = "" if folder == os.curdir else os.path.join(folder, "")
        for name in sorted(entries.keys() - _generated(entries.get(MANIFEST))):
            entry, path = entries[name], prefix + name
            if name.startswith((".", "bazel-")):
                continue
            if entry.is_symlink() and not os.path.exists(path):
                continue
            if entry.is_dir():
                (pending.append if entry.is_symlink() else pending.appendleft)(path)
            elif name.endswith((".td", *CPP_SUFFIXES)) and entry.is_file():
                (tree.definitions if name.endswith(".td") else tree.cpp).append(path)
    for paths in (tree.definitions, tree.cpp, tree.builds):
        paths.sort()
    tree.mlir_copies.sort(key=lambda copy: (copy[0].count(os.sep), copy))
    return tree


def _generated(manifest: os.DirEntry[str] | None) -> list[str]:
    """Templates may write C++, which is no source."""
    if manifest:
        with suppress(OSError), open(manifest, errors="surrogateescape") as file:
            return file.read().splitlines()
    return []


def has_mlir(include_dir: str) -> bool:
    return os.path.isfile(os.path.join(include_dir, _BASE))


def _mlir_copy(folder: str, names: set[str]) -> tuple[str, ...]:
    """The include folders, if `folder` is a checkout, an installation or bare headers."""
    if "mlir" in names and has_mlir(os.path.join(folder, "mlir", "include")):
        return tuple(os.path.join(folder, part, "include") for part in ("mlir", "llvm"))
    if "include" in names and has_mlir(include := os.path.join(folder, "include")):
        # Beside bare headers, the folder may have dialects of its own.
        is_whole = os.path.basename(folder) == "mlir" or "bin" in names
        return (include,) if is_whole else ()
    parent = os.path.dirname(folder) or os.curdir
    is_headers = "IR" in names and os.path.basename(folder) == "mlir"
    return (parent,) if is_headers and has_mlir(parent) else ()


def _own_mlir(root: str) -> tuple[str, ...]:
    """The include folders, if `root` is MLIR's own or lies in it."""
    folder = os.path.abspath(root)
    if has_mlir(folder):
        return (root,)
    if found := _mlir_copy(folder, {"mlir", "include", *os.listdir(root)}):
        return found
    while (parent := os.path.dirname(folder)) != folder:
        if os.path.basename(folder) == "mlir":
            if has_mlir(parent):
                return (parent,)
            if has_mlir(os.path.join(folder, "include")):
                return _mlir_copy(parent, {"mlir"})
        folder = parent
    return ()
