"""A default hook serves only the definition that it was written for."""

from pathlib import Path

import pytest

import tdgen

DEFS = Path(__file__).parents[2] / "defs"
REASON = "; tdgen's own hook was written for MLIR 22's definition, and this one differs"


@pytest.fixture
def gaps_after(tmp_path):
    def generate(name, old, new, **options):
        text = (DEFS / name).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new), encoding="utf-8")
        return tdgen.generate(tmp_path / name, None, **options).dialects[0].gaps

    return generate


def test_a_copy_with_other_prose_keeps_its_hooks(gaps_after):
    assert gaps_after("FuncOps.td", 'summary = "', 'summary = "New: ') == ()


def test_an_op_with_another_field_loses_its_hooks_and_says_why(gaps_after):
    gaps = gaps_after("FuncOps.td", "$no_inline", "$never_inline")
    assert {gap.owner for gap in gaps} == {"func.call"}
    assert all(gap.what.endswith(REASON) for gap in gaps)


def test_naming_the_default_module_applies_it_all_the_same(gaps_after):
    hooks = "tdgen.support.func.hooks"
    assert gaps_after("FuncOps.td", "$no_inline", "$never_inline", hooks=hooks) == ()
