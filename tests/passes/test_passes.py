"""Generated pass classes, given bodies and run."""

import importlib
import runpy
import subprocess
import sys

import pytest

import tdgen
from tdgen.transforms.pass_options import make_pass

PASSES = r'''
include "mlir/Pass/PassBase.td"
def Temper : Pass<"kiln-temper", "::mlir::func::FuncOp"> {
  let summary = "Cool \"slowly\"";
  let description = [{ Keeps the """ glaze whole. }];
  let options = [
    Option<"steps", "steps", "unsigned", "4", "How many steps">,
    Option<"limit", "upper-limit", "int64_t", "std::numeric_limits<int32_t>::max()", "The most">,
    Option<"fast", "fast", "bool", "true", "Hurry">,
    Option<"label", "class", "std::string", "\"plain\"", "A name">,
    Option<"mode", "mode", "kiln::Mode", "kiln::Mode::Gas", "The fuel", [{::llvm::cl::values(
        clEnumValN(kiln::Mode::Wood, "wood", "Logs"),
        clEnumValN(kiln::Mode::Gas, "natural-gas", "Piped"))}]>,
    ListOption<"holds", "holds", "int64_t", "Minutes at each step">,
  ];
}
def Stack : Pass<"kiln-stack"> {
  let options = [
    ListOption<"sizes", "sizes", "uint8_t", "", "::llvm::cl::list_init<uint8_t>({4, 8})">,
    ListOption<"names", "names", "std::string", "", [{llvm::cl::list_init<std::string>({"a, b)"})}]>,
    ListOption<"odd", "odd", "int", "", "llvm::cl::list_init<int>(pick(1, 2))">,
    Option<"rows", "rows", "short", "", "", "llvm::cl::Hidden, llvm::cl::init(3)">,
    Option<"label", "label", "std::string", "", "">,
  ];
}
def Sweep : Pass<"kiln-sweep"> {
  let options = [Option<"size", "size", "int", "pickSize()", "How wide">];
}
'''
BODY = """
import sys
from out import kiln_passes

class Temper(kiln_passes.Temper):
    def apply(self, ctx, op):
        print(op.name, self.steps, self.fast, self.mode, self.holds, file=sys.stderr)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("passes")
    (root / "KilnPasses.td").write_text(PASSES)
    (root / "bodies.py").write_text(BODY)
    tdgen.generate(root / "KilnPasses.td", root / "out", emit="passes")
    return root


def tdgen_opt(folder, *arguments):
    program = "import sys; from tdgen.opt.cli import main; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, "--load-pass", "bodies", *arguments],
        input="func.func private @f()\nfunc.func private @g()",
        cwd=folder,
        capture_output=True,
        text=True,
    )


def test_options_are_typed_fields_with_their_defaults(folder):
    passes = runpy.run_path(str(folder / "out/kiln_passes.py"))["PASSES"]
    assert list(passes) == ["kiln-temper", "kiln-stack", "kiln-sweep"]
    temper = passes["kiln-temper"]
    assert temper.summary == 'Cool "slowly"'
    assert '""" glaze whole' in temper.__doc__
    defaults = {
        name: field.default for name, field in temper.__dataclass_fields__.items()
    }
    wanted = {
        "steps": 4,
        "upper_limit": 2**31 - 1,
        "fast": True,
        "class_": "plain",
        "mode": "natural-gas",
        "holds": (),
    }
    assert defaults.items() >= wanted.items()


def test_a_default_in_cpp_is_a_gap(folder):
    result = tdgen.generate(folder / "KilnPasses.td", None, emit="passes")
    _, gap = result.modules[0].gaps
    assert (gap.owner, gap.what) == (
        "kiln-sweep",
        "the default of 'size' is the C++ `pickSize()`, so it is None",
    )


def test_a_pass_runs_on_each_anchor_with_its_options(folder):
    done = tdgen_opt(
        folder, "-p", "kiln-temper{steps=2 fast=false mode=wood holds=5,10}"
    )
    assert done.stderr == "func.func 2 False wood (5, 10)\n" * 2


def test_the_listing_shows_options_and_choices(folder):
    listing = tdgen_opt(folder, "--list-passes").stdout
    assert all(
        word in listing for word in ("kiln-temper", "upper-limit", "natural-gas")
    )


def test_a_pass_that_is_declared_twice_is_refused(tmp_path):
    (tmp_path / "P.td").write_text(PASSES + 'def Again : Pass<"kiln-sweep">;')
    with pytest.raises(
        tdgen.TdgenError, match="the pass 'kiln-sweep' is defined twice"
    ):
        tdgen.generate(tmp_path / "P.td", None, emit="passes")


def test_every_installed_file_of_passes_generates_and_imports(
    llvm_root, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    include = llvm_root / "include"
    sources = sorted(include.glob("mlir/**/Passes.td"))
    assert len(sources) > 25
    for number, source in enumerate(sources):
        result = tdgen.generate(
            source,
            tmp_path / f"installed_{number}",
            emit="passes",
            include_dirs=include,
        )
        importlib.invalidate_caches()
        module = importlib.import_module(f"installed_{number}.passes")
        assert len(module.PASSES) == result.modules[0].total > 0


@pytest.fixture(scope="module")
def stack(folder):
    declared = runpy.run_path(str(folder / "out/kiln_passes.py"))["Stack"]
    cls = type("Stack", (declared,), {"apply": lambda *_: None})
    return lambda options: make_pass(cls, cls.name, options)


def test_a_default_may_stand_among_the_flags(stack):
    made = stack("")
    assert (made.sizes, made.names, made.rows) == ((4, 8), ("a, b)",), 3)
    assert made.odd is None and "pick(1, 2)" in type(made).__base__.__doc__


@pytest.mark.parametrize(
    "options, field, wanted",
    [
        ("sizes=1", "sizes", (1,)),
        ("sizes=", "sizes", ()),
        ('sizes="2, 0x4" sizes=010', "sizes", (2, 4, 8)),
        ("names={a},{b, c}", "names", ("a", "b, c")),
        ("names={f(a,b),'c,d'}", "names", ("f(a,b)", "c,d")),
        ("label={ a b } rows=1", "label", "a b"),
        ("label=it's:) rows=1", "label", "it's:)"),
    ],
)
def test_values_are_read_as_mlir_opt_reads_them(stack, options, field, wanted):
    assert getattr(stack(options), field) == wanted


@pytest.mark.parametrize(
    "options, message",
    [
        ("sizes=1,256", "option 'sizes' goes from 0 to 255, not 256"),
        ("rows=-32769", "option 'rows' goes from -32768 to 32767, not -32769"),
        ("rows=1_0", "option 'rows' takes an integer, not '1_0'"),
    ],
)
def test_a_number_must_fit_its_type(stack, options, message):
    with pytest.raises(tdgen.TdgenError) as caught:
        stack(options)
    assert caught.value.diagnostics[0].message == f"pass 'kiln-stack': {message}"
