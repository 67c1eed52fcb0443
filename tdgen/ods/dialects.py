"""Choosing dialects among the inputs' records, and gathering what belongs to each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from tdgen.cpp.syntax import Path
from tdgen.diagnostics import Diagnostic, Span, TdgenError, did_you_mean, error, note
from tdgen.ods import fields
from tdgen.ods.ambiguity import definition_ambiguities, op_ambiguities
from tdgen.ods.bit_layouts import read_bit_layouts
from tdgen.ods.constraints import ConstraintReader, enum_records
from tdgen.ods.definitions import definition_path, read_definition
from tdgen.ods.format_tree import FormatError
from tdgen.ods.formats import format_diagnostic, formats_kept
from tdgen.ods.interfaces import read_interfaces
from tdgen.ods.model import Definition, Dialect, Enum, Interface, Op, Surroundings
from tdgen.ods.openings import Openings
from tdgen.ods.ops import OpReader, class_name, op_name
from tdgen.ods.tables import read_tables
from tdgen.ods.traits import TraitReader
from tdgen.tablegen import Record, Records


def read_dialects(inputs: Sequence[Records], name: str | None = None) -> list[Dialect]:
    """The dialect called `name` or, without one, each input's own."""
    grouped: dict[str, list[Records]] = {}
    for records in inputs:
        grouped.setdefault(name or _own_dialect(records), []).append(records)
    dialects = []
    for chosen, group in grouped.items():
        kinds = ("Op", "AttrOrTypeDef")
        spelled = (r for each in group for k in kinds for r in each.derived_from(k))
        with formats_kept(group[0].cache, chosen, spelled):
            dialects.append(_Reader(chosen).read(group))
    return dialects


def _dialect_name(record: Record) -> str:
    """The dialect that a record is, or belongs to."""
    owner = fields.child(record, "opDialect") or fields.child(record, "dialect")
    return fields.text(owner or record, "name")


def _own_dialect(records: Records) -> str:
    def written_here(class_: str) -> list[Record]:
        return list(filter(records.is_own, records.derived_from(class_)))

    start = Span(records.main, 0)
    candidates = (
        written_here("Op")
        or written_here("AttrOrTypeDef")
        or written_here("Dialect")
        or records.derived_from("Op")
        or records.derived_from("Dialect")
    )
    choices = list(dict.fromkeys(map(_dialect_name, candidates)))
    if not choices:
        raise error("no dialect is defined", start, note("--dump-json prints records"))
    if "" in choices:
        unnamed = next(record for record in candidates if not _dialect_name(record))
        owner = fields.child(unnamed, "opDialect") or unnamed
        raise error(f"dialect '{owner.name}' needs a name", owner.span)
    if len(choices) > 1:
        listed = ", ".join(sorted(choices))
        raise error(f"choose one of the dialects {listed} with --dialect", start)
    return choices[0]


