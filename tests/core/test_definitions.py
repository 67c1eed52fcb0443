"""The files that define the core dialects."""

from importlib import import_module
from pathlib import Path

import pytest

DEFS = Path(__file__).parents[2] / "defs"
STEMS = (
    "Affine Arith Bufferization CF Complex Func Index Math MemRef SCF Tensor UB Vector"
)


@pytest.mark.parametrize("stem", STEMS.split())
def test_an_op_can_be_found_by_its_name(stem):
    paths = {*DEFS.glob(f"{stem}*.td")} - {DEFS / "ArithMeanings.inc.td"}
    text = "".join(path.read_text() for path in paths)
    ops = import_module(f"tdgen.dialects.{stem.lower()}").DIALECT.operations
    assert [op.name for op in ops if f'"{op.name.partition(".")[2]}"' not in text] == []
