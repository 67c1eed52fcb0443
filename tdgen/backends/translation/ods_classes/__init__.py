"""The C++ that mlir-tblgen would write for each record, as far as other C++ leans on it.

It calls the functions of `model/Records.h`, and is read like any other header.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tdgen.backends.translation.ods_classes.definitions import definition_class
from tdgen.backends.translation.ods_classes.ops import op_class
from tdgen.backends.translation.ods_classes.others import (
    dialect_class,
    enum_class,
    interface_class,
)
from tdgen.backends.translation.ods_classes.text import Written
from tdgen.cpp.source.declarations import Member
from tdgen.cpp.source.nodes import Path
from tdgen.diagnostics import TdgenError
from tdgen.ods.constraints import ConstraintReader, enum_records
from tdgen.ods.model import Enum
from tdgen.tablegen import Record, Records


class OdsClass(NamedTuple):
    """What is `Written` for a record, and the record's place."""

    path: Path
    names: tuple[str, ...]
    code: str
    members: tuple[Member, ...]
    file: str
    line: int
    enum: Enum | None = None


def classes_of(
    records: Records, ops: Iterable[Record] | None = None
) -> tuple[OdsClass, ...]:
    """With `ops`, those are the only ops that get a class."""
    ops = records.derived_from("Op") if ops is None else ops
    found, reader = [], ConstraintReader()
    makers = (
        *((record, op_class) for record in ops),
        *(
            (record, definition_class)
            for record in records.derived_from("AttrOrTypeDef")
        ),
        *((record, interface_class) for record in records.derived_from("Interface")),
        *((record, dialect_class) for record in records.derived_from("Dialect")),
    )
    for record, make in makers:
        # A record's mistakes are for its own dialect's generation to report.
        with suppress(TdgenError):
            if not record.is_a("DeclareInterfaceMethods"):
                found.append(_placed(record, make(record)))
    for record in enum_records(records):
        with suppress(TdgenError):
            enum = reader.enum(record)
            found.append(
                _placed(record, enum_class(record, enum))._replace(
                    enum=replace(enum, record=None)
                )
            )
    return tuple(found)


def _placed(record: Record, written: Written) -> OdsClass:
    return OdsClass(*written, record.span.source.path, record.span.line)
