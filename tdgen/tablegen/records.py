"""The finished records, as plain Python values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from tdgen.diagnostics import Diagnostic, Source, Span
from tdgen.tablegen import values
from tdgen.tablegen.definitions import Definition
from tdgen.tablegen.pieces import SyntaxCache
from tdgen.tablegen.places import SourceMap, as_bytes, as_text
from tdgen.tablegen.world import World

Value: TypeAlias = "int | str | tuple[Value, ...] | Record | Dag | None"


@dataclass(frozen=True, slots=True)
class Dag:
    """`(operator:$name arg:$name, ...)`. A name that is not given is `None`."""

    operator: Value
    args: tuple[Value, ...]
    names: tuple[str | None, ...]
    name: str | None = field(default=None, compare=False)


class Record:
    """A `def`. `record[field]` is a field's value; records compare by identity."""

    __slots__ = ("_definition", "_records", "_values", "anonymous", "name")

    def __init__(self, definition: Definition, records: "Records") -> None:
        self.name: str = as_text(str(definition.name))
        self.anonymous: bool = definition.anonymous
        self._definition = definition
        self._records = records
        self._values = definition.values

    def __repr__(self) -> str:
        return f"<Record {self.name}>"

    @property
    def span(self) -> Span:
        return self._records._map.span(self._definition.places[0])

    @property
    def spans(self) -> tuple[Span, ...]:
        """The `def`, then each `defm` that led to it, from the inside out."""
        return tuple(map(self._records._map.span, self._definition.places))

    @property
    def classes(self) -> tuple[str, ...]:
        """Every class that the record derives from, each after its own parents."""
        return tuple([str(cls.name) for cls in self._definition.ancestors])

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self._values)

    def is_a(self, class_name: str) -> bool:
        classes = self._records._world.classes
        return classes.get(class_name) in self._definition.ancestors

    def span_of(self, field: str) -> Span:
        """Where `field` was last set, or declared."""
        return self._records._map.span(self._definition.fields[field].at)

    def __contains__(self, field: str) -> bool:
        return field in self._values

    def __getitem__(self, field: str) -> Value:
        return self._records._plain(self._values[field])

    def get(self, field: str, default: Value = None) -> Value:
        """The field's value, or `default` if the record has no such field."""
        value = self._values.get(field, values.MISSING)
        if isinstance(value, str):
            return as_text(value)
        return default if value is values.MISSING else self._records._plain(value)


class Records(Mapping[str, Record]):
    """The records of one file and its includes, by name, in the order of definition."""

    def __init__(
        self,
        world: World,
        source_map: SourceMap,
        sources: tuple[Source, ...],
        absent: tuple[str, ...],
        cache: SyntaxCache | None = None,
    ) -> None:
        self.main: Source = sources[0]
        self.sources = sources
        self.absent = absent
        # Also for the trees of languages inside the records, such as formats.
        self.cache = cache
        self.messages: tuple[Diagnostic, ...] = tuple(
            source_map.diagnostic(dump, "note") for dump in world.dumps
        )
        self._world = world
        self._map = source_map
        self._made: dict[Definition, Record] = {}
        # Ops of one class have equal lists and dags, which are converted once.
        self._compounds: dict[object, Value] = {}

    def __getitem__(self, name: str) -> Record:
        return self._record(self._world.records[as_bytes(name)])

    def __iter__(self) -> Iterator[str]:
        return map(as_text, self._world.records)

    def __len__(self) -> int:
        return len(self._world.records)

    def derived_from(self, class_name: str) -> list[Record]:
        cls, records = self._world.classes.get(class_name), self._world.records
        return [self._record(d) for d in records.values() if cls in d.ancestors]

    def is_own(self, record: Record) -> bool:
        """Whether the main file writes the record, or a `defm` that leads to it."""
        return self.main in map(self._map.source, record._definition.places)

    def _record(self, definition: Definition) -> Record:
        if definition not in self._made:
            self._made[definition] = Record(definition, self)
        return self._made[definition]

    def _plain(self, value: values.Value) -> Value:
        if isinstance(value, Definition):
            return self._record(value)
        if isinstance(value, str):
            return as_text(value)
        if isinstance(value, int):
            return int(value)
        if not isinstance(value, values.Compound):
            return None
        labels = value.labels if isinstance(value, values.Dag) else None
        key = value.items, labels
        if (known := self._compounds.get(key)) is None:
            known = items = tuple(map(self._plain, value.items))
            if labels is not None:
                names = tuple([label and as_text(label) for label in labels])
                known = Dag(items[0], items[1:], names[1:], names[0])
            self._compounds[key] = known
        return known
