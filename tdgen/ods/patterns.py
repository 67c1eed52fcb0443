"""`Pattern` records: declarative rewrite rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tdgen.ods import fields
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.dialects import read_dialects
from tdgen.ods.model import Dialect, Op
from tdgen.ods.ops import op_name
from tdgen.ods.pattern_results import read_result, value_count
from tdgen.ods.pattern_sources import Scope, arguments_of, read_source
from tdgen.ods.pattern_tree import Condition, Create, Result, Rule
from tdgen.tablegen import Dag, Record, Records, Value

_MOST_ENTITIES = 4


class DialectsInSight:
    """The dialects that a file of rules includes, each read when an op of it is needed."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._records_by_name = {op_name(op): op for op in records.derived_from("Op")}
        self.read: dict[str, Dialect] = {}

    def op(self, name: str) -> Op:
        record = self._records_by_name[name]
        dialect = fields.text(fields.child(record, "opDialect") or record, "name")
        if dialect not in self.read:
            (self.read[dialect],) = read_dialects([self._records], dialect)
        return next(op for op in self.read[dialect].ops if op.name == name)


@dataclass(frozen=True)
class RuleSet:
    # By falling benefit, and then in the order in which MLIR tries them.
    rules: tuple[Rule, ...]
    dialects: DialectsInSight


def read_rules(records: Records) -> RuleSet:
    dialects = DialectsInSight(records)
    constraints, rules, unnamed = ConstraintReader(), [], 0
    for record in sorted(records.derived_from("Pattern"), key=_natural_order):
        unnamed += record.anonymous
        scope = Scope(record, lambda op: dialects.op(op_name(op)), constraints)
        rules.append(
            _rule(scope, f"Rule{unnamed}" if record.anonymous else record.name)
        )
    return RuleSet(tuple(sorted(rules, key=lambda rule: -rule.benefit)), dialects)


def _natural_order(record: Record) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), record.name)


def _rule(scope: Scope, name: str) -> Rule:
    dag = scope.rule["sourcePattern"]
    if not isinstance(dag, Dag):
        scope.fail("a rule needs a source pattern")
    source = read_source(scope, dag)
    conditions = [_condition(scope, entry) for entry in _dags(scope, "constraints")]
    result_dags = _dags(scope, "resultPatterns")
    results = [read_result(scope, entry) for entry in result_dags]
    replacements = list(_replacements(scope, results, len(source.op.results)))[::-1]
    supplemental = _dags(scope, "supplementalPatterns")
    lines = [
        _spelled(dag),
        *(f"if {_spelled(entry)}" for entry in _dags(scope, "constraints")),
        *(f"-> {_spelled(entry)}" for entry in result_dags),
    ]
    return Rule(
        name,
        source,
        tuple(conditions),
        tuple(results[: len(results) - len(replacements)]),
        tuple(replacements),
        tuple(read_result(scope, entry) for entry in supplemental),
        _op_count(dag) + _added_benefit(scope),
        "\n".join(lines),
        scope.rule.span,
    )


def _dags(scope: Scope, field: str) -> list[Dag]:
    listed = scope.rule.get(field)
    items = listed if isinstance(listed, tuple) else ()
    found = [item for item in items if isinstance(item, Dag)]
    if len(found) < len(items):
        scope.fail(f"all elements in '{field}' should be DAG nodes")
    return found


def _condition(scope: Scope, dag: Dag) -> Condition:
    record = scope.operator(dag)
    if not record.is_a("Constraint"):
        scope.fail(f"'{record.name}' is no constraint")
    if record.is_a("AttrConstraint"):
        scope.fail("cannot use AttrConstraint in Pattern multi-entity constraints")
    if not all(dag.names):
        scope.fail("operands to additional constraints can only be symbol references")
    constraint = scope.constraints.constraint(record)
    arguments = tuple(map(scope.use, dag.names))
    if record.is_a("TypeConstraint"):
        if len(arguments) != 1:
            scope.fail("type constraint requires exactly one argument")
        return Condition(constraint, arguments[0], (), True)
    if len(arguments) > _MOST_ENTITIES:
        scope.fail(f"only support up to {_MOST_ENTITIES}-entity constraints now")
    subject = scope.use(dag.name) if dag.name else None
    return Condition(constraint, subject, arguments, False)


def _replacements(
    scope: Scope, results: list[Result], wanted: int
) -> Iterator[tuple[int, Result]]:
    """From the last result pattern backward, until the root's results are covered."""
    for result in reversed(results):
        if not wanted:
            return
        wanted -= value_count(scope, result)
        if wanted < 0:
            scope.fail(
                "cannot use the same multi-result op to generate both auxiliary values "
                "and values to be used for replacing the matched op"
            )
        if isinstance(result, Create) and result.types is not None:
            scope.fail(
                "Cannot specify explicit return types in an op whose return values "
                "replace the source pattern's root op"
            )
        yield wanted, result
    if wanted:
        scope.fail("no enough values generated to replace the matched root op")


def _op_count(value: Value) -> int:
    if not isinstance(value, Dag):
        return 0
    is_op = isinstance(value.operator, Record) and value.operator.is_a("Op")
    return is_op + sum(map(_op_count, value.args))


def _added_benefit(scope: Scope) -> int:
    dag = scope.rule.get("benefitDelta")
    delta = dag.args[0] if isinstance(dag, Dag) and len(dag.args) == 1 else None
    if not isinstance(delta, int):
        scope.fail("The 'addBenefit' takes and only takes one integer value")
    return delta


def _spelled(value: Value, name: str | None = None) -> str:
    if isinstance(value, Dag):
        operator = _spelled(value.operator, value.name)
        arguments = ", ".join(_spelled(*item) for item in arguments_of(value))
        return f"({operator} {arguments})" if arguments else f"({operator})"
    text = (
        f'"{value}"' if isinstance(value, str) else "" if value is None else str(value)
    )
    if isinstance(value, Record):
        text = f"{value.classes[-1]}<...>" if value.anonymous else value.name
    return ":".join(filter(None, (text, name and f"${name}")))
