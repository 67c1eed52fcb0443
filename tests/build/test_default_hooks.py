"""A default hook serves only the ops that it was written for."""

from pathlib import Path

import pytest

import tdgen
from tdgen import opt

DEFS = Path(__file__).parents[2] / "defs"
REASON = "; tdgen's own hook was written for MLIR 22's definition, and this one differs"
LOOSER_CAST = "(ins from:$in)", "(ins AnyType:$in)"
BINARY = "(ins type:$lhs, type:$rhs), flag.arguments"


@pytest.fixture
def gaps_after(tmp_path):
    def generate(name, *edits, **options):
        text = (DEFS / name).read_text(encoding="utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, encoding="utf-8")
        output, includes = tmp_path / "out", [DEFS]
        done = tdgen.generate(tmp_path / name, output, include_dirs=includes, **options)
        return done.dialects[0].gaps

    return generate


def test_a_copy_with_other_prose_keeps_its_hooks(gaps_after):
    assert gaps_after("FuncOps.td", 'summary = "', 'summary = "New: ') == ()


def test_an_op_with_another_field_loses_its_hooks_and_says_why(gaps_after):
    gaps = gaps_after("FuncOps.td", "$no_inline", "$never_inline")
    assert {gap.owner for gap in gaps} == {"func.call"}
    assert all(gap.what.endswith(REASON) for gap in gaps)


def test_naming_the_default_module_applies_it_all_the_same(gaps_after, tmp_path):
    hooks = "tdgen.support.func.hooks"
    assert gaps_after("FuncOps.td", "$no_inline", "$never_inline", hooks=hooks) == ()
    opt.parse("func.func private @f()", opt.make_context([tmp_path / "out"]))


def test_an_op_with_a_new_field_is_served_until_that_is_set(gaps_after, tmp_path):
    gained = BINARY, BINARY + ", (ins UnitAttr:$saturate)"
    assert gaps_after("ArithOps.td", *gained) == ()
    context = opt.make_context([tmp_path / "out"])

    def is_folded(type_, attributes=""):
        module = opt.parse(
            f"func.func @f(%x: {type_}) -> {type_} {{"
            f" %y = arith.ori %x, %x {attributes} : {type_} return %y : {type_} }}",
            context,
        )
        opt.run_passes(module, "canonicalize", context)
        return all(op.name != "arith.ori" for op in module.walk())

    assert is_folded("i32")
    assert not is_folded("i32", "{saturate}")


def test_a_default_verifier_refuses_nothing_that_is_newly_allowed(gaps_after, tmp_path):
    assert gaps_after("ArithOps.td", *LOOSER_CAST) == ()
    context = opt.make_context([tmp_path / "out"])
    text = "func.func @f(%x: {0}) {{ arith.extsi %x : {0} to i8 return }}"
    opt.verify(opt.parse(text.format("f32"), context), context)
    with pytest.raises(tdgen.TdgenError, match="are cast incompatible"):
        opt.verify(opt.parse(text.format("i32"), context), context)


def test_a_stored_package_finds_that_its_hooks_no_longer_fit(gaps_after, tmp_path):
    gaps_after("FuncOps.td")
    # As if tdgen's own definition had been the one to change.
    spec = tmp_path / "out/func/spec.json"
    spec.write_text(spec.read_text().replace("no_inline", "never_inline"))
    words = "no longer fit it, such as those of 'func.call': regenerate it"
    with pytest.raises(tdgen.TdgenError, match=words):
        opt.parse("func.func private @f()", opt.make_context([tmp_path / "out"]))
