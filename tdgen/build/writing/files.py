"""Replacing files so that no reader, and no later run, meets a half-written one."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tdgen.diagnostics import error

SCRATCH_SUFFIX = ".tdgen-scratch"


def replace_files(steps: Iterable[tuple[Path, bytes | None]]) -> None:
    """Write every file aside, then move them into place in turn without interruption.

    A step without data removes its file.
    """
    staged: list[tuple[Path, Path | None]] = []
    try:
        for path, data in steps:
            if data is None:
                staged.append((path, None))
                continue
            with explained("write", path):
                path.parent.mkdir(parents=True, exist_ok=True)
                name = f".{path.name}.{os.urandom(4).hex()}{SCRATCH_SUFFIX}"
                staged.append((path, path.with_name(name)))
                path.with_name(name).write_bytes(data)
        with _uninterrupted():
            for path, scratch in staged:
                with explained("write" if scratch else "remove", path):
                    if scratch:
                        scratch.replace(path)
                    else:
                        path.unlink(missing_ok=True)
    finally:
        for _, scratch in staged:
            if scratch:
                with suppress(OSError):
                    scratch.unlink()


def named_output(name: str, inputs: Iterable[str]) -> Path:
    """The real path of a file that the user asked for, unless it is also an input."""
    if os.path.exists(name):
        if not os.path.isfile(name):
            raise error(f"cannot write '{name}': it is not a regular file")
        if any(os.path.samefile(name, path) for path in inputs):
            raise error(f"cannot write '{name}': it is an input")
    return Path(os.path.realpath(name) if os.path.islink(name) else name)


def read_if_present(path: Path) -> bytes | None:
    with explained("read", path), suppress(FileNotFoundError, NotADirectoryError):
        return path.read_bytes()
    return None


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        raise error(f"cannot {action} '{path}': {failure.strerror}") from failure


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Take turns with other runs. The lock is on the folder, so it leaves no file."""
    if sys.platform == "win32" or not folder.is_dir():
        yield
        return
    import fcntl

    with explained("read", folder):
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    held = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
