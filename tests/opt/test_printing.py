"""Whole programs, in both of mlir-opt's forms."""

from pathlib import Path

import pytest

from tdgen.ir.kinds import kind_of
from tdgen.opt import parse, to_text

PROGRAMS = Path(__file__).with_name("programs.mlir").read_text()
SPLIT, GENERIC = "--split-input-file", "--mlir-print-op-generic"


def test_custom_form_prints_back_unchanged(opt):
    assert opt(PROGRAMS, SPLIT) == (0, PROGRAMS, "")


def test_generic_form_loses_nothing(opt):
    generic = opt(PROGRAMS, SPLIT, "--print-op-generic").out
    assert '"func.return"' in generic
    assert opt(generic, SPLIT).out == PROGRAMS


def test_both_forms_are_those_of_mlir_opt(opt, mlir_opt):
    assert mlir_opt(PROGRAMS, SPLIT).out == PROGRAMS
    assert opt(PROGRAMS, SPLIT, GENERIC).out == mlir_opt(PROGRAMS, SPLIT, GENERIC).out


def test_generic_form_numbers_the_last_function_first():
    text = to_text(
        parse("func.func @a(%x: i8) { return }\nfunc.func @b(%x: i16) { return }"),
        generic=True,
    )
    assert "^bb0(%arg1: i8):" in text
    assert "^bb0(%arg0: i16):" in text


@pytest.mark.parametrize(
    "op",
    [
        "scf.execute_region { scf.yield } {t.tag}",
        "%v = vector.transfer_read %m[%i], %f {t.tag} : memref<8xf32>, vector<4xf32>",
        '%v = "memref.dim"(%m, %i) {t.tag} : (memref<8xf32>, index) -> index',
    ],
)
def test_attributes_that_xdsl_would_drop_are_kept(opt, op):
    text = f"func.func @f(%m: memref<8xf32>, %i: index, %f: f32) {{\n{op}\nreturn\n}}"
    printed = opt(text).out
    assert printed.count("{t.tag}") == 1
    assert opt(printed).out == printed


def test_subscripts_tell_dimensions_from_symbols(opt):
    load = "%v = affine.load %m[symbol(%n) + %i] : memref<8xf32>"
    text = f"func.func @f(%m: memref<8xf32>, %n: index, %i: index) {{ {load} return }}"
    expected = "(%arg0, %arg2, %arg1) <{map = affine_map<(d0)[s0] -> (d0 + s0)>}>"
    assert expected in opt(text, GENERIC).out


def test_a_loop_may_name_one_result_without_parentheses(opt):
    loop = "%r = scf.for %j = %i to %i step %i iter_args(%s = %x) -> i32 { scf.yield %s : i32 }"
    text = f"func.func @f(%i: index, %x: i32) {{ {loop} return }}"
    assert "iter_args(%arg3 = %arg1) -> (i32) {" in opt(text).out


def test_a_conditional_may_name_one_result_without_parentheses(opt):
    choice = "%r = scf.if %c -> i1 { scf.yield %c : i1 } else { scf.yield %c : i1 }"
    text = f"func.func @f(%c: i1) {{ {choice} return }}"
    assert "%0 = scf.if %arg0 -> (i1) {" in opt(text).out


def test_switch_regains_its_implicit_terminators(opt):
    text = "func.func @f(%i: index) { scf.index_switch %i default {} return }"
    assert '"scf.yield"' in opt(text, GENERIC).out


def test_unknown_ops_survive_when_allowed(opt):
    text = """module {
  %0 = "other.op"(%0) <{p = 1 : i64}> ({
  ^bb0:
  }) {a} : (i1) -> i1
}
"""
    assert opt(text, "--allow-unregistered-dialect") == (0, text, "")


def test_the_generic_form_takes_aliases_and_any_properties(opt):
    text = """!f = () -> i32
      #p = {value = 1 : i32}
      %0 = "arith.constant"() <#p> : !f
      %1 = "other.op"() <[1]> : !f"""
    printed = opt(text, "--allow-unregistered-dialect").out
    assert "arith.constant 1 : i32" in printed and '"other.op"() <[1]> :' in printed
    assert opt('"arith.constant"() <1> : i32').errors == [
        "<stdin>:1:21: error: invalid properties 1 : i64 for op arith.constant: expected DictionaryAttr"
    ]


def test_text_of_several_lines_prints_the_same_twice(opt):
    text = "func.func private @f(tensor<2xf32, #other.a<{\n  b = 1\n}>>)"
    assert text in opt(opt(text).out).out


def test_names_of_arguments_never_clash(opt, monkeypatch):
    from tdgen.dialects import func

    names = lambda op, region: ["arg0", ""]  # noqa: E731
    monkeypatch.setattr(func.FuncOp, "argument_names", names, raising=False)
    kind_of.cache_clear()
    text = "func.func @f(%a: i1, %b: i1) { affine.for %i = 0 to 1 {} return }"
    printed = opt(text).out
    monkeypatch.undo()
    kind_of.cache_clear()
    assert "@f(%arg0: i1, %0: i1)" in printed and "affine.for %arg0_0 =" in printed
