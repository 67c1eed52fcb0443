"""docs/tutorial.md shows the example's real files, and its commands do what it says."""

import os
import re
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples/tutorial"
PAGE = (ROOT / "docs/tutorial.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def shell(command, folder, **variables):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = {**os.environ, "PATH": path, **variables}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(
        command, shell=True, cwd=folder, env=environment, **options
    ).stdout


def test_the_page_shows_every_file():
    files = {path.read_text() for path in EXAMPLE.iterdir() if path.is_file()}
    assert {*blocks("tablegen"), *blocks("python"), *blocks("mlir")} == files


def test_the_commands_print_what_the_page_says(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "tutorial")
    steps = re.findall(
        r"^\$ (.*)\n((?:[^$].*\n|.\n)*)", "".join(blocks("console")), re.M
    )
    assert len(steps) == 9
    for command, output in steps:
        assert shell(command, folder) == output, command

    # What installing the project would leave for xDSL to find.
    ((group, entries),) = tomllib.loads(blocks("toml")[0])["project"][
        "entry-points"
    ].items()
    (metadata := folder / "kiln-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: kiln\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\nkiln = {entries['kiln']}\n")
    assert "kiln.fire at 1200 C {" in shell(
        "xdsl-opt firing.mlir", folder, PYTHONPATH="."
    )
