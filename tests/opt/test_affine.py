"""Affine expressions are simplified and printed as MLIR's are."""

import random
import subprocess

import pytest
from xdsl.ir.affine import AffineMap

from tdgen.diagnostics import TdgenError
from tdgen.opt import parse, to_text
from tdgen.runtime.affine_syntax import map_text
from tdgen.runtime.attributes import affine


def expression(rng, depth, dims=True):
    number = str(rng.choice([0, 1, -1, 2, 2, 4, 4, -4, 3, 8]))
    if not depth or rng.random() < 0.15:
        return rng.choice([number, "s0", "s1", *(["d0", "d1"] if dims else [])])
    lhs = expression(rng, depth - 1, dims)
    factor = number if rng.random() < 0.75 else expression(rng, 1, dims=False)
    match rng.randrange(9):
        case 0 | 1 | 2:
            return f"{lhs} {rng.choice('+-')} {expression(rng, depth - 1, dims)}"
        case 3:
            return f"-({lhs})"
        case 4:
            return f"({factor}) * ({lhs})"
        case 5:
            start = rng.choice(["", "s0 * 8 + ", "3 + "])
            return f"{start}({lhs}) - (({lhs}) floordiv ({factor})) * ({factor})"
    return f"({lhs}) {rng.choice(['*', 'mod', 'floordiv', 'ceildiv'])} ({factor})"


def test_random_maps_print_as_in_mlir(llvm_root):
    rng = random.Random(1)
    maps = [f"(d0, d1)[s0, s1] -> ({expression(rng, 3)})" for _ in range(1500)]
    text = "".join(f"module attributes {{a.m = affine_map<{m}>}} {{}}\n" for m in maps)
    command = [llvm_root / "bin/mlir-opt", "--mlir-print-local-scope"]
    expected = subprocess.check_output(command, input=text, text=True)
    assert to_text(parse(text)).split("\n")[:-1] == expected.strip().split("\n")


def test_composition_simplifies_and_puts_the_outer_symbols_first():
    d0, s0 = affine.dim(0), affine.symbol(0)
    outer = AffineMap(1, 1, (affine.add(affine.floordiv(d0, 4), s0),))
    inner = AffineMap(1, 1, (affine.add(affine.mul(d0, 8), s0),))
    assert map_text(affine.compose(outer, inner)) == (
        "(d0)[s0, s1] -> (d0 * 2 + s1 floordiv 4 + s0)"
    )


@pytest.mark.parametrize(
    "text, message",
    [
        ("(i, i) -> (i)", "redefinition of identifier 'i'"),
        ("(i) -> (j)", "use of undeclared identifier"),
        ("(i, j) -> (i * j)", "at least one of the multiply operands has to be"),
        ("(i) -> (2 mod i)", "right operand of mod has to be"),
        ("(i) -> (i +)", "missing right operand of binary operator"),
        ("(i) -> (())", "no expression inside parentheses"),
        ("() -> (9223372036854775808)", "constant too large for index"),
    ],
)
def test_bad_maps_are_refused(text, message):
    with pytest.raises(TdgenError, match=message):
        parse(f"module attributes {{a.m = affine_map<{text}>}} {{}}")
