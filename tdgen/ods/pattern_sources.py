"""The source dag of a rewrite rule, and the names that it binds."""

import re
from collections.abc import Callable, Iterator
from typing import NoReturn

from tdgen.diagnostics import did_you_mean, error, note
from tdgen.ods import fields
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.model import Attribute, Member, Op
from tdgen.ods.pattern_tree import (
    Bind,
    Cpp,
    Either,
    Match,
    MatchCpp,
    MatchEach,
    MatchOp,
    Symbol,
    Use,
)
from tdgen.tablegen import Dag, Record, Value

_INDEXED = re.compile(r"(.+)__(\d+)")


class Scope:
    """What the parts of one rule share while they are read."""

    def __init__(
        self, rule: Record, op_of: Callable[[Record], Op], constraints: ConstraintReader
    ) -> None:
        self.rule = rule
        self.op_of = op_of
        self.constraints = constraints
        self.symbols: dict[str, Symbol] = {}

    def fail(self, message: str, *others: str) -> NoReturn:
        """`others` are what a misspelled name, the first of them, may have meant."""
        hints = did_you_mean(others[0], others[1:]) if others else ()
        outer = (note("in this defm", span) for span in self.rule.spans[1:])
        raise error(message, self.rule.span, *hints, *outer)

    def bind(self, name: str | None, symbol: Symbol) -> str:
        """Only an operand's name may be bound again, which asks for the same value."""
        if not name or name == "_":
            return ""
        if symbol.kind in ("operand", "attribute") and _INDEXED.fullmatch(name):
            self.fail(f"symbol '{name}' with trailing index cannot bind to op argument")
        name = split_index(name).name
        if name in self.symbols and not self.symbols[name] == symbol == Symbol(
            "operand"
        ):
            self.fail(f"symbol '{name}' bound more than once")
        self.symbols[name] = symbol
        return name

    def use(self, name: str | None) -> Use:
        use = split_index(name or "")
        if use.name not in self.symbols:
            self.fail(
                f"referencing unbound symbol '{name or ''}'", use.name, *self.symbols
            )
        self.check_index(use)
        return use

    def check_index(self, use: Use) -> None:
        count = self.symbols[use.name].count
        if use.index is not None and use.index >= count:
            self.fail(
                f"'{use.name}' has {count} result(s), so none has index {use.index}"
            )

    def operator(self, dag: Dag) -> Record:
        if not isinstance(dag.operator, Record):
            self.fail("the operator of a dag in a pattern must be a record")
        return dag.operator


def split_index(name: str) -> Use:
    indexed = _INDEXED.fullmatch(name)
    return Use(indexed[1], int(indexed[2])) if indexed else Use(name)


def is_directive(value: Value, name: str) -> bool:
    operator = value.operator if isinstance(value, Dag) else None
    return isinstance(operator, Record) and operator.name == name


def native(record: Record) -> Cpp:
    return Cpp(
        fields.code(record, "expression"), "" if record.anonymous else record.name
    )


def arguments_of(dag: Dag) -> list[tuple[Value, str | None]]:
    return list(zip(dag.args, dag.names, strict=True))


def read_source(scope: Scope, dag: Dag) -> MatchOp:
    if not scope.operator(dag).is_a("Op"):
        scope.fail("the root of a source pattern must be an op")
    return _op(scope, dag)


def _op(scope: Scope, dag: Dag) -> MatchOp:
    op = scope.op_of(scope.operator(dag))
    count = len(dag.args) + sum(is_directive(a, "either") for a in dag.args)
    if count != len(op.arguments):
        scope.fail(
            f"op '{op.name}' argument number mismatch: "
            f"{count} in pattern vs. {len(op.arguments)} in definition"
        )
    name = scope.bind(dag.name, Symbol("results", len(op.results)))
    remaining = iter(op.arguments)
    matches = [_argument(scope, op, remaining, *given) for given in arguments_of(dag)]
    return MatchOp(op, name, tuple(matches))


