"""Pipelines: nesting, options, passes from elsewhere, and the classes that each sees."""

from dataclasses import dataclass
from importlib.metadata import EntryPoint

import pytest
from tdgen.dialects import arith
from xdsl.dialects import arith as xdsl_arith
from xdsl.passes import ModulePass

from tdgen import opt as api

SUM = """
  %a = arith.constant 1 : i32
  %b = arith.addi %a, %a : i32
  return %b : i32
"""
NESTED = f"func.func @outer() -> i32 {{{SUM}}}\nmodule {{ func.func @inner() -> i32 {{{SUM}}} }}"

PASSES = '''
from dataclasses import dataclass
from typing import Literal
from xdsl.dialects.builtin import StringAttr
from xdsl.passes import ModulePass
from xdsl.universe import Universe

@dataclass(frozen=True)
class Stamp(ModulePass):
    """Note the options on the module."""
    name = "stamp"
    loud: bool = False
    line_width: int = 3
    sizes: tuple[int, ...] = ()
    text: str = ""
    ink: Literal["red", "blue"] = "red"

    def apply(self, ctx, op):
        options = self.loud, self.line_width, self.sizes, self.text, self.ink
        op.attributes["t.stamp"] = StringAttr(repr(options))

UNIVERSE = Universe(all_passes={"stamp": lambda: Stamp})
'''


@pytest.fixture
def passes(tmp_path):
    path = tmp_path / "stamp_passes.py"
    path.write_text(PASSES)
    return path


@pytest.mark.parametrize(
    "pipeline, folded",
    [
        ("builtin.module(canonicalize)", [True, True]),
        ("builtin.module(func.func(cse, canonicalize))", [True, False]),
        ("builtin.module(builtin.module(any(canonicalize)))", [False, True]),
        ("func.func(canonicalize{max-iterations=0})", [False, False]),
    ],
)
def test_a_nested_pipeline_runs_on_its_anchors(opt, pipeline, folded):
    parts = opt(NESTED, "-p", pipeline).out.split("@inner")
    assert ["arith.addi" not in part for part in parts] == folded


@pytest.mark.parametrize(
    "options, wanted",
    [
        ("", (False, 3, (), "", "red")),
        ("{loud line-width=0x10 ink=blue}", (True, 16, (), "", "blue")),
        ("{sizes=1,2 sizes={3, 4} loud=0}", (False, 3, (1, 2, 3, 4), "", "red")),
        ('{text="a b,c"}', (False, 3, (), "a b,c", "red")),
    ],
)
def test_options_are_read_as_mlir_opt_reads_them(opt, passes, options, wanted):
    assert repr(wanted) in opt("", "--load-pass", passes, "-p", "stamp" + options).out


@pytest.mark.parametrize(
    "pipeline, message",
    [
        ("stamp{ink=green}", "pass 'stamp': option 'ink' takes one of red, blue, not 'green'"),
        ("stamp{sizes=a}", "pass 'stamp': option 'sizes' takes a list, each an integer, not 'a'"),
        ("arith.addi(cse)", "cannot run passes on 'arith.addi': it is not isolated from above"),
        ("func.fun(cse)", "cannot run passes on 'func.fun': there is no such op"),
        ("apply-patterns", "pass 'apply-patterns': needs the option 'set'"),
        ("apply-patterns{set=gone}", "no set of patterns 'gone' is loaded"),
    ],
)  # fmt: skip
def test_a_bad_pipeline_is_explained(opt, passes, pipeline, message):
    run = opt("", "--load-pass", passes, "-p", pipeline)
    assert (run.status, run.errors) == (1, ["tdgen-opt: error: " + message])


def test_passes_are_listed_with_their_options(opt, passes):
    lines = opt("", "--load-pass", passes, "--list-passes").out.splitlines()
    assert lines[:3] == [
        "stamp: Note the options on the module.",
        "    loud: (true or false; default false)",
        "    line-width: (an integer; default 3)",
    ]
    assert "symbol-dce: Erase the private symbols that nothing uses" in lines
    assert "  convert-linalg-to-loops" in lines


def test_passes_of_xdsls_entry_point_are_found(opt, passes, monkeypatch):
    monkeypatch.syspath_prepend(passes.parent)
    point = EntryPoint("stamps", "stamp_passes:UNIVERSE", "xdsl.universe")
    monkeypatch.setattr("tdgen.opt.registry.entry_points", lambda group: [point])
    assert "t.stamp" in opt("", "-p", "stamp").out


@dataclass(frozen=True)
class Census(ModulePass):
    name = "census"
    seen: list

    def apply(self, ctx, op):
        self.seen.extend(type(inner) for inner in op.walk())


