"""Records in the JSON schema of `llvm-tblgen --dump-json`."""

import json
import os
from typing import TextIO

from tdgen.diagnostics import TdgenError
from tdgen.tablegen import limits
from tdgen.tablegen.definitions import Class, Definition, superclass_names
from tdgen.tablegen.expressions import FieldName, Variable
from tdgen.tablegen.loader import room_to_work
from tdgen.tablegen.places import Failure, SourceMap, as_text
from tdgen.tablegen.printing import show
from tdgen.tablegen.records import Records
from tdgen.tablegen.values import BitOf, Bits, Compound, Dag, List, Value

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def dump_json(records: Records, stream: TextIO) -> None:
    """Write `records` to `stream`, one record at a time."""
    world, writer = records._world, _Writer(records._map)
    ordered = [world.records[name] for name in sorted(world.records)]
    members: dict[str, list[object]] = {name: [] for name in sorted(world.classes)}
    with room_to_work():
        try:
            total = 0
            for record in ordered:
                total += _size(record) + len(writer.superclasses(record))
                if total > limits.JSON_SIZE:
                    raise limits.exceeded("the size of the JSON", limits.JSON_SIZE)
                for cls in writer.superclasses(record):
                    members[cls].append(_translate(record.name))
            stream.write(
                f'{{"!instanceof":{_encode(members)},"!tablegen_json_version":1'
            )
            for record in ordered:
                entry = writer.record(record)
                stream.write(f",{_encode(entry['!name'])}:{_encode(entry)}")
        except Failure as failure:
            failure.place(record.places[0])
            raise TdgenError(records._map.diagnostic(failure)) from None
    stream.write("}\n")


def _size(record: Definition) -> int:
    """Records can share one large value, which the JSON spells out every time."""
    size = len(record.values)
    for value in record.values.values():
        if isinstance(value, str):
            size += len(value) // limits.BYTES_PER_ITEM
        elif isinstance(value, Compound):
            size += value.size * value.depth
    if size > limits.JSON_RECORD_SIZE:
        raise limits.exceeded("the size of one record's JSON", limits.JSON_RECORD_SIZE)
    return size


class _Writer:
    def __init__(self, source_map: SourceMap) -> None:
        self.map = source_map
        self.lineages: dict[tuple[Class, ...], list[str]] = {}

    def superclasses(self, record: Definition) -> list[str]:
        if record.parents not in self.lineages:
            self.lineages[record.parents] = superclass_names(record)
        return self.lineages[record.parents]

    def record(self, record: Definition) -> dict[str, object]:
        return {
            "!anonymous": record.anonymous,
            "!fields": [name for name, f in record.fields.items() if f.may_stay_open],
            "!locs": [self.location(at) for at in record.listed_places],
            "!name": _translate(record.name),
            "!superclasses": self.superclasses(record),
            **{name: _translate(record.values[name]) for name in sorted(record.values)},
        }

    def location(self, at: int) -> str:
        span = self.map.span(at)
        return f"{os.path.basename(span.source.path)}:{span.line}"


def _translate(value: Value) -> object:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, int):
        return int(value)
    if value is None:
        return None
    if isinstance(value, List | Bits):
        return [_translate(item) for item in value.items]
    printable = as_text(show(value))
    if isinstance(value, Definition):
        return {"def": printable, "kind": "def", "printable": printable}
    if isinstance(value, Dag):
        return _translate_dag(value, printable)
    if isinstance(value, Variable | FieldName):
        return {"kind": "var", "printable": printable, "var": value.name}
    if isinstance(value, BitOf) and isinstance(value.whole, Variable | FieldName):
        index, name = value.index, value.whole.name
        return {"index": index, "kind": "varbit", "printable": printable, "var": name}
    return {"kind": "complex", "printable": printable}


def _translate_dag(dag: Dag, printable: str) -> object:
    operator, *args = [
        [_translate(item), label and as_text(label)]
        for item, label in zip(dag.items, dag.labels, strict=True)
    ]
    name = {} if operator[1] is None else {"name": operator[1]}
    return {
        "args": args,
        "kind": "dag",
        **name,
        "operator": operator[0],
        "printable": printable,
    }
