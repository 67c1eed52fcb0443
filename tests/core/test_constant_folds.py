"""Random constants fold to what mlir-opt folds them to."""

import random
import struct
from itertools import product

import pytest

INTEGERS = {"i1": 1, "i3": 3, "i8": 8, "i32": 32, "i64": 64, "i128": 128, "index": 64}
FLOATS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
BINARY = """addi subi muli andi ori xori maxsi minsi maxui minui divsi divui floordivsi
ceildivsi ceildivui remsi remui shli shrsi shrui""".split()  # noqa: SIM905
TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_BINARY = ("addf", "subf", "mulf", "divf", "remf", "maximumf", "minnumf")
FLOAT_TESTS = ("oeq", "ogt", "ole", "one", "ord", "ueq", "uge", "ult", "une", "uno")


def integer(rng, type_):
    width = INTEGERS[type_]
    half = 1 << width - 1
    edges = [0, 1, -1, 2, -half, half - 1, width - 1, width]
    number = rng.choice([*edges, *(rng.randrange(-half, half) for _ in range(8))])
    return (number + half) % (2 * half) - half


def literal(rng, type_):
    if type_ in INTEGERS:
        return str(integer(rng, type_))
    number = rng.choice([0.0, -0.0, 1.0, 2.5, -0.5, float("inf"), rng.uniform(-99, 99)])
    code = {"f16": "e", "bf16": "f", "f32": "f", "f64": "d"}[type_]
    bits = struct.pack(">" + code, number)[: FLOATS[type_] // 8]
    return "0x" + rng.choice([bits, rng.randbytes(len(bits))]).hex()


def case(rng, op, types, result, suffix=""):
    """A function that gives `op` of random constants."""
    lines = [
        f"%{i} = arith.constant {literal(rng, type_)} : {type_}"
        for i, type_ in enumerate(types)
    ]
    operands = ", ".join(f"%{i}" for i in range(len(types)))
    lines.append(f"%r = {op} {operands} {suffix}")
    return (
        f"func.func @f() -> {result} {{\n"
        + "\n".join(lines)
        + f"\nreturn %r : {result}}}"
    )


def integer_cases(rng):
    for name, type_ in product(BINARY, INTEGERS):
        for _ in range(2):
            yield case(rng, f"arith.{name}", [type_] * 2, type_, f": {type_}")
    for test, type_ in product(TESTS, INTEGERS):
        yield case(rng, f"arith.cmpi {test},", [type_] * 2, "i1", f": {type_}")
    for name, type_ in product(("absi", "ctlz", "cttz", "ctpop"), INTEGERS):
        yield case(rng, f"math.{name}", [type_], type_, f": {type_}")


def index_cases(rng):
    for name, _ in product(BINARY, range(5)):
        yield case(rng, f"index.{name[:-1]}", ["index"] * 2, "index")


def float_cases(rng):
    for name, type_, _ in product(FLOAT_BINARY, FLOATS, range(5)):
        yield case(rng, f"arith.{name}", [type_] * 2, type_, f": {type_}")
    for test, type_ in product(FLOAT_TESTS, FLOATS):
        yield case(rng, f"arith.cmpf {test},", [type_] * 2, "i1", f": {type_}")
    names = ("absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt")
    for name, type_, _ in product(names, ("f32", "f64"), range(3)):
        yield case(rng, f"math.{name}", [type_], type_, f": {type_}")


def cast_cases(rng):
    widths = INTEGERS | FLOATS
    for source, target in product(widths, repeat=2):
        kinds = tuple(
            "x" if t == "index" else t.lstrip("b")[0] for t in (source, target)
        )
        growth = (widths[target] > widths[source]) - (widths[target] < widths[source])
        names = {
            ("i", "i"): [[], ["extsi", "extui"], ["trunci"]][growth],
            ("f", "f"): [[], ["extf"], ["truncf"]][growth],
            ("i", "f"): ["sitofp", "uitofp", *["bitcast"] * (not growth)],
            ("f", "i"): ["fptosi", "fptoui", *["bitcast"] * (not growth)],
            ("i", "x"): ["index_cast", "index_castui"],
            ("x", "i"): ["index_cast", "index_castui"],
        }
        for name in names.get(kinds, ()):
            yield case(
                rng, f"arith.{name}", [source], target, f": {source} to {target}"
            )


def is_folded(text):
    return text.count(" = ") == 1 and ".constant" in text


@pytest.mark.parametrize("cases", [integer_cases, index_cases, float_cases, cast_cases])
def test_constants_fold_as_in_mlir(cases, ours, theirs):
    chunks = list(cases(random.Random(7)))
    compared = missed = 0
    for chunk, one, other in zip(
        chunks,
        ours(chunks, "canonicalize"),
        theirs(chunks, "canonicalize"),
        strict=True,
    ):
        assert not (one.error or other.error), chunk
        if is_folded(one.text) and is_folded(other.text):
            assert one.text == other.text, chunk
            compared += 1
        missed += is_folded(other.text) and not is_folded(one.text)
    assert compared > len(chunks) / 2
    assert missed <= len(chunks) / 20


def test_a_large_splat_folds_without_being_written_out(rewrites_as_mlir):
    type_ = "tensor<100000x100000xf32>"
    rewrites_as_mlir(f"""func.func @f() -> {type_} {{
        %a = arith.constant dense<1.5> : {type_}
        %r = arith.mulf %a, %a : {type_}
        return %r : {type_} }}""")


def test_what_cannot_be_held_is_not_folded(ours):
    chunk = """func.func @f() -> (f8E8M0FNU, vector<2xi128>) {
        %a = arith.constant -2.0 : f32
        %b = arith.constant dense<-1> : vector<2xi8>
        %0 = arith.truncf %a : f32 to f8E8M0FNU
        %1 = arith.extui %b : vector<2xi8> to vector<2xi128>
        return %0, %1 : f8E8M0FNU, vector<2xi128> }"""
    [outcome] = ours(chunk, "canonicalize")
    assert "arith.truncf" in outcome.text and "arith.extui" in outcome.text
