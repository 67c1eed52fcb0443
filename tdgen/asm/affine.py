"""Affine maps and sets, read without xDSL's rewriting and spelled as MLIR does."""

from collections.abc import Callable

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineConstraintExpr,
    AffineConstraintKind,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSet,
)
from xdsl.parser.affine_parser import AffineParser
from xdsl.utils.lexer import Span
from xdsl.utils.mlir_lexer import MLIRToken, MLIRTokenKind

_ADD, _MUL = AffineBinaryOpKind.Add, AffineBinaryOpKind.Mul
_KINDS = {kind.get_token(): kind for kind in AffineBinaryOpKind}
_Leaf = Callable[[], AffineExpr | None]


class ExactAffineParser(AffineParser):
    """xDSL distributes products over sums, which makes a different map to MLIR."""

    def _parse_primary(self, parse_optional_bare_id: _Leaf) -> AffineExpr:
        if self.parse_optional_punctuation("-"):
            return _negated(self._parse_primary(parse_optional_bare_id))
        return super()._parse_primary(parse_optional_bare_id)

    def parse_subscripts(self) -> tuple[AffineMap, list[Span]]:
        """`[%i + symbol(%n)]`, and its values. xDSL takes each one for a symbol."""
        dims: dict[str, Span] = {}
        symbols: dict[str, Span] = {}

        def position(known: dict[str, Span]) -> int:
            name = self._parse_token(
                MLIRTokenKind.PERCENT_IDENT, "expected SSA operand"
            )
            known.setdefault(name.text, name.span)
            return list(known).index(name.text)

        def value() -> AffineExpr | None:
            if self.parse_optional_keyword("symbol"):
                with self.in_parens():
                    return AffineExpr.symbol(position(symbols))
            is_value = self._current_token.kind is MLIRTokenKind.PERCENT_IDENT
            return AffineExpr.dimension(position(dims)) if is_value else None

        results = self.parse_list(
            self.Delimiter.SQUARE, lambda: self._parse_affine_expr(value)
        )
        map = AffineMap(len(dims), len(symbols), tuple(results))
        return map, [*dims.values(), *symbols.values()]

    def _create_binop_expr(
        self, lhs: AffineExpr, rhs: AffineExpr, binop: MLIRToken
    ) -> AffineExpr:
        if binop.text == "-":
            return _combined(_ADD, lhs, _negated(rhs))
        kind = _KINDS[binop.text]
        if kind is not _ADD and _has_dims(rhs) and (kind is not _MUL or _has_dims(lhs)):
            message = f"non-affine expression: '{binop.text}' needs a constant or symbolic operand"
            self.raise_error(message, binop.span)
        return _combined(kind, lhs, rhs)

    def _parse_affine_constraint(
        self, parse_optional_bare_id: _Leaf
    ) -> AffineConstraintExpr:
        lhs = self._parse_affine_expr(parse_optional_bare_id)
        relation = self._consume_token()
        if relation.text not in ("<", "=", ">"):
            self.raise_error("expected '==', '>=' or '<='", relation.span)
        self.parse_punctuation("=")
        rhs = self._parse_affine_expr(parse_optional_bare_id)
        if relation.text == "<":
            lhs, rhs = rhs, lhs
        kind = AffineConstraintKind("==" if relation.text == "=" else ">=")
        difference = _combined(_ADD, lhs, _negated(rhs))
        zero = AffineConstantExpr(0)
        return AffineConstraintExpr(kind, difference, zero, canonicalize=False)


def map_text(map: AffineMap) -> str:
    results = ", ".join(_text(result) for result in map.results)
    return f"affine_map<{_space(map)} -> ({results})>"


def set_text(set: AffineSet) -> str:
    rules = (f"{_text(c.lhs)} {c.kind.value} {_text(c.rhs)}" for c in set.constraints)
    return f"affine_set<{_space(set)} : ({', '.join(rules) or '0 == 0'})>"


def is_identity(map: AffineMap) -> bool:
    return map.results == tuple(AffineDimExpr(i) for i in range(map.num_dims))


def _has_dims(expr: AffineExpr) -> bool:
    return any(isinstance(part, AffineDimExpr) for part in expr.dfs())


def _constant(expr: AffineExpr) -> int | None:
    return expr.value if isinstance(expr, AffineConstantExpr) else None


def _negated(expr: AffineExpr) -> AffineExpr:
    return _combined(_MUL, expr, AffineConstantExpr(-1))


def _combined(kind: AffineBinaryOpKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Constants fold and move to the right; nothing else changes."""
    left, right = _constant(lhs), _constant(rhs)
    commutes = kind in (_ADD, _MUL)
    if left is not None and right is not None and (commutes or right > 0):
        return AffineConstantExpr(AffineBinaryOpExpr(kind, lhs, rhs).eval((), ()))
    if commutes and (left is not None or (_has_dims(rhs) and not _has_dims(lhs))):
        return _combined(kind, rhs, lhs)
    if commutes and right is not None:
        if right == (0 if kind is _ADD else 1):
            return lhs
        if right == 0:
            return rhs
        match lhs:
            case AffineBinaryOpExpr(rhs=AffineConstantExpr()) if lhs.kind is kind:
                return _combined(kind, lhs.lhs, _combined(kind, lhs.rhs, rhs))
    return AffineBinaryOpExpr(kind, lhs, rhs)


def _space(owner: AffineMap | AffineSet) -> str:
    dims = ", ".join(f"d{i}" for i in range(owner.num_dims))
    symbols = ", ".join(f"s{i}" for i in range(owner.num_symbols))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


def _text(expr: AffineExpr, tight: bool = False) -> str:
    if not isinstance(expr, AffineBinaryOpExpr):
        return str(expr)
    if expr.kind is _ADD:
        text = _text(expr.lhs) + _addend(expr.rhs)
    elif expr.kind is _MUL and _constant(expr.rhs) == -1:
        text = "-" + _text(expr.lhs, True)
    else:
        operator = expr.kind.get_token()
        text = f"{_text(expr.lhs, True)} {operator} {_text(expr.rhs, True)}"
    return f"({text})" if tight else text


def _addend(expr: AffineExpr) -> str:
    if (value := _constant(expr) or 0) < 0:
        return f" - {-value}"
    if isinstance(expr, AffineBinaryOpExpr) and expr.kind is _MUL:
        factor, term = _constant(expr.rhs) or 0, expr.lhs
        if factor == -1:
            is_sum = isinstance(term, AffineBinaryOpExpr) and term.kind is _ADD
            return " - " + _text(term, is_sum)
        if factor < 0:
            return f" - {_text(term, True)} * {-factor}"
    return " + " + _text(expr)
