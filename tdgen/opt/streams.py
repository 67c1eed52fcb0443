"""Reading the input, writing the output and showing messages, whatever the streams."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from errno import EBADF
from pathlib import Path
from typing import BinaryIO, TextIO

from tdgen.diagnostics import Diagnostic, error


def read_text(path: str) -> str:
    try:
        data = _binary(sys.stdin).read() if path == "-" else Path(path).read_bytes()
    except OSError as problem:
        name = "<stdin>" if path == "-" else path
        raise error(f"cannot read '{name}': {problem.strerror}") from None
    # MLIR's strings and comments may hold any bytes.
    return data.decode(errors="surrogateescape")


def write(path: str, data: bytes) -> None:
    try:
        if path == "-":
            _binary(sys.stdout).write(data)
            sys.stdout.flush()
        elif os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as problem:
        if path == "-" and sys.stdout:
            # Python would try the unwritten rest again on exit, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        name = "<stdout>" if path == "-" else path
        raise error(f"cannot write '{name}': {problem.strerror}") from None


def is_same_file(input: str, output: str) -> bool:
    with suppress(OSError):
        read = os.fstat(0) if input == "-" else os.stat(input)
        return os.path.samestat(read, os.stat(output))
    return False


def report(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics if sys.stderr else ():
        text = diagnostic.render(colour=sys.stderr.isatty())
        with suppress(OSError):
            print(re.sub("(?m)^tdgen: ", "tdgen-opt: ", text), file=sys.stderr)


def _binary(stream: TextIO | None) -> BinaryIO:
    if stream is None:
        raise OSError(EBADF, "the stream is closed")
    return stream.buffer


def _replace(path: Path, data: bytes) -> None:
    """Write aside first, so that a failure leaves the old file, which may be the input."""
    scratch = path.with_name(f".tdgen-opt.{os.urandom(4).hex()}")
    try:
        scratch.write_bytes(data)
        if path.exists():
            # A rename would also replace a file that is not ours to write.
            path.open("ab").close()
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()
