"""Lowered loops, branches and memrefs, run on the host against NumPy.

Each program also runs after other passes, which must not change what it computes.
"""

import math
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

PROGRAMS = Path(__file__).with_name("programs.mlir")


@pytest.fixture(
    scope="module",
    params=["", "canonicalize,cse", "lower-affine,convert-scf-to-cf,canonicalize"],
)
def call(request, compiled):
    return compiled(PROGRAMS.read_text(), request.param)


def numbers(*shape, dtype=np.int32):
    return np.random.default_rng(shape).integers(-50, 50, shape, dtype)


@pytest.mark.parametrize(("m", "k", "n"), [(3, 7, 5), (1, 1, 1), (2, 0, 3)])
def test_product_of_strided_matrices(m, k, n, call):
    a, b, c = numbers(m, 2 * k)[:, ::2], numbers(n, k).T, numbers(m, n)[::-1]
    call("matmul", a, b, c)
    assert_array_equal(c, a @ b)


def test_while(call):
    for a, b in [(84, -36), (0, 5), (-17, 0), (13, 7)]:
        assert call("gcd", a, b) == math.gcd(a, b)


def test_unsigned_loop(call):
    assert [call("rounds", stop) for stop in (0, 1, 200)] == [0, 0, 199]


def test_switches_and_calls(call):
    assert [call("choose", x) for x in (-2, 2**32 + 1, 1, -5)] == [-20, 7, 1, 5]


def test_affine_division_rounds_down(call):
    i, found = np.arange(-19, 20), np.zeros((39, 8), np.int64)
    call("divide", found, -19, 20, 5)
    chosen = np.where((i >= -2) & (i % 2 == 0), i, 5)
    columns = [i // 3, -(-i // 4), i % 8, i % 5, np.minimum(i // 5, 1), i // 5 % 3]
    assert_array_equal(found.T, [*columns, i, chosen])


def test_affine_bounds_and_reductions(call):
    m = numbers(7, 5, dtype=np.int64)
    assert call("triangle", m) == np.triu(np.tril(m), -3)[::2].sum()


def test_subview_and_transpose(call):
    m, found = numbers(9, 3, 7), np.zeros((3, 3), np.int32)
    call("slice", m, found, 2, 3, 3)
    assert_array_equal(found, m[1::3, 2, 2::2].T)


def test_expanding_and_collapsing(call):
    m, found = numbers(5, 6), np.zeros((5, 3), np.int32)
    call("regroup", m, found, 5)
    assert_array_equal(found, m.reshape(10, 3)[:5])


@pytest.mark.parametrize("rounds", [0, 3])
def test_globals_and_allocations(rounds, call):
    found = np.zeros(6, np.int16)
    call("buffers", rounds, found)
    assert_array_equal(found, np.array([2, 3, 5, 7, 11, -13]) << rounds)


def test_atomics(call):
    m = np.array([10, 20, 30, 40])
    assert call("update", m, -3) == 40
    assert_array_equal(m, [7, -3, -90, -10])


def test_live_stack_buffers_do_not_share_a_place(call):
    assert [call("chain", n) for n in (0, 1, 5)] == [0, 2, 32]
