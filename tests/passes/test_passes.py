"""Generated pass classes, given bodies and run."""

import importlib
import runpy
import subprocess
import sys

import pytest

import tdgen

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
    assert list(passes) == ["kiln-temper", "kiln-sweep"]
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
    (gap,) = result.modules[0].gaps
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
