"""Finds out why a value never became known, for the error message."""

from tdgen.tablegen.definitions import Definition
from tdgen.tablegen.expressions import Call, FieldName
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import brief, describe
from tdgen.tablegen.values import Expr, List, Value


def unresolved(
    what: str, value: Value, at: int, record: Definition | None = None
) -> Failure:
    failure = Failure(f"{what} could not be fully resolved: {brief(value)}", at)
    followed: set[tuple[Definition, str]] = set()
    while True:
        value = _innermost(value)
        if isinstance(value, FieldName):
            name = value.name
        elif isinstance(value, Call) and value.name == ".":
            owner, name = value.args[0], str(value.detail)
            record = owner if isinstance(owner, Definition) else None
        elif isinstance(value, Call):
            return failure.note(_obstacle(value), value.at)
        else:
            return failure
        if record is None or name not in record.values:
            return failure
        value, at = record.values[name], record.fields[name].at
        if value is None:
            return failure.note(f"'{name}' is never set", at)
        if (record, name) in followed:
            return failure.note(f"'{name}' depends on itself", at)
        followed.add((record, name))


def _innermost(value: Value) -> Value:
    while isinstance(value, Expr):
        waiting = [inner for inner in value.operands() if isinstance(inner, Expr)]
        if not waiting:
            break
        value = waiting[0]
    return value


def _obstacle(call: Call) -> str:
    first = call.args[0]
    if call.name == "cast":
        return f"{describe(first)} cannot be converted to '{call.type}'"
    if call.name == "[]" and isinstance(first, List):
        index = brief(call.args[1])
        return f"index {index} is out of range for a list of {len(first.items)}"
    return f"{brief(call)} has no value"
