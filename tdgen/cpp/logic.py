"""Joining tests, in the simplest form that keeps their order of evaluation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from tdgen.cpp.python import FALSE, NONE, TRUE, Binding, Expression, tuple_of

_CLASS_TEST = re.compile(r"isinstance\((.+), [\w. |]+\)")
_OPPOSITES = {"==": "!=", "!=": "==", "is": "is not", "is not": "is"}
# A float may be NaN, so these hold only for integers.
_INTEGER_OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def comparison(left: Expression, operator: str, right: Expression) -> Expression:
    if operator == "==" and left.code == right.code:
        return TRUE
    if right.code == NONE.code:
        operator = {"==": "is", "!=": "is not"}.get(operator, operator)
    code = f"{left.at(Binding.BIT_OR)} {operator} {right.at(Binding.BIT_OR)}"
    return Expression(
        code, Binding.COMPARISON, True, operator=operator, operands=(left, right)
    )


def negation(operand: Expression) -> Expression:
    if operand in (TRUE, FALSE):
        return FALSE if operand == TRUE else TRUE
    if operand.operator == "not":
        return operand.operands[0]
    opposite = _OPPOSITES.get(operand.operator)
    if not opposite and all(side.integer for side in operand.operands):
        opposite = _INTEGER_OPPOSITES.get(operand.operator)
    if opposite:
        return comparison(operand.operands[0], opposite, operand.operands[1])
    code = f"not {operand.at(Binding.ATOM)}"
    return Expression(code, Binding.NOT, True, operator="not", operands=(operand,))


def conjunction(operands: Iterable[Expression]) -> Expression:
    return _join(_without_implied(_flat(operands, "and")), "and", TRUE, FALSE)


def disjunction(operands: Iterable[Expression]) -> Expression:
    factored = _flat(_factored(_flat(operands, "or")), "or")
    return _join(_merged(factored), "or", FALSE, TRUE)


def _flat(operands: Iterable[Expression], word: str) -> list[Expression]:
    """The operands, with those that are joined by `word` opened, each once."""
    parts = (p for x in operands for p in (x.operands if x.operator == word else (x,)))
    return list({part.code: part for part in parts}.values())


def _without_implied(tests: Iterable[Expression]) -> Iterator[Expression]:
    """Leaves out an equality that follows from the earlier ones."""
    equals: dict[str, set[str]] = {}
    for test in tests:
        if test.operator in ("==", "equal"):
            left, right = (equals.get(x.code, {x.code}) for x in test.operands)
            if left is right:
                continue
            equals.update(dict.fromkeys(left | right, left | right))
        yield test


def _factored(alternatives: Iterable[Expression]) -> Iterator[Expression]:
    """`a and b or a and c` as `a and (b or c)`, among neighbours."""
    conjuncts = (_flat([alternative], "and") for alternative in alternatives)
    for _, group in groupby(conjuncts, key=lambda tests: tests[0].code):
        rows = list(group)
        if len(rows) == 1:
            yield conjunction(rows[0])
            continue
        columns = zip(*rows, strict=False)
        shared = len(list(takewhile(lambda c: len({x.code for x in c}) == 1, columns)))
        rest = disjunction(conjunction(row[shared:]) for row in rows)
        yield conjunction([*rows[0][:shared], rest])


def _merged(alternatives: Iterable[Expression]) -> Iterator[Expression]:
    """One `isinstance` for a subject's classes, and one `in` for its values."""
    groups: dict[tuple[str, str], list[Expression]] = {}
    for test in alternatives:
        key = "", test.code
        if test.binding == Binding.ATOM and (found := _CLASS_TEST.fullmatch(test.code)):
            key = "isinstance", found[1]
        elif test.operator in ("==", "in") and all(
            x.integer for x in test.operands[1:]
        ):
            key = "in", test.operands[0].code
        groups.setdefault(key, []).append(test)
    for (kind, subject), tests in groups.items():
        if len(tests) == 1:
            yield tests[0]
        elif kind == "in":
            yield _membership(tests)
        else:
            listed = (test.code[:-1].rpartition(", ")[2].split(" | ") for test in tests)
            union = " | ".join(
                dict.fromkeys(name for names in listed for name in names)
            )
            yield Expression(f"isinstance({subject}, {union})", is_bool=True)


def _membership(tests: Sequence[Expression]) -> Expression:
    subject = tests[0].operands[0]
    values = dict.fromkeys(value for test in tests for value in test.operands[1:])
    code = f"{subject.at(Binding.BIT_OR)} in {tuple_of(x.code for x in values)}"
    return Expression(
        code, Binding.COMPARISON, True, operator="in", operands=(subject, *values)
    )


def _join(
    operands: Iterable[Expression], word: str, neutral: Expression, deciding: Expression
) -> Expression:
    kept = [operand for operand in operands if operand != neutral]
    if deciding in kept:
        return deciding
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    # An `and` inside an `or` gets brackets too, for the reader.
    code = f" {word} ".join(operand.at(Binding.NOT) for operand in kept)
    binding = Binding.AND if word == "and" else Binding.OR
    return Expression(code, binding, True, operator=word, operands=tuple(kept))
