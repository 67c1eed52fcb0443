"""Bad IR is refused with MLIR's words, at the right place."""

import random
import re
from pathlib import Path

import pytest


def function(body, signature="(%a: i32, %c: i1)"):
    return f"func.func @f{signature} {{\n{body}\n}}"


ADD = "arith.addi %a, %a : i32"

# The same place and words as mlir-opt gives.
AS_MLIR = {
    function("%x = arith.addi %a, %b : i32\nreturn"): "2:21: use of undeclared SSA value name",
    function(f"%a = {ADD}\nreturn"): "2:1: redefinition of SSA value '%a'",
    function(f"%x:2 = {ADD}\nreturn"): "2:1: operation defines 1 results but was provided 2 to bind",
    function("return %a : i64"): "2:8: use of value '%a' expects different type than prior uses: 'i64' vs 'i32'",
    function("return %a#1 : i32"): "2:8: reference to invalid result number",
    function("cf.br ^gone"): "2:7: reference to an undefined block",
    function("cf.br ^b\n^b:\nreturn\n^b:\nreturn"): "5:1: redefinition of block '^b'",
    function(f"%x = arith.addi %y, %y : i32\n%y = {ADD}\nreturn"): "2:6: operand #0 does not dominate this use",
    function("%x = arith.addi %a, %x : i32\nreturn"): "2:6: operand #1 does not dominate this use",
    function(f"cf.cond_br %c, ^l, ^r\n^l:\n%x = {ADD}\ncf.br ^r\n^r:\nreturn %x : i32", "(%a: i32, %c: i1) -> i32"): "7:1: operand #0 does not dominate this use",
    function(f"scf.if %c {{\n%y = arith.addi %x, %x : i32\n}}\n%x = {ADD}\nreturn"): "3:6: operand #0 does not dominate this use",
    "%a = arith.constant 1 : i32\n" + function(f"%x = {ADD}\nreturn", "()"): "3:6: 'arith.addi' op using value defined outside the region",
    function("return\nreturn"): "2:1: 'func.return' op must be the last operation in the parent block",
    function(""): "1:1: empty block: expect at least a terminator",
    function("return %a : i32"): "2:1: 'func.return' op has 1 operands, but enclosing function (@f) returns 0",
    function("return", "()") + "\nfunc.func private @f()": "4:1: redefinition of symbol named 'f'",
    function("call @g() : () -> ()\nreturn"): "2:1: 'func.call' op 'g' does not reference a valid function",
    function("call @f() : () -> ()\nreturn"): "2:1: 'func.call' op incorrect number of operands for callee",
    function("return", "(%a: i32 {plain})"): "1:1: 'func.func' op arguments may only have dialect attributes",
    "func.func @f()": "1:1: 'func.func' op symbol declaration cannot have public visibility",
    "func.return": "1:1: 'func.return' op expects parent op 'func.func'",
    "module attributes {plain} {}": "1:1: 'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'plain'",
    function("%x = arith.extsi %a : i32 to i8\nreturn"): "2:6: 'arith.extsi' op operand type 'i32' and result type 'i8' are cast incompatible",
    # The function's own fault comes before the one inside it.
    function("return %a : i32", "(%a: i32 {plain})"): "1:1: 'func.func' op arguments may only have dialect attributes",
}  # fmt: skip

OUR_OWN = {
    "memref.global @g : memref<?xi8>": "1:20: custom op 'memref.global' type should be static shaped memref, but got 'memref<?xi8>'",
    "memref.global @g : memref<i8> {alignment = 3}": "1:1: 'memref.global' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0",
    "memref.global @g : memref<i8> {initial_value = 3}": "1:1: 'memref.global' op initial value should be a unit or elements attribute, but got 3 : i64",
    function("scf.for %j = %j to %j step %j {}\nreturn"): "2:14: use of undeclared SSA value name",
    function(f"%x = {ADD}"): "2:6: block with no terminator, has 'arith.addi'",
    function("arith.adi"): "2:1: custom op 'arith.adi' is unknown",
    '"other.op"() : () -> ()': "1:1: unregistered operation 'other.op'",
    function("scf.if %c {\nreturn\n}"): "3:1: custom op 'return' is unknown",
    function("%x = arith.cmpi less, %a, %a : i32"): "2:17: invalid CmpIPredicate: expected one of [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge], but got 'less'",
    function('return %a : i32 loc("x.py":9:9)'): "2:1: 'func.return' op has 1 operands, but enclosing function (@f) returns 0",
    "module {": "1:9: expected '}' or an operation",
    'module attributes {t.a = "open} {}': "1:26: unterminated string literal, or an unknown escape in it",
    "module { ` }": "1:10: unexpected character '`'",
    "#a = 1\n#a = 2": "2:1: redefinition of alias '#a'",
}  # fmt: skip


def first_error(run):
    return run.errors[0].removeprefix("<stdin>:").replace(" error:", "", 1)


@pytest.mark.parametrize("text, expected", (AS_MLIR | OUR_OWN).items())
def test_is_refused(opt, text, expected):
    run = opt(text)
    assert (run.status, run.out, first_error(run)) == (1, "", expected)


@pytest.mark.parametrize("text, expected", AS_MLIR.items())
def test_mlir_opt_says_the_same(mlir_opt, text, expected):
    assert first_error(mlir_opt(text)) == expected


@pytest.mark.parametrize("opener", ["module {", "[", "tuple<", "!llvm.array<1 x "])
def test_deep_nesting_is_an_error(opt, opener):
    prefix = "" if opener == "module {" else "#a = "
    assert re.fullmatch(
        r"1:\d+: nesting is too deep", first_error(opt(prefix + opener * 20_000))
    )


def test_hundreds_of_levels_are_read(opt):
    assert opt("module {" * 300 + "}" * 300).out.count("module") == 300


def test_damaged_programs_are_read_or_get_a_located_error(opt):
    rng = random.Random(2)
    custom = Path(__file__).with_name("programs.mlir").read_text()
    generic = opt(custom, "--split-input-file", "--print-op-generic").out
    programs = [
        re.findall(r"\w+|\W", p)
        for p in (custom + "// -----" + generic).split("// -----")
    ]
    damaged = []
    for _ in range(300):
        words = list(rng.choice(programs))
        words[rng.randrange(len(words))] = rng.choice(["", rng.choice(words)])
        damaged.append("".join(words))
    run = opt("\n// -----\n".join(damaged), "--split-input-file")
    refused = [part for part in run.out.split("// -----\n") if not part]
    assert len(run.errors) == len(refused) > 100
    assert all(re.match(r"<stdin>:\d+:\d+: error: \S", line) for line in run.errors)
