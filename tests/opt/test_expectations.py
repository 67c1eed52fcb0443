"""`--verify-diagnostics`."""

import pytest

BAD = '%x = "arith.addi"() : () -> i32'
TWICE = "func.func private @f()"

MET = [
    BAD + " // expected-error {{expected 2 operands}}",
    "// expected-error@+2 {{'arith.addi' op}}\n\n" + BAD,
    BAD + "\n// expected-error @-1 {{operands}}",
    "// expected-error-re @below {{expected {{[0-9]+}} operands}}\n" + BAD,
    f"{TWICE}\n// expected-note @above {{{{see existing}}}}\n// expected-error @below {{{{redefinition}}}}\n{TWICE}",
    BAD
    + " // expected-error-re {{expected{{[[:space:]][[:digit:]]+ [^[:upper:]]+}},}}",
    BAD + r" // expected-error-re {{{{[]'[]arith\.[\a]ddi[[.'.]] [[:<:]]op\ }}}}",
    "module {}",
]
UNMET = {
    BAD: ["1:6: error: unexpected error: 'arith.addi' op expected 2 operands, but found 0"],
    "module {} // expected-error {{a.*}}": ['1:14: error: expected error "a.*" was not produced'],
    BAD + " // expected-warning {{operands}}": [
        "1:36: error: 'error' diagnostic emitted when expecting a 'warning'",
        '1:36: error: expected warning "operands" was not produced',
    ],
    f"{TWICE}\n{TWICE} // expected-error {{{{redefinition}}}}": [
        "1:1: error: unexpected note: see existing symbol definition here"
    ],
    "// expected-error-re {{a {{(}} b}}": ["1:4: error: invalid regex: missing ), unterminated subpattern"],
    "// expected-error-re {{{{[[:vowel:]]}}}}": ["1:4: error: invalid regex: invalid character class"],
}  # fmt: skip
FLAGS = "--verify-diagnostics", "--split-input-file"


def test_expected_messages_are_not_shown(opt):
    run = opt("\n// -----\n".join(MET), *FLAGS)
    assert (run.status, run.err) == (0, "")
    assert run.out.endswith("// -----\nmodule {\n}\n")


@pytest.mark.parametrize("text", UNMET)
def test_a_mismatch_is_an_error(opt, text):
    run = opt(text, *FLAGS)
    assert (run.status, run.errors) == (1, ["<stdin>:" + e for e in UNMET[text]])


def test_other_messages_can_be_allowed(opt):
    assert opt(BAD, "--verify-diagnostics=only-expected").status == 0


def test_mlir_opt_gives_the_same_verdicts(mlir_opt):
    assert mlir_opt("\n// -----\n".join(MET), *FLAGS).status == 0
    assert {mlir_opt(text, *FLAGS).status for text in UNMET} == {1}


def test_a_misused_name_notes_its_definition(opt, mlir_opt):
    text = """
      %x = arith.constant 1 // expected-note {{prior use here}}
      %y = arith.negf %x : f32 // expected-error {{expects different type}}
      // -----
      %x = arith.constant 1 // expected-note {{previously defined here}}
      %x = arith.constant 2 // expected-error {{redefinition of SSA value}}
    """
    assert opt(text, *FLAGS).status == mlir_opt(text, *FLAGS).status == 0
