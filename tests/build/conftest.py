import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tdgen.cli import main

BASE = """\
include "mlir/IR/OpBase.td"
def Kiln_Dialect : Dialect { let name = "kiln"; }
class Kiln_Op<string mnemonic> : Op<Kiln_Dialect, mnemonic> {
  let assemblyFormat = "attr-dict";
}
"""
KILN = """\
include "base.td"
def Kiln_FireOp : Kiln_Op<"fire"> { let summary = "Heat up"; }
#ifdef COOL
def Kiln_CoolOp : Kiln_Op<"cool">;
#endif
"""
HOOKS = """\
from tdgen.hooks import Hooks

hooks = Hooks()


@hooks.verifier("kiln.glaze")
def verify(op):
    pass
"""


class Project:
    """A working folder that holds a small dialect."""

    arguments = ("kiln.td", "-I", "inc", "-o", "out")

    def __init__(self, root, capture):
        self.root = root
        self.capture = capture
        self.write("inc/base.td", BASE)
        self.write("kiln.td", KILN)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def append(self, name, text):
        self.write(name, (self.root / name).read_text(encoding="utf-8") + text)

    def replace(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def add_gap(self):
        """Add an op whose verifier is C++. `kiln_hooks` closes the gap."""
        self.append(
            "kiln.td", 'def Kiln_GlazeOp : Kiln_Op<"glaze"> { let hasVerifier = 1; }\n'
        )
        self.write("kiln_hooks.py", HOOKS)

    def tdgen(self, *arguments):
        """Run the command in this process."""
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return subprocess.CompletedProcess(
            arguments, status, *self.capture.readouterr()
        )

    def build(self, *flags, status=0):
        done = self.tdgen(*self.arguments, *flags)
        assert done.returncode == status, done.stderr
        return done

    def python(self, *arguments, **environment):
        done = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done

    def ops(self):
        """The names of the ops in the output, as a fresh process imports them."""
        code = (
            "from out.kiln import DIALECT as d; print(*(o.name for o in d.operations))"
        )
        return sorted(self.python("-c", code).stdout.split())

    def output(self, folder="out"):
        return {
            path.relative_to(self.root / folder).as_posix(): path.read_bytes()
            for path in (self.root / folder).rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    def text(self):
        return b"".join(self.output().values()).decode()

    def identities(self):
        """What changes when a file is written again, even with the same bytes."""
        statuses = {name: Path("out", name).stat() for name in self.output()}
        return {name: (s.st_ino, s.st_mtime_ns) for name, s in statuses.items()}


@pytest.fixture
def project(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capfd)


@pytest.fixture(autouse=True)
def interruptible():
    """A background job inherits an ignored SIGINT, and would pass it on to tdgen."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
