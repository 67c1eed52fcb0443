import random

import pytest

HEAD = "func.func @f(%c: i1, %a: i32, %b: i32, %p: !llvm.ptr<3>) {\n"
READ = "rocdl.ds.load.tr16.b128 %p : !llvm.ptr<3> -> vector<8xf16>"
VECTOR = "vector<8xf16>"


def keep(value, type="i32"):
    """A use that has unknown effects."""
    return f'"other.use"({value}) : ({type}) -> ()\n'


def add(name, operands="%a, %b"):
    return f"{name} = llvm.add {operands} : i32\n{keep(name)}"


def narrowing(name, width):
    return f"""{name} = scf.if %c -> i32 {{
      %n = arith.trunci %a : i32 to {width}
      %w = arith.extui %n : {width} to i32
      scf.yield %w : i32
    }} else {{
      scf.yield %a : i32
    }}
    {keep(name)}"""


# The body, the op that it has twice, and how many of those must remain.
CASES = {
    "dominated": (f"{add('%x')} cf.br ^next\n^next: {add('%y')}", "llvm.add", 1),
    "sibling blocks": (
        f"cf.cond_br %c, ^left, ^right\n^left: {add('%x')} return\n^right: {add('%y')}",
        "llvm.add",
        2,
    ),
    "after a branch that may be skipped": (
        f"cf.cond_br %c, ^side, ^join\n^side: {add('%x')} cf.br ^join\n"
        f"^join: {add('%y')}",
        "llvm.add",
        2,
    ),
    "into a region": (f"{add('%x')} scf.if %c {{ {add('%y')} }}", "llvm.add", 1),
    "out of a region": (f"scf.if %c {{ {add('%x')} }} {add('%y')}", "llvm.add", 2),
    "commuted": (add("%x") + add("%y", "%b, %a"), "llvm.add", 1),
    "not commutative": (
        (add("%x") + add("%y", "%b, %a")).replace("add", "sub"),
        "llvm.sub",
        2,
    ),
    "other flags": (add("%x") + add("%y", "%a, %b overflow<nsw>"), "llvm.add", 2),
    "signed zeros": (
        "%x = llvm.mlir.constant(0.0 : f32) : f32\n"
        "%y = llvm.mlir.constant(-0.0 : f32) : f32\n" + keep("%x, %y", "f32, f32"),
        "llvm.mlir.constant",
        2,
    ),
    "isolated": (
        f"%x = rocdl.workitem.id.x : i32\n{keep('%x')}"
        f"builtin.module {{ %y = rocdl.workitem.id.x : i32\n{keep('%y')} }}",
        "workitem.id.x",
        2,
    ),
    "equal regions": (narrowing("%x", "i8") + narrowing("%y", "i8"), "scf.if", 1),
    "other types inside": (narrowing("%x", "i8") + narrowing("%y", "i16"), "scf.if", 2),
    "reads": (
        f"%x = {READ}\n%y = {READ}\n{keep('%x, %y', f'{VECTOR}, {VECTOR}')}",
        "ds.load",
        1,
    ),
    "reads around a write": (
        f"%x = {READ}\n{keep('%x', VECTOR)} %y = {READ}\n{keep('%y', VECTOR)}",
        "ds.load",
        2,
    ),
    "reads in two blocks": (
        f"%x = {READ}\ncf.br ^next\n^next: %y = {READ}\n"
        + keep("%x, %y", f"{VECTOR}, {VECTOR}"),
        "ds.load",
        2,
    ),
    "unused": ("cf.br ^next\n^next: %x = llvm.add %a, %b : i32", "llvm.add", 0),
}


def function(body):
    return f"{HEAD}{body}\nreturn\n}}"


@pytest.mark.parametrize("body, name, remaining", CASES.values(), ids=CASES)
def test_what_is_merged(opt, body, name, remaining):
    run = opt(function(body), "-p", "cse", "--allow-unregistered-dialect")
    assert run.err == ""
    assert run.out.count(name) == remaining


def random_body(rng):
    blocks, text = rng.randint(2, 6), ""
    for block in range(blocks):
        values = ["%a", "%b"]
        for index in range(rng.randint(0, 5)):
            name, op = f"%v{block}_{index}", rng.choice(["add", "sub"])
            text += f"{name} = llvm.{op} {', '.join(rng.choices(values, k=2))} : i32\n"
            text += keep(name) if rng.random() < 0.7 else ""
            values.append(name)
        targets = (f"^b{rng.randrange(blocks)}" for _ in range(2))
        text += f"cf.cond_br %c, {', '.join(targets)}\n^b{block}:\n"
    return text


def test_results_equal_mlirs(opt, mlir_opt):
    rng = random.Random(22)
    bodies = [body for body, _, _ in CASES.values()]
    bodies += [random_body(rng) for _ in range(100)]
    text = "\n// -----\n".join(map(function, bodies))
    flags = ["--allow-unregistered-dialect", "--split-input-file"]
    expected = mlir_opt(text, "-cse", *flags)
    assert expected.err == ""
    assert mlir_opt(opt(text, "-p", "cse", *flags).out, *flags).out == expected.out
