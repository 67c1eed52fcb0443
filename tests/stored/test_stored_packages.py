"""A package of each released runtime format keeps working. Never regenerate these."""

from pathlib import Path

import pytest

from tdgen import TdgenError, opt
from tdgen.backends.python.package import RUNTIME_FORMAT
from tdgen.runtime.version import FORMAT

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


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_stored_package_reads_verifies_and_prints(format, monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL)
    context = opt.make_context(load=[HERE / f"format_{format}"])
    module = opt.parse(TEXT, context)
    opt.verify(module, context)
    assert opt.to_text(module) == TEXT
    with pytest.raises(TdgenError, match="'kiln.fire' op would melt the kiln"):
        opt.verify(opt.parse(TEXT.replace("1200", "1500"), context), context)


def test_the_generator_writes_the_runtimes_format():
    assert RUNTIME_FORMAT == FORMAT
