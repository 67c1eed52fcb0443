"""Lowered arith, index and math ops, run on the host against NumPy."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from xdsl.dialects import builtin

from tdgen.runtime.attributes import floats

NUMBERS = [-(2**31) + 1, -100, -8, -7, -1, 0, 1, 2, 3, 7, 8, 100, 2**31 - 1]
A, B = np.array([(a, b) for a, b in product(NUMBERS, repeat=2) if b], np.int32).T
REALS = np.array([-7.5, -2.5, -1, -0.25, -0.0, 0.5, 1.5, 3, 100.75], np.float32)
X, Y = np.array(list(product([*REALS, np.nan, np.inf], repeat=2)), np.float32).T


def unsigned(function):
    return lambda a, b: function(a.astype(np.uint32), b.astype(np.uint32)).astype(
        np.int32
    )


INTEGER_OPS = {
    "addi": np.add,
    "subi": np.subtract,
    "muli": np.multiply,
    "andi": np.bitwise_and,
    "ori": np.bitwise_or,
    "xori": np.bitwise_xor,
    "maxsi": np.maximum,
    "minsi": np.minimum,
    "maxui": unsigned(np.maximum),
    "minui": unsigned(np.minimum),
    "divsi": lambda a, b: (a - np.fmod(a, b)) // b,
    "remsi": np.fmod,
    "divui": unsigned(np.floor_divide),
    "remui": unsigned(np.remainder),
    "floordivsi": np.floor_divide,
    "ceildivsi": lambda a, b: -(-a // b),
    "ceildivui": unsigned(lambda a, b: a // b + (a % b != 0)),
}


@pytest.mark.parametrize("name", INTEGER_OPS)
def test_integers(name, mapped):
    body = f"%r = arith.{name} %a, %b : i32"
    found = mapped(body, [("i32", A), ("i32", B)], "i32", np.int32)
    assert_array_equal(found, INTEGER_OPS[name](A, B))


@pytest.mark.parametrize("name", [n for n in INTEGER_OPS if "ui" not in n])
def test_indices(name, mapped):
    a, b = A.astype(np.int64), B.astype(np.int64)
    body = f"%r = index.{name[:-1]} %a, %b"
    found = mapped(body, [("index", a), ("index", b)], "index", np.int64)
    assert_array_equal(found, INTEGER_OPS[name](a, b))


@pytest.mark.parametrize(
    ("name", "divisor"), [*product(("floordivsi", "ceildivsi"), (1, 7, 8))]
)
def test_division_by_a_constant(name, divisor, mapped):
    body = f"%d = arith.constant {divisor} : i32  %r = arith.{name} %a, %d : i32"
    found = mapped(body, [("i32", A)], "i32", np.int32)
    assert_array_equal(found, INTEGER_OPS[name](A, divisor))


WIDE_A, WIDE_B = (n.astype(np.uint32).astype(np.uint64) for n in (A, B))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%l, %r = arith.mulsi_extended %a, %b : i32", A.astype(np.int64) * B >> 32),
        (
            "%l, %r = arith.mului_extended %a, %b : i32",
            WIDE_A * WIDE_B >> np.uint64(32),
        ),
        (
            "%s, %o = arith.addui_extended %a, %b : i32, i1"
            "  %r = arith.extui %o : i1 to i32",
            WIDE_A + WIDE_B >> np.uint64(32),
        ),
        (
            "%t = arith.cmpi ult, %a, %b : i32  %r = arith.select %t, %a, %b : i32",
            np.minimum(WIDE_A, WIDE_B),
        ),
        (
            "%t = arith.trunci %a : i32 to i8  %r = arith.extsi %t : i8 to i32",
            A.astype(np.int8),
        ),
        (
            "%x = arith.index_castui %a : i32 to index  %k = index.constant 4"
            "  %y = index.shru %x, %k  %r = index.casts %y : index to i32",
            WIDE_A >> np.uint64(4),
        ),
        ("%r = math.ctpop %a : i32", np.array([int(n).bit_count() for n in WIDE_A])),
        (
            "%r = math.ipowi %a, %b : i32",
            np.array(
                [
                    pow(a, b, 2**32) if b > 0 else a ** (b % 2) * (abs(a) == 1)
                    for a, b in zip(A.tolist(), B.tolist(), strict=True)
                ]
            ),
        ),
    ],
    ids=lambda value: (
        value.split(" = ")[1].split()[0] if isinstance(value, str) else ""
    ),
)
def test_widths_and_signs(body, expected, mapped):
    found = mapped(body, [("i32", A), ("i32", B)], "i32", np.int32)
    assert_array_equal(found, expected.astype(np.int32))


FLOAT_OPS = {
    "arith.addf": np.add,
    "arith.subf": np.subtract,
    "arith.mulf": np.multiply,
    "arith.divf": np.divide,
    "arith.remf": np.fmod,
    "arith.maximumf": np.maximum,
    "arith.minnumf": np.fmin,
    "math.copysign": np.copysign,
    "math.atan2": np.arctan2,
    "math.powf": np.power,
    "arith.negf": np.negative,
    "math.absf": np.abs,
    "math.floor": np.floor,
    "math.roundeven": np.rint,
    "math.exp2": np.exp2,
    "math.tanh": np.tanh,
    "math.rsqrt": lambda x: 1 / np.sqrt(x),
}


@pytest.mark.parametrize("name", FLOAT_OPS)
def test_floats(name, mapped):
    arrays = (X, Y)[: getattr(FLOAT_OPS[name], "nin", 1)]
    body = f"%r = {name} {', '.join(('%a', '%b')[: len(arrays)])} : f32"
    found = mapped(body, [("f32", array) for array in arrays], "f32", np.float32)
    with np.errstate(all="ignore"):
        assert_allclose(found, FLOAT_OPS[name](*arrays), rtol=1e-6)


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("arith.cmpf olt, %a, %b", X < Y),
        ("arith.cmpf uge, %a, %b", ~(X < Y)),
        ("arith.cmpf one, %a, %b", (X < Y) | (X > Y)),
        ("math.isfinite %a", np.isfinite(X)),
        ("math.isinf %a", np.isinf(X)),
        ("math.isnan %a", np.isnan(X)),
        ("math.isnormal %a", np.isfinite(X) & (X != 0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_float_tests(test, expected, mapped):
    body = f"%t = {test} : f32  %r = arith.extui %t : i1 to i8"
    assert_array_equal(mapped(body, [("f32", X), ("f32", Y)], "i8", np.int8), expected)


def test_float_to_an_integer_power(mapped):
    bases, powers = np.array(list(product([-1.5, 0.5, 3], range(-3, 6)))).T
    inputs = [("f64", bases), ("i32", powers.astype(np.int32))]
    found = mapped("%r = math.fpowi %a, %b : f64, i32", inputs, "f64", np.float64)
    assert_allclose(found, bases**powers)


SMALL_FLOATS = [
    getattr(builtin, f"Float{name}Type")()
    for name in (
        *(
            "8E5M2",
            "8E4M3",
            "8E3M4",
            "8E4M3FN",
            "8E5M2FNUZ",
            "8E4M3FNUZ",
            "8E4M3B11FNUZ",
        ),
        *("6E2M3FN", "6E3M2FN", "4E2M1FN"),
    )
]


def all_values(small):
    return np.array([floats.from_bits(n, small) for n in range(1 << small.bitwidth)])


def narrow_cast(small, op, value):
    """`%r` or `%s`, between `i8` and an integer as wide as the small float."""
    if small.bitwidth == 8:
        return f"arith.bitcast {value} : i8 to i8"
    ends = ["i8", f"i{small.bitwidth}"][:: 1 if op == "trunci" else -1]
    return f"arith.{op} {value} : {' to '.join(ends)}"


@pytest.mark.parametrize("small", [*SMALL_FLOATS, builtin.Float8E8M0FNUType()], ids=str)
def test_every_small_float_widens(small, mapped):
    body = f"""%s = {narrow_cast(small, "trunci", "%a")}
        %f = arith.bitcast %s : i{small.bitwidth} to {small}
        %r = arith.extf %f : {small} to f32"""
    codes = np.arange(1 << small.bitwidth, dtype=np.uint8)
    found = mapped(body, [("i8", codes)], "f32", np.float32)
    expected = all_values(small)
    assert_array_equal(found, expected)
    assert_array_equal(np.signbit(found[found == 0]), np.signbit(expected[found == 0]))


@pytest.mark.parametrize("small", SMALL_FLOATS, ids=str)
@pytest.mark.parametrize("wide", [np.float32, np.float64])
def test_small_floats_round_to_nearest_even(small, wide, mapped):
    values = all_values(small)
    finite = np.unique(values[np.isfinite(values)]).astype(wide)
    ties = (finite[1:] + finite[:-1]) / 2
    beyond = np.array([finite[-1] * 1.01, finite[-1] * 2, -np.inf], wide)
    around = [np.nextafter(ties, wide(limit)) for limit in (np.inf, -np.inf)]
    given = np.concatenate([finite, ties, *around, beyond])
    source = f"f{8 * given.itemsize}"
    body = f"""%f = arith.truncf %a : {source} to {small}
        %s = arith.bitcast %f : {small} to i{small.bitwidth}
        %r = {narrow_cast(small, "extui", "%s")}"""
    found = mapped(body, [(source, given)], "i8", np.uint8)
    assert_array_equal(values[found], [small.round(float(n)) for n in given])


def test_arithmetic_on_small_floats_rounds_once(mapped):
    small = builtin.Float8E4M3FNType()
    values, (a, b) = all_values(small), np.random.default_rng(1).integers(
        256, size=(2, 500)
    )
    inputs = [(small, codes.astype(np.uint8)) for codes in (a, b)]
    found = mapped(f"%r = arith.addf %a, %b : {small}", inputs, small, np.uint8)
    assert_array_equal(values[found], [*map(small.round, values[a] + values[b])])


def test_a_scale_counts_by_its_exponent(mapped):
    body = """%s = arith.scaling_truncf %a, %b : f32, f32 to f8E5M2
        %r = arith.scaling_extf %s, %b : f8E5M2, f32 to f32"""
    given, scales = np.array([[1e6, -3e-7, 5], [1500, 2**-20, 1]], np.float32)
    found = mapped(body, [("f32", given), ("f32", scales)], "f32", np.float32)
    assert_array_equal(found, [2**20, -5 * 2**-24, 5])


def test_the_high_half_of_wide_vectors(mapped):
    body = """%x = vector.broadcast %a : i64 to vector<2xi64>
        %l, %h = arith.mulsi_extended %x, %x : vector<2xi64>
        %r = vector.extract %h[1] : i64 from vector<2xi64>"""
    given = [-(2**63), -(3**39), 5]
    found = mapped(body, [("i64", np.array(given))], "i64", np.int64)
    assert found.tolist() == [n * n >> 64 for n in given]
