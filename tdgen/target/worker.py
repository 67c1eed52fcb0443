"""The process in which LLVM runs, because LLVM aborts on what a chip cannot do.

This file imports little, so that the process can start before anything else does.
"""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self

_PROGRAM = Path(__file__).with_name("worker_main.py")


class Worker:
    """Loads LLVM from the moment it is made, while the caller prepares the IR."""

    def __init__(self) -> None:
        self._waiting: subprocess.Popen[bytes] | None = _start()

    def run(self, job: Mapping[str, object]) -> subprocess.CompletedProcess[bytes]:
        """A process serves one job; `worker_main.Job` lists its keys."""
        process, self._waiting = self._waiting or _start(), None
        with process:
            try:
                output, said = process.communicate(json.dumps(job).encode())
            except KeyboardInterrupt:
                process.kill()
                raise
        return subprocess.CompletedProcess((), process.returncode, output, said)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._waiting is not None:
            with self._waiting as process:
                process.kill()
            self._waiting = None


def _start() -> subprocess.Popen[bytes]:
    # -P keeps this folder's modules from shadowing the standard library's.
    return subprocess.Popen(
        [sys.executable, "-P", str(_PROGRAM)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
