"""The rules for the `affine` ops that only compute, in either `arith` or `llvm`."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from xdsl.ir import SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineSymExpr,
)

from tdgen import runtime as rt
from tdgen.conversions import division
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import (
    NSW,
    Integer,
    IntegerBuilder,
    greatest,
    least,
    product,
    total,
)
from tdgen.runtime import slices
from tdgen.runtime.attributes import affine

RULES = Rules()

_DIVISIONS = {
    affine.FLOORDIV: ("division", division.floor_quotient),
    affine.CEILDIV: ("division", division.ceiling_quotient),
    affine.MOD: ("modulo", division.floor_remainder),
}


def evaluated(
    b: IntegerBuilder, expr: AffineExpr, inputs: Sequence[Integer], dim_count: int
) -> Integer:
    """`inputs` has the dimensions, and then the symbols."""
    if isinstance(expr, AffineConstantExpr):
        return expr.value
    if isinstance(expr, AffineDimExpr):
        return inputs[expr.position]
    if isinstance(expr, AffineSymExpr):
        return inputs[dim_count + expr.position]
    assert isinstance(expr, AffineBinaryOpExpr)
    left = evaluated(b, expr.lhs, inputs, dim_count)
    right = evaluated(b, expr.rhs, inputs, dim_count)
    if expr.kind is affine.ADD:
        return total(left, right)
    if expr.kind is affine.MUL:
        return product(left, right, NSW)
    name, divide = _DIVISIONS[expr.kind]
    if isinstance(expr.rhs, AffineConstantExpr) and expr.rhs.value <= 0:
        raise b.op.op_error(f"{name} by non-positive value is not supported")
    return divide(b, left, right)


def applied(
    b: IntegerBuilder, map_: Any, operands: Sequence[SSAValue]
) -> list[Integer]:
    """The results of a map attribute."""
    inputs, dim_count = b.integers(operands), map_.data.num_dims
    return [evaluated(b, result, inputs, dim_count) for result in map_.data.results]


@RULES.of("affine.apply", "affine.min", "affine.max")
def _apply(b: IntegerBuilder, op: rt.Op) -> Integer:
    results = applied(b, op.field("map"), op.operands)
    return reduce(least if op.name == "affine.min" else greatest, results)


def _inner_basis(b: IntegerBuilder, op: rt.Op, count: int) -> list[Integer]:
    """The outermost size, if there is one, only bounds its index."""
    basis = b.mixed(slices.mixed(op.field("static_basis"), op.field("dynamic_basis")))
    return basis[len(basis) - count + 1 :]


@RULES.of("affine.delinearize_index")
def _delinearize(b: IntegerBuilder, op: rt.Op) -> tuple[Integer, ...]:
    rest, indices = b.integer(op.operands[0]), []
    for size in reversed(_inner_basis(b, op, len(op.results))):
        indices.append(division.floor_remainder(b, rest, size))
        rest = division.floor_quotient(b, rest, size)
    return (rest, *reversed(indices)) if op.results else ()


@RULES.of("affine.linearize_index")
def _linearize(b: IntegerBuilder, op: rt.Op) -> Integer:
    flat, *indices = b.integers(op.field("multi_index")) or [0]
    for index, size in zip(indices, _inner_basis(b, op, len(indices) + 1), strict=True):
        flat = total(product(flat, size, NSW), index, NSW)
    return flat