def _argument(
    scope: Scope,
    op: Op,
    remaining: Iterator[Member | Attribute],
    value: Value,
    name: str | None,
) -> Match:
    if isinstance(value, Dag) and is_directive(value, "either"):
        return _either(scope, op, remaining, value)
    field = next(remaining)
    position = op.arguments.index(field)
    if isinstance(field, Attribute):
        kind = "a property" if field.constraint.is_property else "an attribute"
        wanted = "PropConstraint" if field.constraint.is_property else "AttrConstraint"
        if value is not None and not (isinstance(value, Record) and value.is_a(wanted)):
            scope.fail(
                f"the {position + 1}-th argument of op '{op.name}' should be {kind}"
            )
        return _leaf(scope, value, name, Symbol("attribute"))
    operand = f"op {op.name}'s variadic operand #{op.operands.index(field)}"
    if isinstance(value, Dag) and is_directive(value, "variadic"):
        if field.arity not in ("variadic", "nested"):
            operand = operand.replace("variadic", "non-variadic")
            scope.fail(f"variadic DAG construct can't match {operand}")
        whole = scope.bind(value.name, Symbol("operand"))
        items = (_value(scope, op, position, *item) for item in arguments_of(value))
        return MatchEach(whole, tuple(items))
    if field.arity != "single" and isinstance(value, Dag):
        scope.fail(f"use nested DAG construct to match {operand} unsupported now")
    match = _value(scope, op, position, value, name)
    if isinstance(match, Bind) and match.constraint:
        if match.constraint == field.constraint:
            return Bind(match.name)
        if field.arity != "single":
            scope.fail(f"further constrain {operand} unsupported now")
    return match


def _either(
    scope: Scope, op: Op, remaining: Iterator[Member | Attribute], dag: Dag
) -> Either:
    if len(dag.args) != 2:
        scope.fail("`either` only supports grouping two operands")
    matches = []
    for value, name in arguments_of(dag):
        if is_directive(value, "either"):
            scope.fail("either cannot be nested")
        field = next(remaining)
        if not isinstance(field, Member) or field.arity != "single":
            scope.fail("either can only be applied on operand")
        matches.append(_value(scope, op, op.arguments.index(field), value, name))
    return Either(*matches)


def _value(
    scope: Scope, op: Op, position: int, value: Value, name: str | None
) -> Match:
    """What one value must look like."""
    if not isinstance(value, Dag):
        is_type = isinstance(value, Record) and value.is_a("TypeConstraint")
        if value is not None and not is_type:
            scope.fail(
                f"the {position + 1}-th argument of op '{op.name}' should be an operand"
            )
        return _leaf(scope, value, name, Symbol("operand"))
    operator = scope.operator(value)
    if operator.is_a("Op"):
        return _op(scope, value)
    if not operator.is_a("NativeCodeCall"):
        scope.fail("encountered non-op, non-NativeCodeCall match.")
    if value.name:
        scope.fail(
            f"binding symbol '{value.name}' to NativecodeCall in MatchPattern is not supported"
        )
    if "$_self" not in fields.text(operator, "expression"):
        scope.fail(
            "NativeCodeCall must have $_self as argument for passing the defining Operation"
        )
    outputs = []
    for index, (output, output_name) in enumerate(arguments_of(value)):
        if isinstance(output, Dag):
            scope.fail(
                f"Matching nested tree in NativeCodecall not support for {operator.name} as arg {index}"
            )
        is_value = not isinstance(output, Record) or output.is_a("TypeConstraint")
        symbol = Symbol("operand" if is_value else "attribute")
        outputs.append(_leaf(scope, output, output_name, symbol))
    return MatchCpp(native(operator), tuple(outputs))


def _leaf(scope: Scope, value: Value, name: str | None, symbol: Symbol) -> Bind:
    bound = scope.bind(name, symbol)
    if not isinstance(value, Record):
        return Bind(bound)
    return Bind(
        bound, scope.constraints.constraint(value), value.is_a("TypeConstraint")
    )
