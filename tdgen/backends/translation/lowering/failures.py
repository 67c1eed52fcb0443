"""What a function has written to its references when it fails.

One that raises returns nothing, so its caller reads them from its frame.
"""

import ast
import re
from collections.abc import Container, Iterable, Iterator, Sequence

from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.values import Statement, flat

FAILURE = Statement("raise", "cpp.Failure")
_READ = re.compile(r"\w+\.left\((\w+), ")


def written_before_failure(attempt: str, call: Statement) -> Iterator[Statement]:
    match call.kind == "assign" and ast.parse(call.code, mode="eval").body:
        case ast.Call(ast.Name(function), arguments):
            for index, argument in enumerate(map(ast.unparse, arguments)):
                if argument in call.target.split(", "):
                    code = f"{attempt}.left({function}, {index}, {argument})"
                    yield Statement("assign", code, argument)


def pass_on_references(units: Sequence[Unit]) -> None:
    """A function whose frame is read must in turn read those of the ones that it calls."""
    by_name = {unit.name: unit for unit in units}
    pending = [name for unit in units for name in _frames_read(unit.body)]
    for name in pending:
        if unit := by_name.pop(name, None):
            attempt = "inner_attempt"
            while attempt in unit.used:
                attempt += "_"
            own = {parameter for parameter, _ in unit.parameters}
            unit.body = [*_guarded(unit.body, own, attempt)]
            pending += _frames_read(unit.body)


def _frames_read(statements: Iterable[Statement]) -> Iterator[str]:
    for statement in statements:
        if found := _READ.match(statement.code):
            yield found[1]
        elif statement.body or statement.otherwise:
            yield from _frames_read([*statement.body, *statement.otherwise])


def _guarded(
    statements: Sequence[Statement], own: Container[str], attempt: str
) -> Iterator[Statement]:
    for each in flat(statements):
        if read := [
            s for s in written_before_failure(attempt, each) if s.target in own
        ]:
            yield Statement("with", "cpp.Attempt()", attempt, [each])
            yield Statement("if", f"{attempt}.failed", body=[*read, FAILURE])
        elif each.kind in ("def", "with"):
            yield each
        else:
            body, otherwise = ([*_guarded(b, own, attempt)] for b in each[3:])
            yield each._replace(body=body, otherwise=otherwise)
