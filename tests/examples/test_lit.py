"""`examples/lit`, under the real lit and FileCheck."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/lit"


def test_the_tests_pass_and_can_fail(llvm_root, tmp_path):
    folders = sysconfig.get_path("scripts"), str(llvm_root / "bin"), os.environ["PATH"]
    path = os.pathsep.join(folders)
    if not all(shutil.which(tool, path=path) for tool in ("lit", "FileCheck")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs lit and FileCheck"
        )
    suite = shutil.copytree(EXAMPLE, tmp_path / "suite")
    (suite / "wrong.mlir").write_text(
        (suite / "cse.mlir").read_text().replace("--cse", "")
    )
    done = subprocess.run(
        ["lit", "-j1", suite],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    verdicts = sorted(
        line.partition(" (")[0]
        for line in done.stdout.splitlines()
        if ": kiln ::" in line
    )
    assert verdicts == [
        "FAIL: kiln :: wrong.mlir",
        "PASS: kiln :: cse.mlir",
        "PASS: kiln :: errors.mlir",
        "PASS: kiln :: syntax.mlir",
    ]