@pytest.mark.parametrize("generated", [False, True])
def test_a_program_keeps_the_classes_that_it_asked_for(generated):
    context, census = api.make_context(generated=generated), Census([])
    module = api.parse(NESTED, context)
    api.run_passes(module, [census, "canonicalize"], context)
    constants = {type(op) for op in module.walk() if op.name == "arith.constant"}
    assert constants == {arith.ConstantOp if generated else xdsl_arith.ConstantOp}
    assert (arith.AddIOp if generated else xdsl_arith.AddiOp) in census.seen
    assert "arith.constant 2 : i32" in api.to_text(module, context)


@pytest.mark.parametrize("generated", [False, True])
@pytest.mark.parametrize("wants", [False, True])
def test_a_pass_says_which_classes_it_wants(generated, wants):
    census = type("Said", (Census,), {"wants_xdsl_classes": wants})([])
    context = api.make_context(generated=generated)
    api.run_passes(api.parse(NESTED, context), census, context)
    assert (xdsl_arith.AddiOp if wants else arith.AddIOp) in census.seen


SYMBOLS = """
func.func private @unused() { call @only_by_unused() : () -> () return }
func.func private @only_by_unused()
func.func private @used()
func.func @public() { call @used() : () -> () return }
module @inner { func.func private @hidden() func.func nested @visible() }
memref.global "private" @table : memref<2xi8>
"""


def test_symbol_dce_keeps_what_can_be_reached(opt):
    words = opt(SYMBOLS, "-p", "symbol-dce").out.replace("(", " ").split()
    kept = {word for word in words if word.startswith("@")}
    assert kept == {"@used", "@public", "@inner"}


def test_symbol_dce_keeps_an_unknown_op_and_all_that_it_names(opt):
    text = """
    "shop.start"() {sym_name = "s", sym_visibility = "private", a = #shop.to<@m::@"f g">} : () -> ()
    module @m attributes {sym_visibility = "private"} {
      func.func nested @"f g"()
      func.func nested @unused()
    }"""
    out = opt(text, "--allow-unregistered-dialect", "-p", "symbol-dce").out
    assert ["shop.start" in out, 'nested @"f g"' in out, "unused" in out] == [1, 1, 0]


def test_the_pipeline_that_mlir_opt_dumps_is_read(opt, mlir_opt):
    pipeline = "builtin.module(func.func(canonicalize,cse),any(cse),symbol-dce)"
    theirs = mlir_opt(NESTED, f"--pass-pipeline={pipeline}", "--dump-pass-pipeline")
    assert "max-num-rewrites" in theirs.err
    assert opt(NESTED, "-p", theirs.err).out.strip() == theirs.out.strip()


def test_canonicalize_stops_at_its_limits(opt):
    limits = "max-iterations=1 max-num-rewrites=1"
    assert opt(NESTED, "-p", f"canonicalize{{{limits}}}").out.count("addi") == 1
    run = opt(NESTED, "-p", f"canonicalize{{{limits} test-convergence}}")
    assert run.errors[0].endswith("op has not settled after 1 round(s)")


def test_symbol_dce_agrees_with_mlir(opt, mlir_opt):
    ours, theirs = opt(SYMBOLS, "-p", "symbol-dce"), mlir_opt(SYMBOLS, "--symbol-dce")
    assert ours.out.strip() == theirs.out.strip()


DOUBLED = """func.func @f(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    %s = arith.addf %x, %x fastmath<fast> : f32 loc("sum")
    linalg.yield %s : f32
  } loc("loop")
  return
}"""


def test_xdsls_passes_run_and_keep_locations(opt):
    run = opt(DOUBLED, "-p", "convert-linalg-to-loops", "--print-debuginfo")
    assert 'memref.load %arg0[%arg1] : memref<4xf32> loc("loop")' in run.out
    assert 'arith.addf %0, %0 fastmath<fast> : f32 loc("sum")' in run.out


def test_a_folded_op_passes_on_its_location(opt):
    text = NESTED.replace("%a, %a : i32", '%a, %a : i32 loc("k.py":3:4)')
    run = opt(text, "-p", "canonicalize", "--print-debuginfo")
    assert 'arith.constant 2 : i32 loc("k.py":3:4)' in run.out


def test_an_error_names_the_location_too(opt):
    run = opt('"arith.addi"() : () -> i32 loc("k.py":3:4)')
    assert run.err.startswith("<stdin>:1:1: error: 'arith.addi' op")
    assert run.err.endswith("k.py:3:4: note: the op comes from here\n")


def test_locations_print_as_in_mlir(opt, mlir_opt):
    text = """func.func @f(%a: i32 loc("a"), %b: i32) {
      cf.br ^next(%a : i32) loc(callsite("f":1:2 at "g":3:4))
    ^next(%c: i32 loc("c")):
      return
    }"""
    flag = "--mlir-print-debuginfo"
    assert opt(text, flag).out.strip() == mlir_opt(text, flag).out.strip()
