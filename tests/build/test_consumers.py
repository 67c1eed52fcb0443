"""Other projects' builds, and tdgen installed away from its checkout. No network."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LITTER = shutil.ignore_patterns("__pycache__", "*.egg-info")
PIP = ["-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd=None, text=None, **environment):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input=text,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {missing[0]}")


def build_wheel(source):
    """Through an sdist, as a release is built."""
    run(sys.executable, "-m", "build", "--no-isolation", source, cwd=source.parent)
    (wheel,) = (source / "dist").glob("*.whl")
    return wheel


def test_a_wheel_generates_its_dialect(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "examples/wheel", source, ignore=LITTER)
    wheel = build_wheel(source)
    code = (
        "from kiln.dialects import kiln;"
        "op = kiln.HoldOp(minutes=20); op.verify(); print(op)"
    )
    printed = run(sys.executable, "-c", code, cwd=tmp_path, PYTHONPATH=str(wheel))
    assert printed == "kiln.hold 20\n"
    assert not (source / "src/kiln/dialects").exists()


def test_ninja_reruns_tdgen_for_an_include_and_not_otherwise(tmp_path):
    needs("cmake", "ninja")
    source, build = tmp_path / "the source", tmp_path / "the build"
    shutil.copytree(ROOT / "examples/cmake", source)
    program = Path(sysconfig.get_path("scripts"), "tdgen")
    run("cmake", "-S", source, "-B", build, "-G", "Ninja", f"-DTDGEN={program}")

    def reruns():
        return "Generating the loom dialect" in run("cmake", "--build", build)

    assert reruns()
    assert not reruns()
    (source / "defs/Unrelated.td").write_text("def Unrelated;\n")
    assert not reruns()

    base = source / "defs/LoomBase.td"
    base.write_text(base.read_text().replace('"$threads', '"`by` $threads'))
    assert reruns()
    assert not reruns()
    code = "from dialects import loom; print(loom.LiftOp(threads=4))"
    assert run(sys.executable, "-c", code, cwd=build) == "loom.lift by 4\n"


def from_git(source):
    needs("git")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "commit", "--no-gpg-sign", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [build_wheel, from_git])
def test_an_install_works_outside_the_checkout(tmp_path, package):
    source, home = tmp_path / "source", tmp_path / "environment"
    for name in ("tdgen", "defs", "generated", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=LITTER)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)

    # The new environment borrows our libraries. Python reads no .pth file in a borrowed
    # folder, so an editable tdgen there stays out of sight.
    venv.create(home, symlinks=True)
    (site,) = home.glob("lib/python*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin/python"
    install = ["install", *OFFLINE, "--ignore-installed", "--no-compile"]
    run(python, *PIP, *install, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    code = "from tdgen.dialects import rocdl; print(rocdl.__file__, rocdl.SBarrierOp())"
    path, op = run(python, "-c", code, cwd=tmp_path).rsplit(maxsplit=1)
    assert Path(path).is_relative_to(site) and op == "rocdl.s.barrier"

    definitions = ROOT / "examples/wheel/defs/Kiln.td"
    run(home / "bin/tdgen", definitions, "-o", "out", "-d", "kiln.d", cwd=tmp_path)
    assert f"{site}/tdgen/defs/include/" in (tmp_path / "kiln.d").read_text()
    ir = "kiln.hold   20\nrocdl.s.barrier\n"
    printed = run(home / "bin/tdgen-opt", "--load", "out", cwd=tmp_path, text=ir)
    assert "  kiln.hold 20\n  rocdl.s.barrier\n" in printed


def test_the_pre_commit_hooks_run(project):
    project.write(
        "pyproject.toml",
        '[[tool.tdgen.jobs]]\ninputs = "kiln.td"\noutput = "out"\ninclude-dirs = "inc"',
    )
    lines = (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
    generate, check = (line.split()[2:] for line in lines if "entry: tdgen" in line)
    statuses = [project.tdgen(*flags).returncode for flags in (check, generate, check)]
    assert statuses == [1, 0, 0]
