"""Views of a dialect's tables: a class for the rows of each, and the rows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tdgen.backends.shared import names
from tdgen.cpp.python import quote, tuple_of
from tdgen.ods.tables import Cell, Table

# A row is a tuple, which has these two methods.
_ROW_MEMBERS = {"count", "index", "int", "str", "tuple"}


class Column(NamedTuple):
    name: str
    annotation: str


class TableView(NamedTuple):
    name: str
    constant: str
    row_class: str
    columns: tuple[Column, ...]
    # Each cell as a Python literal.
    rows: tuple[tuple[str, ...], ...]


def table_views(tables: Sequence[Table]) -> list[TableView]:
    module = names.Namespace({"TABLES"})
    return [_view(table, module) for table in tables]


def _view(table: Table, module: names.Namespace) -> TableView:
    words = names.snake_case(table.name).split("_")
    spelled = names.Namespace(_ROW_MEMBERS).add_all(
        (column, names.snake_case(column)) for column in table.columns
    )
    annotations = map(_annotation, zip(*table.rows, strict=True))
    return TableView(
        table.name,
        module.add(names.constant_case(table.name)),
        module.add("".join(map(str.capitalize, words)) + "Row"),
        tuple(map(Column, spelled, annotations)),
        tuple(tuple(map(_literal, row)) for row in table.rows),
    )


def _annotation(cells: Iterable[Cell]) -> str:
    listed = list(cells)
    choices = [kind.__name__ for kind in (int, str) if kind in map(type, listed)]
    if lists := [cell for cell in listed if isinstance(cell, tuple)]:
        items = _annotation(item for cell in lists for item in cell)
        choices.append(f"tuple[{items}, ...]" if items else "tuple[()]")
    return " | ".join(choices + ["None"] * (None in listed))


def _literal(cell: Cell) -> str:
    if isinstance(cell, tuple):
        return tuple_of(map(_literal, cell))
    return quote(cell) if isinstance(cell, str) else str(cell)