class _Reader:
    """Gathers one dialect from inputs that may include the same files."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.constraints = ConstraintReader()
        self.ops: dict[str, Op] = {}
        self.own: dict[str, Definition] = {}
        # Of both the above, by name.
        self.records: dict[str, Record] = {}
        self.definitions: dict[Path, Definition] = {}
        self.enums: dict[Path, Enum] = {}
        self.own_enums: dict[Path, Enum] = {}
        self.enum_attributes: dict[Path, Enum] = {}
        self.op_names: dict[Path, str] = {}
        self.interfaces: dict[Path, Interface] = {}
        self.own_interfaces: dict[Path, Interface] = {}

    def read(self, inputs: list[Records]) -> Dialect:
        dialects = [d for records in inputs for d in records.derived_from("Dialect")]
        record = next((d for d in dialects if _dialect_name(d) == self.name), None)
        if record is None:
            known = sorted(set(map(_dialect_name, dialects)))
            raise error(
                f"no dialect is named '{self.name}'; the choices are: "
                + (", ".join(known) or "none"),
                Span(inputs[0].main, 0),
                *did_you_mean(self.name, known),
            )
        namespace = fields.cpp_path(fields.text(record, "cppNamespace"))
        warnings = []
        for records in inputs:
            trait_reader = TraitReader(records, self.constraints)
            op_reader = OpReader(self.constraints, trait_reader)
            self.read_ops(records, op_reader)
            self.read_definitions(records, trait_reader)
            is_own = self.ownership(records, namespace)
            self.read_enums(records, is_own)
            for interface in read_interfaces(records):
                self.interfaces.setdefault(interface.path, interface)
                if is_own(interface.path, interface.span):
                    self.own_interfaces.setdefault(interface.path, interface)
            warnings += op_reader.warnings
        surroundings = Surroundings(
            namespace,
            self.definitions,
            self.enums,
            self.enum_attributes,
            self.op_names,
            self.interfaces,
        )
        warnings += self.ambiguities(Openings(surroundings))
        return Dialect(
            name=self.name,
            summary=fields.text(record, "summary"),
            description=fields.text(record, "description"),
            ops=tuple(self.ops.values()),
            definitions=tuple(self.own.values()),
            enums=tuple(self.own_enums.values()),
            bit_layouts=read_bit_layouts(inputs, self.name),
            tables=read_tables(inputs, self.name),
            interfaces=tuple(self.own_interfaces.values()),
            verifies_attributes=fields.flag(record, "hasOperationAttrVerify"),
            verifies_argument_attributes=fields.flag(
                record, "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"
            ),
            materializes_constants=fields.flag(record, "hasConstantMaterializer"),
            surroundings=surroundings,
            warnings=tuple(warnings),
            span=record.span,
            record=record,
        )

    def ambiguities(self, known: Openings) -> Iterator[Diagnostic]:
        by_shape: dict[tuple[object, ...], list[FormatError]] = {}
        for name, record in self.records.items():
            if op := self.ops.get(name):
                if op.shape not in by_shape:
                    by_shape[op.shape] = op_ambiguities(op, known)
                mistakes = by_shape[op.shape]
            else:
                mistakes = definition_ambiguities(self.own[name], known)
            yield from (format_diagnostic("warning", m, record) for m in mistakes)

    def read_ops(self, records: Records, reader: OpReader) -> None:
        here: set[str] = set()
        for record in records.derived_from("Op"):
            name, cpp_name = op_name(record), class_name(record)
            namespace = fields.cpp_path(fields.text(record, "cppNamespace"))
            self.op_names[(*namespace, cpp_name)] = name
            if _dialect_name(record) != self.name:
                continue
            earlier = self.ops.get(name)
            if earlier is None:
                self.ops[name] = reader.read(record)
                self.records[name] = record
            elif name in here or not _same_text(earlier.span, record.span):
                raise _defined_twice(name, record.span, earlier.span)
            here.add(name)

    def read_definitions(self, records: Records, reader: TraitReader) -> None:
        for record in records.derived_from("AttrOrTypeDef"):
            if definition_path(record) in self.definitions:
                continue
            if _dialect_name(record) == self.name:
                definition = read_definition(record, self.constraints, reader)
                earlier = self.own.setdefault(definition.name, definition)
                if earlier is not definition:
                    raise _defined_twice(definition.name, record.span, earlier.span)
                self.definitions[definition.path] = definition
                self.records[definition.name] = record
            # The C++ API's table already knows MLIR's own types and attributes.
            elif definition_path(record)[:-1] != ("mlir",):
                # Another dialect's mistakes are for its own generation to report.
                with suppress(TdgenError):
                    definition = read_definition(record, self.constraints, reader)
                    self.definitions[definition.path] = definition

    def ownership(
        self, records: Records, namespace: Path
    ) -> Callable[[Path, Span], bool]:
        """A test for enums and interfaces, whose records name no dialect."""
        namespaces = {
            fields.cpp_path(fields.text(dialect, "cppNamespace"))
            for dialect in records.derived_from("Dialect")
        }
        homes = {records.main, *(op.span.source for op in self.ops.values())}

        def is_own(path: Path, span: Span) -> bool:
            enclosing = [n for n in namespaces if n and path[:-1][: len(n)] == n]
            nearest = max(enclosing, key=len, default=None)
            return nearest == namespace or span.source in homes

        return is_own

    def read_enums(
        self, records: Records, is_own: Callable[[Path, Span], bool]
    ) -> None:
        owners = dict(self.enum_owners(records))
        for record in enum_records(records):
            enum = self.enums.setdefault(*self.keyed_enum(record))
            scope = enum.path[:-1]
            if fields.flag(record, "genSpecializedAttr"):
                self.enum_attributes[(*scope, enum.path[-1] + "Attr")] = enum
            if (
                owners[enum.path] == self.name
                if enum.path in owners
                else not scope or is_own(enum.path, record.span)
            ):
                self.own_enums[enum.path] = enum

    def keyed_enum(self, record: Record) -> tuple[Path, Enum]:
        enum = self.constraints.enum(record)
        return enum.path, enum

    def enum_owners(self, records: Records) -> Iterator[tuple[Path, str]]:
        """The dialect whose `EnumAttr` wraps each enum; this one has the last word."""
        wrappers = records.derived_from("EnumAttr")
        for record in sorted(wrappers, key=lambda r: _dialect_name(r) == self.name):
            if enum := fields.child(record, "enum"):
                yield self.constraints.enum(enum).path, _dialect_name(record)


def _same_text(one: Span, other: Span) -> bool:
    return one.offset == other.offset and one.source.text == other.source.text


def _defined_twice(name: str, span: Span, earlier: Span) -> TdgenError:
    first = note("the other definition is here", earlier)
    return error(f"'{name}' is defined twice", span, first)
