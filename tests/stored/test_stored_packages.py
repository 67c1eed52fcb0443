"""A package of each released runtime format keeps working. Never regenerate these."""

import shutil
from pathlib import Path

import pytest

from tdgen import TdgenError, generate, opt
from tdgen.backends.shared.marks import RUNTIME_FORMAT
from tdgen.runtime.version import FORMAT, OLDEST_FORMAT

HERE = Path(__file__).parent
TUTORIAL = HERE.parent.parent / "examples/tutorial"
TEXT = """\
module {
  %0 = kiln.throw porcelain : <5>
  kiln.fire at 1200 C {
    kiln.load %0 on 2 : <5>
  }
}
"""
DYED = """\
module {
  func.func @f(%arg0: !dye.cloth<2>) {
    %0 = dye.dip %arg0 in "#1f3a93" for 8 h : !dye.cloth<2>
    %1 = dye.dip %arg0 in "#1f3a93" for 5 min : !dye.cloth<2>
    %2 = dye.sew %0, %1 : (!dye.cloth<2>, !dye.cloth<2>) -> !dye.cloth<4 by 2>
    return
  }
}
"""


@pytest.mark.parametrize("folder", sorted(HERE.glob("format_*"))[OLDEST_FORMAT - 1 :])
def test_a_stored_package_reads_verifies_and_prints(folder, monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL)
    context = opt.make_context(load=[folder])
    module = opt.parse(TEXT, context)
    opt.verify(module, context)
    assert opt.to_text(module) == TEXT
    with pytest.raises(TdgenError, match="'kiln.fire' op would melt the kiln"):
        opt.verify(opt.parse(TEXT.replace("1200", "1500"), context), context)


def test_stored_translations_of_cpp_run(monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL.parent / "hooks")
    context = opt.make_context(load=[HERE / "format_3"])
    module = opt.parse(
        DYED.replace("8 h", "480 min").replace("<2>", "<2 by 2>"), context
    )
    opt.verify(module, context)
    assert opt.to_text(module) == DYED
    dips = [op for op in module.walk() if op.name == "dye.dip"]
    assert [dip.is_overnight() for dip in dips] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("8 h", "8 s", "custom op 'dye.dip' expected 'min'"),
        ("8 h", "25 h", "'dye.dip' op would rot the cloth"),
        ("#1f3a93", "blue", "'dye.dip' op has no vat of \"blue\""),
        ("4 by 2", "5 by 2", "'dye.sew' op gives a length of 4"),
        ("4 by 2", "4", "'dye.sew' op has a piece of another width: '!dye.cloth<2>'"),
    ],
)
def test_stored_translations_of_cpp_refuse(old, new, message, monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL.parent / "hooks")
    context = opt.make_context(load=[HERE / "format_3"])
    with pytest.raises(TdgenError) as caught:
        opt.verify(opt.parse(DYED.replace(old, new), context), context)
    assert caught.value.diagnostics[0].message == message


def test_format_1_asks_to_be_regenerated_and_then_works(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL)
    with pytest.raises(TdgenError, match="format 1, .* no longer runs: regenerate it"):
        opt.parse(TEXT, opt.make_context(load=[HERE / "format_1"]))
    folder = shutil.copytree(HERE / "format_1", tmp_path / "old")
    generate(TUTORIAL / "Kiln.td", folder, hooks="kiln_hooks")
    context = opt.make_context(load=[folder])
    assert opt.to_text(opt.parse(TEXT, context)) == TEXT


def test_the_generator_writes_the_runtimes_format():
    assert RUNTIME_FORMAT == FORMAT


def test_each_format_that_runs_is_stored():
    for number in range(OLDEST_FORMAT, FORMAT + 1):
        support = HERE / f"format_{number}/kiln/_support.py"
        assert f"require_format({number}," in support.read_text()
