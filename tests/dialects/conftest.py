"""Small dialects, written in a test, generated on the embedded base, and run."""

import importlib
import itertools
import re
import textwrap

import pytest

import tdgen
from tdgen import opt

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def T_Dialect : Dialect { let name = "t"; let cppNamespace = "::t"; }
class T_Op<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>;
class T_Type<string cls, string name, list<Trait> traits = []>
    : TypeDef<T_Dialect, cls, traits> { let mnemonic = name; }
class T_Attr<string cls, string name> : AttrDef<T_Dialect, cls> { let mnemonic = name; }
"""
HOOKS_PRELUDE = "from tdgen.hooks import Hooks\nhooks = Hooks()\n"
# The values that a test's IR may use.
ARGUMENTS = {
    "i": "i32",
    "j": "i32",
    "b": "i1",
    "x": "index",
    "f": "f32",
    "v": "vector<4xf32>",
    "m": "memref<4xf32>",
}

_numbers = itertools.count()


class Generated:
    def __init__(self, result, package):
        self.result = result
        self.report = result.dialects[0]
        self.package = package
        self.context = opt.make_context(load=[package])

    @property
    def gaps(self):
        return [(gap.kind, gap.owner, gap.hook) for gap in self.report.gaps]

    def module(self, body):
        listed = ", ".join(f"%{name}: {type_}" for name, type_ in ARGUMENTS.items())
        module = opt.parse(
            f"func.func @f({listed}) {{\n{body}\nfunc.return\n}}", self.context
        )
        opt.verify(module, self.context)
        return module

    def op(self, body):
        return next(op for op in self.module(body).walk() if op.name.startswith("t."))

    def attribute(self, text):
        module = opt.parse(f"module attributes {{t.a = {text}}} {{}}", self.context)
        return module.attributes["t.a"]

    def body(self, module, generic=False):
        lines = opt.to_text(module, generic=generic).strip().splitlines()
        text = textwrap.dedent("\n".join(lines[2 + generic : -3]))
        names = list(ARGUMENTS)
        return re.sub(r"%arg([0-6])\b", lambda found: "%" + names[int(found[1])], text)

    def prints(self, body, generic=False):
        """How the ops print, after checking that both forms read back the same."""
        module = self.module(body)
        whole = opt.to_text(module, generic=True)
        for text in (whole, opt.to_text(module)):
            assert opt.to_text(opt.parse(text, self.context), generic=True) == whole
        return self.body(module, generic)

    def error(self, body):
        with pytest.raises(tdgen.TdgenError) as caught:
            self.module(body)
        return caught.value.diagnostics[0].message


@pytest.fixture(scope="module")
def generate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dialects")

    def run(text, hooks="", **options):
        name = f"dialects_{next(_numbers)}"
        source = folder / f"{name}.td"
        source.write_text(PRELUDE + text, encoding="utf-8")
        if hooks:
            (folder / f"{name}_hooks.py").write_text(
                HOOKS_PRELUDE + textwrap.dedent(hooks)
            )
            options["hooks"] = f"{name}_hooks"
        result = tdgen.generate(source, folder / name, **options)
        importlib.invalidate_caches()
        package = importlib.import_module(f"{name}.{result.dialects[0].folder}")
        return Generated(result, package)

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield run


@pytest.fixture
def refusal(generate):
    """The diagnostic that generating gives."""

    def run(text, **options):
        with pytest.raises(tdgen.TdgenError) as caught:
            generate(text, **options)
        return caught.value.diagnostics[0]

    return run
