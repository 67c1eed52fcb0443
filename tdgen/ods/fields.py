"""Typed reads of record fields. A field that is unset or absent reads as empty."""

import re
from collections.abc import Iterator
from functools import cache

from tdgen.cpp.syntax import Path
from tdgen.diagnostics import Span, TdgenError, error, note
from tdgen.tablegen import Dag, Record, Value


def text(record: Record, field: str) -> str:
    value = record.get(field)
    return value if isinstance(value, str) else ""


def code(record: Record, field: str) -> str:
    return text(record, field).strip()


def number(record: Record, field: str) -> int:
    value = record.get(field)
    return value if isinstance(value, int) else 0


def flag(record: Record, *fields: str) -> bool:
    """Whether any of the bits is set."""
    return 1 in map(record.get, fields)


def child(record: Record, field: str) -> Record | None:
    value = record.get(field)
    return value if isinstance(value, Record) else None


def children(record: Record, field: str) -> list[Record]:
    value = record.get(field)
    listed = value if isinstance(value, tuple) else ()
    return [item for item in listed if isinstance(item, Record)]


def strings(record: Record, field: str) -> list[str]:
    value = record.get(field)
    listed = value if isinstance(value, tuple) else ()
    return [item for item in listed if isinstance(item, str)]


def entries(record: Record, field: str, operator: str) -> Iterator[tuple[str, Value]]:
    """The name and value of each argument of a dag such as `(ins ...)`."""
    dag = record.get(field)
    if not isinstance(dag, Dag):
        return
    if not (isinstance(dag.operator, Record) and dag.operator.name == operator):
        raise mistake(record, field, f"'{field}' must have '{operator}' directive")
    for name, value in zip(dag.names, dag.args, strict=True):
        yield name or "", value


@cache
def cpp_path(*names: str) -> Path:
    return tuple(re.findall(r"\w+", " ".join(names)))


def place(record: Record, field: str, excerpt: str = "", offset: int = 0) -> Span:
    """Where `field` was set or, if `excerpt` is written there, `offset` into that."""
    span = record.span_of(field) if field in record else record.span
    if excerpt:
        # Far enough for a field's own text, and not so far as to find another's.
        end = span.offset + len(excerpt) + 200
        if (start := span.source.text.find(excerpt, span.offset, end)) >= 0:
            return Span(span.source, start + offset)
    return span


def mistake(record: Record, field: str, message: str) -> TdgenError:
    where = note(f"in the definition of '{record.name}'", record.span)
    return error(message, place(record, field), where)
