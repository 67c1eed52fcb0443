"""The text of affine maps and integer sets, and of maps over SSA values."""

from collections.abc import Callable, Mapping, Sequence

from xdsl.ir import SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstraintExpr,
    AffineConstraintKind,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSet,
    AffineSymExpr,
)
from xdsl.parser import AttrParser, Parser, UnresolvedOperand
from xdsl.printer import Printer

from tdgen.runtime.attributes import affine
from tdgen.runtime.attributes.affine import ADD, MUL
from tdgen.runtime.text.tokens import peek

_Name = Callable[[AffineExpr], str]

_PRODUCTS = {kind.get_token(): kind for kind in affine.BUILDERS if kind is not ADD}


def parse_map(parser: AttrParser) -> AffineMap:
    """`(d0)[s0] -> (d0 + s0)`."""
    reader = _DeclaredNames(parser)
    parser.parse_characters("->", " or ':'")
    results = parser.parse_list(parser.Delimiter.PAREN, reader.expression)
    return AffineMap(*reader.counts, tuple(results))


def parse_set(parser: AttrParser) -> AffineSet:
    """`(d0)[s0] : (d0 - s0 >= 0)`."""
    reader = _DeclaredNames(parser)
    parser.parse_characters(":", " or '->'")
    rules = parser.parse_list(parser.Delimiter.PAREN, reader.constraint)
    return AffineSet(*reader.counts, tuple(rules) or (affine.constraint(0, True),))


def parse_expr(parser: AttrParser, names: Mapping[str, AffineExpr]) -> AffineExpr:
    return _Names(parser, dict(names)).expression()


def parse_map_of_values(
    parser: Parser, delimiter: Parser.Delimiter = Parser.Delimiter.SQUARE
) -> tuple[AffineMap, list[UnresolvedOperand]]:
    """`[%i + 1, symbol(%n)]`: the map, and its dimensions and then its symbols."""
    reader = _ValueNames(parser)
    results = parser.parse_list(delimiter, reader.expression)
    dims, symbols = reader.dims, reader.symbols
    return AffineMap(len(dims), len(symbols), tuple(results)), [*dims, *symbols]


def parse_expr_of_values(
    parser: Parser,
) -> tuple[AffineExpr, list[UnresolvedOperand], list[UnresolvedOperand]]:
    """`%i + symbol(%n)`: the expression, its dimensions and its symbols."""
    reader = _ValueNames(parser)
    return reader.expression(), reader.dims, reader.symbols


def print_exprs_of_values(
    printer: Printer,
    exprs: Sequence[AffineExpr],
    dims: Sequence[SSAValue],
    symbols: Sequence[SSAValue],
) -> None:
    """`%i + 1, symbol(%n)`, with no brackets around it."""
    values: list[SSAValue] = []

    def name(leaf: AffineExpr) -> str:
        assert isinstance(leaf, AffineDimExpr | AffineSymExpr)
        is_dim = isinstance(leaf, AffineDimExpr)
        values.append((dims if is_dim else symbols)[leaf.position])
        return "%" if is_dim else "symbol(%)"

    first, *rest = ", ".join(_text(expr, name) for expr in exprs).split("%")
    printer.print_string(first)
    for value, text in zip(values, rest, strict=True):
        printer.print_ssa_value(value)
        printer.print_string(text)


def print_map_of_values(
    printer: Printer, map: AffineMap, operands: Sequence[SSAValue]
) -> None:
    """What `parse_map_of_values` reads, without the brackets."""
    values, count = tuple(operands), map.num_dims
    print_exprs_of_values(printer, map.results, values[:count], values[count:])


def expr_text(expr: AffineExpr) -> str:
    return _text(expr, str)


def map_text(map: AffineMap) -> str:
    return f"{_space(map)} -> ({', '.join(expr_text(e) for e in map.results)})"


def set_text(set: AffineSet) -> str:
    return f"{_space(set)} : ({', '.join(map(_rule_text, set.constraints))})"


class _Reader:
    def __init__(self, parser: AttrParser) -> None:
        self.parser = parser

    def name(self) -> AffineExpr | None:
        raise NotImplementedError

    def expression(self) -> AffineExpr:
        total = self._product()
        while (sign := peek(self.parser)) in ("+", "-"):
            self.parser.parse_characters(sign)
            term = self._product("missing right operand of binary operator")
            total = affine.add(total, term if sign == "+" else affine.neg(term))
        return total

    def constraint(self) -> AffineConstraintExpr:
        parser, lhs = self.parser, self.expression()
        relation = peek(parser)
        if relation not in ("<", "=", ">"):
            parser.raise_error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
            )
        parser.parse_characters(relation)
        parser.parse_characters("=")
        rhs = self.expression()
        lhs, rhs = (rhs, lhs) if relation == "<" else (lhs, rhs)
        return affine.constraint(affine.sub(lhs, rhs), relation == "=")

    def _product(self, missing: str = "expected affine expression") -> AffineExpr:
        parser, lhs = self.parser, self._operand(missing)
        while kind := _PRODUCTS.get(word := peek(parser)):
            start = parser.pos
            parser.parse_characters(word)
            rhs = self._operand("missing right operand of binary operator")
            if affine.has_dims(rhs) and (kind is not MUL or affine.has_dims(lhs)):
                what = f"right operand of {word}"
                if kind is MUL:
                    what = "at least one of the multiply operands"
                message = f"{what} has to be either a constant or symbolic"
                parser.raise_error(f"non-affine expression: {message}", start)
            lhs = affine.BUILDERS[kind](lhs, rhs)
        return lhs

    def _operand(self, missing: str) -> AffineExpr:
        parser = self.parser
        text = peek(parser)
        if text[:1].isdigit():
            start, number = parser.pos, parser.parse_integer()
            if number >= 2**63:
                parser.raise_error("constant too large for index", start)
            return affine.constant(number)
        if text == "-":
            parser.parse_characters(text)
            return affine.neg(self._operand("missing operand of negation"))
        if text == "(":
            parser.parse_characters(text)
            if peek(parser) == ")":
                parser.raise_error("no expression inside parentheses")
            inner = self.expression()
            parser.parse_characters(")")
            return inner
        return self.name() or parser.raise_error(missing)


