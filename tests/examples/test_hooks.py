"""The hook modules in examples/hooks, on a sample of their projects' own test files."""

import re
import warnings
from pathlib import Path

import pytest

import tdgen
from tdgen import opt

ROOT = Path(__file__).parents[2]
PROJECTS = ROOT.parent / "shared/cases/projects"


def round_trips(chunk, context):
    try:
        module = opt.parse(chunk, context)
        opt.verify(module, context)
        again = opt.parse(opt.to_text(module), context)
    except tdgen.TdgenError:
        return False
    return opt.to_text(again, generic=True) == opt.to_text(module, generic=True)


@pytest.mark.skipif(
    not PROJECTS.is_dir(), reason="needs the projects' files in ../shared"
)
@pytest.mark.parametrize(
    ("project", "share"), [("stablehlo", 0.95), ("torch", 0.9), ("triton", 0.85)]
)
def test_files_read_back(project, share, llvm_root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/hooks")
    folder, output = PROJECTS / project, tmp_path / f"{project}_dialects"
    for job in (folder / "jobs.tsv").read_text().splitlines():
        source, *includes = (folder / "td" / part for part in job.split("\t"))
        tdgen.generate(
            source,
            output,
            include_dirs=[*includes, llvm_root / "include"],
            hooks=f"{project}_hooks",
        )
    context = opt.make_context(load=[output], allow_unregistered=True, generated=True)
    chunks = re.split(r"(?m)^// -----.*\n", (folder / "tests.mlir").read_text())[::4]
    with warnings.catch_warnings(action="ignore"):
        passed = sum(round_trips(chunk, context) for chunk in chunks)
    assert passed >= share * len(chunks)
