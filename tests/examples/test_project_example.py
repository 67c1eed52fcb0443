"""What the manual says of examples/project and examples/hooks."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import tdgen

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def shell(tmp_path):
    """Runs a command beside a copy of the examples, and gives its status and output."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    scripts = sysconfig.get_path("scripts")

    def run(command, given=None):
        path = os.pathsep.join([scripts, os.environ["PATH"], os.defpath])
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            input=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, done.stdout

    return run


def test_the_walk_prints_what_its_page_says(shell):
    console = "".join(blocks("docs/your-dialect.md", "console"))
    steps = re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", console)
    assert len(steps) == 7
    for command, output in steps:
        assert shell(command) == (int("error:" in output), output), command


def test_the_page_shows_the_real_files():
    [hooks] = blocks("docs/your-dialect.md", "python")
    [helper] = blocks("docs/your-dialect.md", "cpp")
    assert hooks == (ROOT / "examples/hooks/dye_hooks.py").read_text()
    assert helper in (ROOT / "examples/project/lib/Dye.cpp").read_text()


def test_the_readmes_first_commands_and_a_translated_method(shell):
    commands = " && ".join(blocks("README.md", "sh")[0].splitlines())
    status, output = shell(commands)
    assert status == 0 and "for 2 h : !dye.cloth<2>" in output
    [program] = [b for b in blocks("docs/generated-api.md", "python") if "dye" in b]
    assert shell("python -", program) == (0, "")
    assert "AssertionError" in shell("python -", program.replace("600", "60"))[1]


def test_the_readmes_kernel_compiles(shell, with_lld, tmp_path):
    status, output = shell(" && ".join(blocks("README.md", "sh")[1].splitlines()))
    assert status == 0 and "define amdgpu_kernel void" in output
    assert (tmp_path / "gemm.hsaco").read_bytes().startswith(b"\x7fELF")


def test_it_needs_none_of_mlirs_headers(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/hooks")
    project = ROOT / "examples/project"
    records = project / "include/Dye/Dye.td"
    [dye] = tdgen.generate(records, None, cpp=project, hooks="dye_hooks").dialects
    assert (dye.complete_ops, dye.gaps) == (2, ())
