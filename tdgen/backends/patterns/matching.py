"""The steps that match a rule's source pattern and test its constraints."""

import re
from collections.abc import Iterator

from tdgen.backends.patterns.rule_scope import Bound, RuleScope, callee, value_of
from tdgen.backends.patterns.rule_symbols import field_code
from tdgen.backends.patterns.steps import Step
from tdgen.cpp.logic import negation
from tdgen.cpp.predicates import AllOf, AnyOf, Leaf, Not, Predicate
from tdgen.cpp.python import TRUE, Expression, quote
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import Attribute, Constraint
from tdgen.ods.pattern_tree import (
    Bind,
    Condition,
    Either,
    Match,
    MatchCpp,
    MatchEach,
    MatchOp,
)

_CONSTANT_MATCHER = re.compile(
    r"[\w:(\s]*matchPattern\(\$_self[^,]*,[\s:\w]*m_Constant\(&\$0\)\)+"
)


def match_steps(scope: RuleScope) -> list[Step]:
    matcher = _Matcher(scope)
    steps = [*matcher.op(scope.rule.source, "op"), *matcher.equalities]
    for condition in scope.rule.conditions:
        steps += _require(_condition(scope, condition))
    return steps


def _require(test: Expression) -> list[Step]:
    return [] if test == TRUE else [Step("unless", negation(test).code)]


def _condition(scope: RuleScope, condition: Condition) -> Expression:
    subject = scope.value(condition.subject) if condition.subject else None
    if subject and condition.tests_type:
        subject = _type_of(subject.code, condition.constraint)
    arguments = [scope.value(use) for use in condition.arguments]
    return scope.test(condition.constraint, subject, arguments)


def _type_of(value: str, constraint: Constraint) -> Expression:
    return Expression(f"{value}.type", cpp_class=cpp_path(constraint.cpp_type))


class _Matcher:
    def __init__(self, scope: RuleScope) -> None:
        self._scope = scope
        # As in MLIR, names that are bound twice are compared once all else has matched.
        self.equalities: list[Step] = []

    def op(self, match: MatchOp, variable: str) -> Iterator[Step]:
        op, scope = match.op, self._scope
        scope.fields[op.name] = " ".join(op.fields)
        if match.name:
            scope.bound[match.name] = scope.results(op, variable)
        remaining = iter(op.arguments)
        for argument in match.arguments:
            field = next(remaining)
            code = field_code(variable, op, field.name)
            if isinstance(argument, Either):
                other = field_code(variable, op, next(remaining).name)
                yield self._either(argument, code, other)
            elif isinstance(field, Attribute):
                assert isinstance(argument, Bind)
                yield from self._attribute(argument, field, variable, code)
            elif isinstance(argument, MatchEach):
                is_nested = field.arity == "nested"
                yield from self._each(
                    argument, f"rewriting.values({code})" if is_nested else code
                )
            else:
                yield from self._value(
                    argument, code, field.arity in ("variadic", "nested")
                )

    def _either(self, match: Either, first: str, second: str) -> Step:
        one, other = map(self._scope.variable, ("first", "second"))
        steps = [*self._value(match.first, one), *self._value(match.second, other)]
        return Step(
            "either", f"rewriting.either({first}, {second})", f"{one}, {other}", steps
        )

    def _each(self, match: MatchEach, code: str) -> Iterator[Step]:
        yield Step("unless", f"len({code}) != {len(match.items)}")
        yield from self._value(Bind(match.name), code, is_variadic=True)
        for index, item in enumerate(match.items):
            yield from self._value(item, f"{code}[{index}]")

    def _value(
        self, match: Match, code: str, is_variadic: bool = False
    ) -> Iterator[Step]:
        scope = self._scope
        if isinstance(match, MatchOp):
            variable = scope.op_variable(match.op, match.name)
            scope.matched.append(variable)
            yield Step(
                "let", f"rewriting.made_by({code}, {quote(match.op.name)})", variable
            )
            yield Step("unless", f"{variable} is None")
            yield from self.op(match, variable)
        elif isinstance(match, MatchCpp):
            yield from self._native(match, code)
        else:
            assert isinstance(match, Bind)
            yield from self._leaf(match, value_of(code, is_variadic), is_variadic)

    def _attribute(
        self, match: Bind, field: Attribute, op: str, code: str
    ) -> Iterator[Step]:
        value = Expression(code, cpp_class=cpp_path(field.constraint.cpp_type))
        if field.constraint.is_property:
            value = Expression(f"rewriting.plain({op}, {quote(field.name)})")
        elif (
            field.optional
            and match.constraint
            and not _tests_absence(match.constraint.predicate)
        ):
            yield Step("unless", f"{code} is None")
        yield from self._leaf(match, value)

    def _leaf(
        self, match: Bind, value: Expression, is_variadic: bool = False
    ) -> Iterator[Step]:
        scope = self._scope
        if match.name:
            variable = scope.variable(match.name)
            yield Step("let", value.code, variable)
            value = value._replace(code=variable)
            first = scope.bound.setdefault(match.name, Bound((value,), "", is_variadic))
            if first.values[0] is not value:
                self.equalities.append(
                    Step("unless", f"{first.values[0].code} != {variable}")
                )
        if constraint := match.constraint:
            subject = _type_of(value.code, constraint) if match.tests_type else value
            yield from _require(scope.test(constraint, subject))

    def _native(self, match: MatchCpp, code: str) -> Iterator[Step]:
        scope, cpp = self._scope, match.cpp
        source = scope.variable("source")
        yield Step("let", f"mlir.defining_op({code})", source)
        yield Step("unless", f"{source} is None")
        if not match.outputs:
            test = scope.call(
                cpp, Expression(source, cpp_class=("mlir", "Operation *"))
            )
            yield from _require(test)
            return
        function = scope.hook(cpp) or scope.symbols.hook(callee(cpp) or "")
        if not function and _CONSTANT_MATCHER.fullmatch(cpp.code):
            function = "mlir.constant_value"
        if not function:
            scope.lacks(cpp, callee(cpp) or " ".join(cpp.code.split()))
        found = scope.variable("found")
        yield Step("let", f"{function}({source})", found)
        yield Step("unless", f"{found} is None")
        for index, output in enumerate(match.outputs):
            part = found if len(match.outputs) == 1 else f"{found}[{index}]"
            yield from self._leaf(output, Expression(part))


def _tests_absence(predicate: Predicate) -> bool:
    match predicate:
        case Leaf(code):
            return "!$_self" in code
        case AllOf(parts) | AnyOf(parts):
            return any(map(_tests_absence, parts))
        case Not(part):
            return _tests_absence(part)
    return _tests_absence(predicate.part)
