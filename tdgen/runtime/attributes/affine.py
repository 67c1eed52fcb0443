"""Affine expressions, simplified as they are built, in the way that MLIR's are.

The classes are xDSL's. Their operators and `compose` give other trees than MLIR does,
and refuse symbolic factors, so build expressions with these functions instead.
"""

from collections.abc import Callable, Iterator, Sequence
from math import gcd
from typing import TypeGuard

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineConstraintExpr,
    AffineConstraintKind,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSymExpr,
)

Term = AffineExpr | int

ADD, MUL, MOD = AffineBinaryOpKind.Add, AffineBinaryOpKind.Mul, AffineBinaryOpKind.Mod
FLOORDIV, CEILDIV = AffineBinaryOpKind.FloorDiv, AffineBinaryOpKind.CeilDiv

constant, dim, symbol = AffineConstantExpr, AffineDimExpr, AffineSymExpr


def value_of(expr: AffineExpr) -> int | None:
    """The number that `expr` is, if it is a constant."""
    return expr.value if isinstance(expr, AffineConstantExpr) else None


def is_a(expr: AffineExpr, kind: AffineBinaryOpKind) -> TypeGuard[AffineBinaryOpExpr]:
    return isinstance(expr, AffineBinaryOpExpr) and expr.kind is kind


def has_dims(expr: AffineExpr) -> bool:
    while isinstance(expr, AffineBinaryOpExpr):
        if has_dims(expr.rhs):
            return True
        expr = expr.lhs
    return isinstance(expr, AffineDimExpr)


