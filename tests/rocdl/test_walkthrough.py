"""The pages' commands run as written, and the definitions can be searched."""

import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(command, folder):
    program, *arguments = shlex.split(command)
    path = Path(sys.executable).with_name(program)
    done = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [line.strip() for line in done.stdout.splitlines()]


def test_a_new_intrinsic_reaches_its_instruction(tmp_path):
    page = (ROOT / "docs/new-intrinsic.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    place = "class ROCDL_TensorCopyOp"
    definitions = (ROOT / "defs/ROCDLOps.td").read_text("utf-8")
    (tmp_path / "defs").mkdir()
    (tmp_path / "defs/ROCDLOps.td").write_text(
        definitions.replace(place, dict(blocks)["tablegen"] + place)
    )
    (tmp_path / "store.mlir").write_text(dict(blocks)["mlir"])
    session = "".join(text for kind, text in blocks if kind == "console")
    steps = [step.splitlines() for step in session.split("$ ")[1:]]
    assert len(steps) == 3
    for command, *shown in steps:
        assert set(shown) <= set(run(command, tmp_path))


def test_the_gemm_in_text_compiles_as_its_page_says(tmp_path, with_lld):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    page = (ROOT / "docs/machine-code.md").read_text("utf-8")
    assembly, _ = (
        run(c, tmp_path) for c in re.findall(r"(?m)^    (tdgen-opt .*)", page)
    )
    assert any(line.startswith("v_mfma_f32_16x16x16_f16") for line in assembly)
    assert b"gemm.kd" in (tmp_path / "gemm.hsaco").read_bytes()


@pytest.mark.parametrize("dialect", ["rocdl", "amdgpu", "gpu"])
def test_a_search_finds_each_op_s_definition(dialect):
    paths = (ROOT / "defs").glob(f"{dialect.upper()}*.td")
    text = "".join(path.read_text("utf-8") for path in paths)
    names = [op.name for op in import_module(f"tdgen.dialects.{dialect}").OPERATIONS]
    assert [name for name in names if f'"{name.partition(".")[2]}"' not in text] == []