class _Names(_Reader):
    def __init__(self, parser: AttrParser, names: dict[str, AffineExpr]) -> None:
        super().__init__(parser)
        self._names = names

    def name(self) -> AffineExpr | None:
        start, name = self.parser.pos, self.parser.parse_optional_identifier()
        if name is not None and name not in self._names:
            self.parser.raise_error("use of undeclared identifier", start)
        return None if name is None else self._names[name]


class _DeclaredNames(_Names):
    """Starts by reading the declarations, `(d0)[s0]`."""

    def __init__(self, parser: AttrParser) -> None:
        super().__init__(parser, {})
        dims = self._declare(parser.Delimiter.PAREN, affine.dim)
        has_symbols = peek(parser) == "["
        self.counts = dims, (
            self._declare(parser.Delimiter.SQUARE, affine.symbol) if has_symbols else 0
        )

    def _declare(
        self, delimiter: Parser.Delimiter, make: Callable[[int], AffineExpr]
    ) -> int:
        parser, names, before = self.parser, self._names, len(self._names)

        def declare() -> None:
            start, name = parser.pos, parser.parse_optional_identifier()
            if name is None:
                parser.raise_error("expected bare identifier")
            if name in names:
                parser.raise_error(f"redefinition of identifier '{name}'", start)
            names[name] = make(len(names) - before)

        return len(parser.parse_list(delimiter, declare))


class _ValueNames(_Reader):
    """A value keeps the role, dimension or symbol, of its first use."""

    parser: Parser

    def __init__(self, parser: Parser) -> None:
        super().__init__(parser)
        self.dims: list[UnresolvedOperand] = []
        self.symbols: list[UnresolvedOperand] = []
        self._names: dict[tuple[str, int], AffineExpr] = {}

    def name(self) -> AffineExpr | None:
        parser = self.parser
        if parser.parse_optional_keyword("symbol"):
            with parser.in_parens():
                return self._value(self.symbols, affine.symbol)
        if not peek(parser).startswith("%"):
            return None
        return self._value(self.dims, affine.dim)

    def _value(
        self, values: list[UnresolvedOperand], make: Callable[[int], AffineExpr]
    ) -> AffineExpr:
        value = self.parser.parse_unresolved_operand("expected ssa identifier")
        key = value.operand_name, value.index
        if key not in self._names:
            self._names[key] = make(len(values))
            values.append(value)
        return self._names[key]


def _space(owner: AffineMap | AffineSet) -> str:
    dims = ", ".join(f"d{i}" for i in range(owner.num_dims))
    symbols = ", ".join(f"s{i}" for i in range(owner.num_symbols))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


def _rule_text(rule: AffineConstraintExpr) -> str:
    is_upper = rule.kind is AffineConstraintKind.le
    expr = affine.sub(*((rule.rhs, rule.lhs) if is_upper else (rule.lhs, rule.rhs)))
    return f"{expr_text(expr)} {'>=' if is_upper else rule.kind.value} 0"


def _text(expr: AffineExpr, name: _Name, tight: bool = False) -> str:
    if not isinstance(expr, AffineBinaryOpExpr):
        return name(expr) if affine.value_of(expr) is None else str(expr)
    if expr.kind is ADD:
        text = _text(expr.lhs, name) + _addend(expr.rhs, name)
    elif expr.kind is MUL and affine.value_of(expr.rhs) == -1:
        text = "-" + _text(expr.lhs, name, True)
    else:
        lhs, rhs = _text(expr.lhs, name, True), _text(expr.rhs, name, True)
        text = f"{lhs} {expr.kind.get_token()} {rhs}"
    return f"({text})" if tight else text


def _addend(expr: AffineExpr, name: _Name) -> str:
    if (value := affine.value_of(expr) or 0) < 0:
        return f" - {-value}"
    if affine.is_a(expr, MUL):
        factor, term = affine.value_of(expr.rhs) or 0, expr.lhs
        if factor == -1:
            return " - " + _text(term, name, affine.is_a(term, ADD))
        if factor < 0:
            return f" - {_text(term, name, True)} * {-factor}"
    return " + " + _text(expr, name)
