"""Instructions on random constants come out as the constants that LLVM computes."""

import random

import pytest

INTEGERS = {"i1": 1, "i8": 8, "i32": 32, "i64": 64}
FLOATS = {"bf16": 16, "f16": 16, "f32": 32, "f64": 64}
REALS = [0.0, -0.0, 1.0, -1.5, 0.1, 3.0, 255.9, -128.5, 6.0e4, 1.0e-7]
INTEGER_OPS = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"]
INTEGER_OPS += ["udiv", "sdiv", "urem", "srem"]
INTEGER_TESTS = ["eq", "ne", *(s + r for s in "su" for r in ("lt", "le", "gt", "ge"))]
FLOAT_TESTS = ["_false", "_true", "ord", "uno"]
FLOAT_TESTS += [o + r for o in "ou" for r in ("eq", "ne", "lt", "le", "gt", "ge")]


def constant(rng, type_, nonzero=False):
    if type_ in FLOATS:
        value = f"{rng.choice(REALS[2 * nonzero :]):e}"
    else:
        limit = 1 << min(INTEGERS[type_], 50) - 1
        value = rng.choice([0, -1, 1 % limit, 5 % limit, -limit, rng.randrange(limit)])
    return f"llvm.mlir.constant({value} : {type_}) : {type_}"


def instruction(rng):
    """The type of %a and %b, an op on them, and the type of its result."""
    integer, real = rng.choice(list(INTEGERS)), rng.choice(list(FLOATS))
    narrow, wide = sorted(rng.sample(list(INTEGERS), 2), key=INTEGERS.get)
    small, large = rng.choice([("f16", "f32"), ("bf16", "f64"), ("f32", "f64")])
    arithmetic = rng.choice(["fadd", "fsub", "fmul", "fdiv", "frem"])
    casts = [
        (rng.choice(["sext", "zext"]), narrow, wide),
        ("trunc", wide, narrow),
        ("fpext", small, large),
        ("fptrunc", large, small),
        (rng.choice(["sitofp", "uitofp"]), integer, real),
        (rng.choice(["fptosi", "fptoui"]), real, integer),
        ("bitcast", real, f"i{FLOATS[real]}"),
    ]
    return rng.choice(
        [
            *[(integer, f"{rng.choice(INTEGER_OPS)} %a, %b : {integer}", integer)] * 6,
            *[(real, f"{arithmetic} %a, %b : {real}", real)] * 2,
            (integer, f'icmp "{rng.choice(INTEGER_TESTS)}" %a, %b : {integer}', "i1"),
            (real, f'fcmp "{rng.choice(FLOAT_TESTS)}" %a, %b : {real}', "i1"),
            *((a, f"{name} %a : {a} to {b}", b) for name, a, b in casts),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_folds_are_llvm_s(seed, both_translations):
    rng, functions = random.Random(seed), []
    for number in range(400):
        type_, op, result = instruction(rng)
        functions.append(
            f"llvm.func @f{number}() -> {result} {{\n"
            f"  %a = {constant(rng, type_)}\n"
            f"  %b = {constant(rng, type_, nonzero=True)}\n"
            f"  %r = llvm.{op}\n"
            f"  llvm.return %r : {result}\n}}"
        )
    ours, theirs = both_translations("\n".join(functions))
    assert ours == theirs
    # Only comparisons of denormals are left as instructions.
    assert {line.split()[2] for line in ours if line.startswith("  %")} <= {"fcmp"}
