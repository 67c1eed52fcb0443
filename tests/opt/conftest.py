import io
import subprocess
import sys
from typing import NamedTuple

import pytest

from tdgen.opt.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if ": error: " in line]


@pytest.fixture
def opt(monkeypatch, capsys):
    """Run tdgen-opt on text or bytes."""

    def run(text, *flags):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(flag) for flag in flags])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def mlir_opt(llvm_root):
    def run(text, *flags, aliases=False):
        scope = [] if aliases else ["--mlir-print-local-scope"]
        command = [llvm_root / "bin/mlir-opt", *scope, *flags]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        return Run(done.returncode, done.stdout, done.stderr)

    return run