def known_divisor(expr: AffineExpr) -> int:
    """The largest number known to divide every value of `expr`."""
    if not isinstance(expr, AffineBinaryOpExpr):
        return abs(expr.value) if isinstance(expr, AffineConstantExpr) else 1
    left = known_divisor(expr.lhs)
    if expr.kind is MUL:
        return left * known_divisor(expr.rhs)
    if expr.kind in (ADD, MOD):
        return gcd(left, known_divisor(expr.rhs))
    divisor = value_of(expr.rhs)
    return abs(left // divisor) if divisor and left % divisor == 0 else 1


def add(lhs: Term, rhs: Term) -> AffineExpr:
    lhs, rhs = _expr(lhs), _expr(rhs)
    return _simpler_sum(lhs, rhs) or _commutative(ADD, lhs, rhs)


def neg(term: Term) -> AffineExpr:
    return mul(term, -1)


def sub(lhs: Term, rhs: Term) -> AffineExpr:
    return add(lhs, neg(rhs))


def mul(lhs: Term, rhs: Term) -> AffineExpr:
    lhs, rhs = _expr(lhs), _expr(rhs)
    left, right = value_of(lhs), value_of(rhs)
    if left is not None and right is not None:
        return _if_it_fits(left * right) or AffineBinaryOpExpr(MUL, lhs, rhs)
    if right is None and has_dims(rhs):
        return _commutative(MUL, lhs, rhs) if has_dims(lhs) else mul(rhs, lhs)
    if left is not None:
        return mul(rhs, lhs)
    if right in (0, 1):
        return lhs if right else rhs
    inner, factor = _split(lhs, MUL)
    if factor is None:
        return _commutative(MUL, lhs, rhs)
    if right is None:
        return mul(mul(inner, rhs), factor)
    product = _if_it_fits(factor * right)
    return mul(inner, product) if product else AffineBinaryOpExpr(MUL, lhs, rhs)


def floordiv(lhs: Term, rhs: Term) -> AffineExpr:
    lhs, rhs = _expr(lhs), _expr(rhs)
    if divisor := value_of(rhs):
        if (number := value_of(lhs)) is not None:
            quotient = _if_it_fits(number // divisor)
        else:
            quotient = _exact_quotient(lhs, divisor)
        if quotient:
            return quotient
        if is_a(lhs, ADD) and any(
            known_divisor(side) % divisor == 0 for side in (lhs.lhs, lhs.rhs)
        ):
            return add(floordiv(lhs.lhs, rhs), floordiv(lhs.rhs, rhs))
    return AffineBinaryOpExpr(FLOORDIV, lhs, rhs)


def ceildiv(lhs: Term, rhs: Term) -> AffineExpr:
    lhs, rhs = _expr(lhs), _expr(rhs)
    quotient = None
    if divisor := value_of(rhs):
        if (number := value_of(lhs)) is not None:
            quotient = _if_it_fits(-(-number // divisor))
        else:
            quotient = _exact_quotient(lhs, divisor)
    return quotient or AffineBinaryOpExpr(CEILDIV, lhs, rhs)


def mod(lhs: Term, rhs: Term) -> AffineExpr:
    lhs, rhs = _expr(lhs), _expr(rhs)
    modulus = value_of(rhs)
    if modulus is None or modulus < 1:
        return AffineBinaryOpExpr(MOD, lhs, rhs)
    if (number := value_of(lhs)) is not None:
        return constant(number % modulus)
    if known_divisor(lhs) % modulus == 0:
        return constant(0)
    if is_a(lhs, ADD):
        for multiple, rest in ((lhs.lhs, lhs.rhs), (lhs.rhs, lhs.lhs)):
            if known_divisor(multiple) % modulus == 0:
                return mod(rest, rhs)
    inner, earlier = _split(lhs, MOD)
    if earlier is not None and earlier >= 1 and earlier % modulus == 0:
        return mod(inner, rhs)
    return AffineBinaryOpExpr(MOD, lhs, rhs)


BUILDERS: dict[AffineBinaryOpKind, Callable[[Term, Term], AffineExpr]] = {
    ADD: add,
    MUL: mul,
    MOD: mod,
    FLOORDIV: floordiv,
    CEILDIV: ceildiv,
}


def constraint(expr: Term, is_equality: bool = False) -> AffineConstraintExpr:
    """`expr >= 0` or `expr == 0`, the two forms that an integer set holds."""
    kind = AffineConstraintKind.eq if is_equality else AffineConstraintKind.ge
    return AffineConstraintExpr(kind, _expr(expr), constant(0), canonicalize=False)


def substitute(
    expr: AffineExpr, dims: Sequence[Term], symbols: Sequence[Term] = ()
) -> AffineExpr:
    """`expr` with dimension i replaced by `dims[i]`; those past the end are kept."""
    match expr:
        case AffineBinaryOpExpr():
            lhs, rhs = (substitute(e, dims, symbols) for e in (expr.lhs, expr.rhs))
            return BUILDERS[expr.kind](lhs, rhs)
        case AffineDimExpr() if expr.position < len(dims):
            return _expr(dims[expr.position])
        case AffineSymExpr() if expr.position < len(symbols):
            return _expr(symbols[expr.position])
    return expr


def compose(outer: AffineMap, inner: AffineMap) -> AffineMap:
    """`outer` applied to the results of `inner`. The symbols of `outer` come first."""
    count = outer.num_symbols + inner.num_symbols
    shifted = [symbol(i) for i in range(outer.num_symbols, count)]
    dims = [substitute(result, (), shifted) for result in inner.results]
    results = tuple(substitute(result, dims) for result in outer.results)
    return AffineMap(inner.num_dims, count, results)


def leaves(expr: AffineExpr) -> Iterator[AffineExpr]:
    """The dimensions, symbols and constants in `expr`, left to right."""
    return (e for e in expr.dfs() if not isinstance(e, AffineBinaryOpExpr))


def is_identity(map: AffineMap) -> bool:
    return map.results == tuple(dim(i) for i in range(map.num_dims))


def _expr(term: Term) -> AffineExpr:
    return constant(term) if isinstance(term, int) else term


def _if_it_fits(number: int) -> AffineExpr | None:
    return constant(number) if -(2**63) <= number < 2**63 else None


def _split(expr: AffineExpr, kind: AffineBinaryOpKind) -> tuple[AffineExpr, int | None]:
    """`e` and `c` of `e <kind> c`; else `expr` and None."""
    if is_a(expr, kind) and isinstance(expr.rhs, AffineConstantExpr):
        return expr.lhs, expr.rhs.value
    return expr, None


def _commutative(
    kind: AffineBinaryOpKind, lhs: AffineExpr, rhs: AffineExpr
) -> AffineExpr:
    """Two lone dimensions or symbols stand in the order of their declaration."""
    names = (AffineDimExpr, AffineSymExpr)
    if isinstance(lhs, names) and isinstance(rhs, names):
        lhs, rhs = sorted((lhs, rhs), key=lambda e: (type(e) is symbol, e.position))
    return AffineBinaryOpExpr(kind, lhs, rhs)


def _exact_quotient(expr: AffineExpr, divisor: int) -> AffineExpr | None:
    if divisor == 1:
        return expr
    inner, factor = _split(expr, MUL)
    return None if factor is None or factor % divisor else mul(inner, factor // divisor)


def _simpler_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    left, right = value_of(lhs), value_of(rhs)
    if left is not None and right is not None:
        return _if_it_fits(left + right)
    if left is not None or (has_dims(rhs) and not has_dims(lhs)):
        return add(rhs, lhs)
    if right == 0:
        return lhs
    inner, offset = _split(lhs, ADD)
    if offset is not None and right is not None:
        total = _if_it_fits(offset + right)
        return total and add(inner, total)
    (first, times), (second, more) = _split(lhs, MUL), _split(rhs, MUL)
    if first == second:
        return mul(first, sum(1 if n is None else n for n in (times, more)))
    if offset is not None:
        return add(add(inner, rhs), offset)
    return _as_remainder(lhs, rhs)


def _as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """`e - (e floordiv q) * q` is `e mod q`, also where `e` ends a longer sum."""
    if not isinstance(rhs, AffineBinaryOpExpr):
        return None
    term, factor = _split(rhs, MUL)
    if factor == -1 and is_a(term, MUL):
        if not is_a(term.lhs, FLOORDIV):
            return None
        if (term.lhs.lhs, term.lhs.rhs) == (lhs, term.rhs):
            return mod(lhs, term.rhs)
    if rhs.kind is not MUL or not is_a(quotient := rhs.lhs, FLOORDIV):
        return None
    divisor = value_of(quotient.rhs) or 0
    if divisor > 0 and factor == -divisor and quotient.lhs == lhs:
        return mod(lhs, divisor)
    if is_a(lhs, ADD) and (ending := _simpler_sum(lhs.rhs, rhs)):
        return add(lhs.lhs, ending)
    return None
