import importlib
import itertools
import textwrap
from pathlib import Path

import pytest

import tdgen
from tdgen import opt

HERE = Path(__file__).parent
PRELUDE = 'include "Mill.td"\ninclude "mlir/IR/PatternBase.td"\n'

_numbers = itertools.count()


class RuleSet:
    def __init__(self, result, folders):
        self.report = result.modules[0]
        self.context = opt.make_context(load=folders, generated=True)

    def rewritten(self, text, pipeline="apply-patterns{set=rules}"):
        module = opt.parse(text, self.context)
        opt.run_passes(module, pipeline, self.context)
        return module

    def ops_after(self, body, **options):
        text = f"func.func @f(%i: i32) -> i32 {{\n{body}\nreturn %out : i32\n}}"
        return [op.name for op in self.rewritten(text, **options).walk()][2:-1]


@pytest.fixture(scope="session")
def mill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mill")
    inputs = [HERE / "Mill.td", HERE / "MillRules.td"]
    tdgen.generate(inputs, folder, emit="python,patterns", strict=True)
    return folder


@pytest.fixture
def write_rules(tmp_path):
    def write(text):
        (tmp_path / "Rules.td").write_text(PRELUDE + text)
        return tmp_path / "Rules.td"

    return write


@pytest.fixture
def rules(mill, write_rules, tmp_path, monkeypatch):
    """Rules in a folder of their own, apart from their dialect's package."""
    monkeypatch.syspath_prepend(tmp_path)

    def generate(text, hooks="", include_dirs=(), **options):
        if hooks:
            options["hooks"] = name = f"rule_hooks_{next(_numbers)}"
            head = "from tdgen.hooks import Hooks\nhooks = Hooks()\n"
            (tmp_path / f"{name}.py").write_text(head + textwrap.dedent(hooks))
            importlib.invalidate_caches()
        output = tmp_path / f"out_{next(_numbers)}"
        folders = [HERE, *include_dirs]
        result = tdgen.generate(
            write_rules(text), output, emit="patterns", include_dirs=folders, **options
        )
        return RuleSet(result, [mill, output])

    return generate
