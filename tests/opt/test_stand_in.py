"""What lets tdgen-opt take the place of a project's own opt tool."""

import pytest

import tdgen

SUMS = """func.func @f(%x: i32) -> (i32, i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %x, %x : i32
  return %0, %1 : i32, i32
}"""
ALIASED = """
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
func.func @f(%m: memref<4xf32, affine_map<(i) -> (i + 2)>> loc("m"), %p: !llvm.ptr) {
  affine.for %i = 0 to 4 {
    %j = affine.apply affine_map<(i) -> (i * 2)>(%i) loc(callsite("a" at "b.c":1:2))
    affine.if affine_set<(i) : (i >= 0)>(%j) {
      llvm.intr.experimental.noalias.scope.decl #scope loc(fused["m", "n"])
    }
  } {t.a = distinct[2]<affine_map<(i) -> (i * 2)>>, t.b = loc("n"), t.c = tuple<WIDE>}
  return
}
""".replace("WIDE", ", ".join(["i1"] * 17))
NAMES = """
from tdgen.hooks import Hooks

hooks = Hooks()

@hooks.alias("pot")
def alias(value):
    return {"pot.jug": "jug 2", "string": "text"}.get(value.name)
"""
POT = """
include "mlir/IR/OpBase.td"
def Pot : Dialect { let name = "pot"; }
def Jug : TypeDef<Pot, "Jug"> {
  let mnemonic = "jug";
  let parameters = (ins "int64_t":$litres);
  let assemblyFormat = "`<` $litres `>`";
}
"""


@pytest.mark.parametrize(
    "theirs, ours",
    [
        ("-mlir-print-op-generic", "--print-op-generic"),
        ("-mlir-print-debuginfo=true --verify-each", "--print-debuginfo"),
        ("--mlir-print-op-generic=0 -mlir-disable-threading", ""),
        ("-cse", "-p cse"),
        ("--canonicalize=top-down=false --cse", "-p canonicalize{top-down=false},cse"),
        ("-pass-pipeline=builtin.module(cse)", "-pcse"),
        ("-tllvm", "--tar llvm"),
    ],
)
def test_mlir_opts_spellings(opt, theirs, ours):
    run = opt(SUMS, *theirs.split())
    assert run.status == 0 and run == opt(SUMS, *ours.split())
    assert (run == opt(SUMS)) == (not ours)


def test_a_flag_that_is_no_pass_is_bad_usage(opt, capsys):
    with pytest.raises(SystemExit, match="2"):
        opt(SUMS, "-splt-input-file")
    assert "--splt-input-file is no option or pass" in capsys.readouterr().err


def test_other_split_markers(opt):
    run = opt("// ==\n", "--split-input-file=// ==", "--output-split-marker=// ++")
    assert run.out == "module {\n}\n// ++\nmodule {\n}\n"


def test_a_failing_chunk_is_not_lost_from_the_input(opt, tmp_path):
    file, text = tmp_path / "a.mlir", "module {}\n// -----\nbroken"
    file.write_text(text)
    assert opt("", file, "-o", file, "-split-input-file").status == 1
    assert file.read_text() == text


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--mlir-print-debuginfo",
        "--mlir-print-op-generic",
        "--mlir-print-op-generic --mlir-print-debuginfo",
    ],
)
def test_aliases_are_those_of_mlir_opt(opt, mlir_opt, flags):
    theirs = mlir_opt(ALIASED, *flags.split(), aliases=True).out
    assert "#map1 =" in theirs
    assert opt(ALIASED, "--print-aliases", *flags.split()).out.strip() == theirs.strip()


def test_local_scope_undoes_aliases(opt):
    assert opt(ALIASED, "--print-aliases", "-mlir-print-local-scope") == opt(ALIASED)


def test_a_hook_names_aliases(opt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pot_names.py").write_text(NAMES)
    (tmp_path / "Pot.td").write_text(POT)
    tdgen.generate("Pot.td", "out", hooks=["pot_names"])
    text = 'func.func private @f(!pot.jug<1>, !pot.jug<2>) attributes {a = "b"}'
    assert opt(text, "--load", "out", "--print-aliases").out.splitlines()[:5] == [
        "!jug_2 = !pot.jug<1>",
        "!jug_2_1 = !pot.jug<2>",
        '#text = "b"',
        "module {",
        "  func.func private @f(!jug_2, !jug_2_1) attributes {a = #text}",
    ]


@pytest.mark.parametrize(
    "written, error",
    [
        (" %arg0, %arg0 : i32", None),
        (
            " %arg0, %arg0 overflow<nsw> : i32",
            "2:8: error: 'arith.addi' op does not read back as it was printed",
        ),
        (" plus", "1:1: error: failed to parse the printed text back"),
    ],
)
def test_roundtrip_finds_a_faulty_printer(opt, monkeypatch, written, error):
    from tdgen.dialects import arith

    monkeypatch.setattr(arith.AddIOp, "print", lambda _, p: p.print_string(written))
    errors = opt(SUMS, "--verify-roundtrip").errors
    assert errors == ([f"<stdin>:{error}"] if error else [])


@pytest.mark.parametrize(
    "text, error",
    [
        ("; ModuleID = 'a'", "<stdin>:1:1: error: this is LLVM IR, not MLIR"),
        ("\ndefine void @f() {", "<stdin>:2:1: error: this is LLVM IR, not MLIR"),
        (b"BC\xc0\xde", "tdgen-opt: error: '<stdin>' is LLVM bitcode, not MLIR"),
        (
            "// Ops\n#ifndef OPS",
            "<stdin>:2:1: error: this is TableGen (a .td file), not MLIR",
        ),
        (POT, "<stdin>:2:1: error: this is TableGen (a .td file), not MLIR"),
    ],
)
def test_other_languages_are_named(opt, text, error):
    assert opt(text).errors == [error]


def test_an_alias_may_look_like_a_directive(opt):
    assert opt("#define = 1").status == 0
