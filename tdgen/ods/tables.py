"""Records that derive from `DialectTableRow`: plain data that a dialect's package carries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tdgen.diagnostics import Span, error, note
from tdgen.ods import fields
from tdgen.tablegen import Dag, Record, Records, Value

Cell: TypeAlias = "int | str | tuple[Cell, ...] | None"

# These fields say where a row belongs. All others are its columns.
_ADDRESS = ("dialect", "table")


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    span: Span


def read_tables(inputs: Sequence[Records], dialect: str) -> tuple[Table, ...]:
    """Tables and their rows, both in the order of definition."""
    members: dict[str, list[Record]] = {}
    seen: set[tuple[str, tuple[Cell, ...]]] = set()
    for records in inputs:
        # Several inputs may include the same file.
        earlier = frozenset(seen)
        for record in records.derived_from("DialectTableRow"):
            owner = fields.child(record, "dialect")
            if owner is None or fields.text(owner, "name") != dialect:
                continue
            name = fields.text(record, "table")
            if not name:
                raise error("a row needs the name of its table", record.span)
            if (key := (name, _cells(record, _columns(record)))) not in earlier:
                seen.add(key)
                members.setdefault(name, []).append(record)
    return tuple(_table(name, rows) for name, rows in members.items())


def _table(name: str, records: Sequence[Record]) -> Table:
    first, columns = records[0], _columns(records[0])
    if not columns:
        raise error(f"the table '{name}' has no columns", first.span)
    for record in records:
        if differing := sorted({*columns} ^ {*_columns(record)}):
            raise error(
                f"only some rows of the table '{name}' have '{differing[0]}'",
                record.span,
                note("the first row is here", first.span),
            )
    rows = tuple(_cells(record, columns) for record in records)
    return Table(name, columns, rows, first.span)


def _columns(record: Record) -> tuple[str, ...]:
    return tuple(name for name in record.fields if name not in _ADDRESS)


def _cells(record: Record, columns: Sequence[str]) -> tuple[Cell, ...]:
    return tuple(_cell(record, column, record[column]) for column in columns)


def _cell(record: Record, column: str, value: Value) -> Cell:
    if isinstance(value, tuple):
        return tuple(_cell(record, column, item) for item in value)
    if isinstance(value, Record) and not value.anonymous:
        return value.name
    if isinstance(value, Record | Dag):
        raise error(
            f"the column '{column}' must hold numbers, strings, named records "
            "or lists of them",
            record.span,
        )
    return value
