"""What mlir-tblgen refuses gets a located error."""

import subprocess
from pathlib import Path

import pytest

import tdgen

HERE = Path(__file__).parent
REFUSED = {
    "(Mill_AddOp $x), (replaceWithValue $x)": "argument number mismatch: 1 in pattern vs. 2",
    "(Mill_NegOp $x), (Mill_AddOp $x)": "resultant op 'mill.add' argument number mismatch",
    "(Mill_NegOp $x), (Mill_CastOp $y)": "referencing unbound symbol 'y'",
    "(Mill_NegOp:$x $x), (Mill_CastOp $x)": "symbol 'x' bound more than once",
    "(Mill_NegOp $x__0), (Mill_CastOp $x)": "with trailing index cannot bind to op argument",
    "(Mill_NegOp I32Attr:$x), (Mill_CastOp $x)": "should be an operand",
    "(Mill_ScaleOp $x, I32:$n), (Mill_CastOp $x)": "should be an attribute",
    "(Mill_NegOp $x), (replaceWithValue $x, $x)": "must take exactly one argument",
    "(Mill_NegOp $x), (replaceWithValue:$y $x)": "cannot bind symbol to replaceWithValue",
    "(Mill_SplitOp $x), (Mill_CastOp $x)": "no enough values generated",
    "(Mill_NegOp $x), (Mill_SplitOp $x)": "cannot use the same multi-result op",
    "(Mill_NegOp $x), (Mill_CastOp $x, (location))": "At least one argument to location",
    '(Mill_NegOp $x), (Mill_CastOp $x, (location "a", "b"))': "Only one string location",
    "(Mill_ScaleOp (either $x, $n)), (Mill_CastOp $x)": "either can only be applied on operand",
    "(Mill_NegOp (variadic $x)), (Mill_CastOp $x)": "variadic DAG construct can't match",
    "(Mill_JoinOp (Mill_NegOp $x)), (Mill_CastOp $x)": "use nested DAG construct to match",
    "(Mill_NegOp $x), (Mill_ScaleOp $x, (Mill_NegOp $x))": "only NativeCodeCall allowed",
    '(Mill_NegOp $x), (Mill_ScaleOp $x, "3")': "raw string",
    "(Mill_ScaleOp $x, $n), (Mill_CastOp $x), [(I32Attr $n)]": "cannot use AttrConstraint",
    "(Mill_NegOp $x), (Mill_CastOp $x), [], [], (addBenefit)": "takes one integer value",
    '(Mill_NegOp (NativeCodeCall<"f()"> $x)), (Mill_CastOp $x)': "must have $_self",
    "(Mill_NegOp $x), (Mill_CastOp $x, (returnType $x))": "Cannot specify explicit return types",
}


@pytest.mark.parametrize("rule", REFUSED)
def test_a_wrong_rule_is_refused_at_its_line(write_rules, rule):
    source = write_rules(f"def Wrong : Pat<{rule}>;")
    with pytest.raises(tdgen.TdgenError) as caught:
        tdgen.generate(source, None, emit="patterns", include_dirs=HERE)
    (found,) = caught.value.diagnostics
    assert REFUSED[rule] in found.message
    assert found.span.line == 3


@pytest.mark.parametrize("rule", REFUSED)
def test_mlir_tblgen_refuses_it_too(write_rules, llvm_root, rule):
    source = write_rules(f"def Wrong : Pat<{rule}>;")
    includes = ["-I", HERE, "-I", llvm_root / "include"]
    command = [llvm_root / "bin/mlir-tblgen", "-gen-rewriters", source, *includes]
    assert subprocess.run(command, capture_output=True).returncode != 0
