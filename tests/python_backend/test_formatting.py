import pytest

import tdgen
from tdgen.backends.rendering import formatting
from tdgen.backends.rendering.formatting import Formatter, format_with_black

CALL = "function(" + ", ".join(f"argument_{n}" for n in range(9)) + ")"
SHORT_CALL = (
    "function(first_argument, second_argument, third_argument, fourth_argument)"
)
PROSE = "word " * 20 + "end"
WIDE = "漢" * 40

MODULES = {
    "top level": f"x = {CALL}\n",
    "depth decides": (
        f"x = {SHORT_CALL}\nif a:\n    if b:\n        if c:\n"
        f"            x = {SHORT_CALL}\n"
    ),
    "branches": f"if {CALL}:\n    pass\nelif {CALL}:\n    pass\n",
    "loops": f"for x in {CALL}:\n    while {CALL}:\n        pass\n",
    "with": f"with {CALL} as a, {CALL} as b:\n    pass\n",
    "except": f"try:\n    pass\nexcept {CALL}:\n    pass\n",
    "match": f"match {CALL}:\n    case {CALL}:\n        pass\n",
    "soft keywords": f"match = {CALL}\ncase = {CALL}\n",
    "class": f"@{CALL}\nclass {CALL}:\n    @{CALL}\n    def {CALL} -> None:\n        pass\n",
    "nested class": f"def f():\n    class {CALL}:\n        pass\n",
    "stub": f"class A:\n    def {CALL}: ...\n",
    "starred": f"def {CALL[:-1]}, *rest):\n    f(*{CALL}, **{CALL})\n",
    "import": f"from module import {CALL[9:-1]}\n",
    "inside brackets": f"x = [\n    1,\n    {CALL},\n]\n",
    "docstring": f'def f():\n    """Text (\n\n    x = {CALL}\n    """\n    return {CALL}\n',
    "blank lines in a string": (
        f'a = {CALL}\n\n\ndef f():\n    g("""(\n\n\nx = {CALL}\n\n\n""", {CALL})\n'
    ),
    "long string": f'def f():\n    raise Error("{PROSE}")\n',
    "lines in a string": f'def f():\n    x = g("""a\n  (b""", {CALL})\n',
    "brackets in strings": f'x = "(\\"\'\'["\ny = \'"(\'  # ) "\nz = {CALL}\n',
    "comments": f"# {PROSE}\nif {CALL}:  # why\n    pass\nx = 1  # {PROSE}\n",
    "pragmas": f"x = {CALL}  # type: ignore\ny = {CALL}  # type: ignorx\n",
    "wide characters": f'x = function("{WIDE}", 1)\n',
    "f-strings": f"x = g(f\"{{a['k']}} {PROSE}\", {CALL})\n",
    "same shape": f"x = {CALL}\ny = {CALL.replace('argument', 'trombone')}\n",
    "keywords are not names": (
        f"x = {SHORT_CALL} and {SHORT_CALL} or {SHORT_CALL}\n"
        f"x = {SHORT_CALL} and {SHORT_CALL} in {SHORT_CALL}\n"
    ),
}


class Store(dict):
    put = dict.__setitem__


@pytest.mark.parametrize("name", MODULES)
def test_equals_black(name):
    expected = format_with_black(MODULES[name])
    assert expected != MODULES[name]
    assert Formatter().format(MODULES[name]) == expected


def test_black_sees_each_overlong_statement_once(monkeypatch):
    store, text = Store(), f"short = 1\nx = {CALL}\n"
    first = Formatter(store)
    expected = first.format(text)
    first.save()
    monkeypatch.setattr(formatting, "format_with_black", pytest.fail)
    assert Formatter(store).format(text + text) == expected + expected


def assert_black_agrees(monkeypatch, *arguments, **settings):
    """Compare on the very text that the templates produce."""
    fast, pairs = Formatter.format, []

    def record(self, text):
        pairs.append((text, fast(self, text)))
        return pairs[-1][1]

    monkeypatch.setattr(Formatter, "format", record)
    tdgen.generate(*arguments, None, cache=False, **settings)
    assert any(text != formatted for text, formatted in pairs)
    for text, formatted in pairs:
        assert formatted.rstrip() == format_with_black(text).rstrip()


def test_equals_black_on_our_own_dialect(monkeypatch, request):
    assert_black_agrees(monkeypatch, request.config.rootpath / "defs/AMDGPUOps.td")


@pytest.mark.parametrize(
    "path", ["SCF/IR/SCFOps.td", "Async/IR/AsyncOps.td", "Ptr/IR/PtrOps.td"]
)
def test_equals_black_on_upstream_dialects(monkeypatch, llvm_root, path):
    assert_black_agrees(monkeypatch, llvm_root / "include/mlir/Dialect" / path)


@pytest.mark.parametrize("name", ["ROCDLOps", "AMDGPUOps", "MemRefOps"])
def test_usual_dialects_need_no_black(monkeypatch, request, name):
    monkeypatch.setattr(formatting, "format_with_black", pytest.fail)
    tdgen.generate(request.config.rootpath / f"defs/{name}.td", None, cache=False)
