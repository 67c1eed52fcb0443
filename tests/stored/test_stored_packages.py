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


@pytest.mark.parametrize("folder", sorted(HERE.glob("format_*"))[OLDEST_FORMAT - 1 :])
def test_a_stored_package_reads_verifies_and_prints(folder, monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL)
    context = opt.make_context(load=[folder])
    module = opt.parse(TEXT, context)
    opt.verify(module, context)
    assert opt.to_text(module) == TEXT
    with pytest.raises(TdgenError, match="'kiln.fire' op would melt the kiln"):
        opt.verify(opt.parse(TEXT.replace("1200", "1500"), context), context)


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
