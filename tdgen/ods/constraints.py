"""Records of predicates, constraints, properties and enums."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tdgen.cpp.numbers import INTEGERS
from tdgen.cpp.predicates import AllOf, AnyOf, Leaf, Not, Predicate, Wrapped, substitute
from tdgen.cpp.syntax import CppSyntaxError, Name, parse_type
from tdgen.diagnostics import error
from tdgen.ods import fields
from tdgen.ods.model import AttrConstraint, Constraint, Enum, EnumCase, Storage
from tdgen.tablegen import Record, Records

MAX_PREDICATE_DEPTH = 64
MAX_PREDICATE_SIZE = 20_000

_SIMPLE_STORAGES = {
    "bool": Storage("bool"),
    "float": Storage("float", width=32),
    "double": Storage("float", width=64),
    "APFloat": Storage("float"),
    "APInt": Storage("int"),
    **dict.fromkeys(("StringRef", "string"), Storage("string")),
    **{
        name: Storage("int", width=type_.width, unsigned=not type_.signed)
        for name, type_ in INTEGERS.items()
    },
}
_SEQUENCES = ("ArrayRef", "SmallVector", "vector")
# Where the properties whose C++ syntax and attribute form are known get them from.
_STANDARD_PROPERTIES = re.compile(r"mlir[/\\]IR[/\\](Properties|EnumAttr)\.td$")
_PROPERTY_CODE = ("parser", "printer", "convertToAttribute")


@cache
def storage_of(cpp_type: str) -> Storage:
    try:
        return _storage_of(parse_type(cpp_type))
    except CppSyntaxError:
        return Storage("class", path=(" ".join(cpp_type.split()),))


def _storage_of(node: Name) -> Storage:
    if node.templates and node.text in (*_SEQUENCES, "optional"):
        element = _storage_of(node.templates[0])
        return Storage("optional" if node.text == "optional" else "array", element)
    return _SIMPLE_STORAGES.get(node.text) or Storage("class", path=node.path)


def enum_records(records: Records) -> Sequence[Record]:
    """Up to MLIR 20, every enum is an `EnumAttrInfo`, and there is no `EnumInfo`."""
    return records.derived_from("EnumInfo") or records.derived_from("EnumAttrInfo")


def base_attribute(record: Record) -> Record:
    while base := fields.child(record, "baseAttr"):
        record = base
    return record


class ConstraintReader:
    """Reads each record once, since ops share most of their constraints."""

    def __init__(self) -> None:
        self._predicates: dict[Record, Predicate] = {}
        self._extents: dict[Record, tuple[int, int]] = {}
        self._constraints: dict[Record, Constraint] = {}
        self._attributes: dict[Record, AttrConstraint] = {}
        self._enums: dict[Record, Enum] = {}

    def predicate_of(self, owner: Record) -> Predicate:
        record = fields.child(owner, "predicate")
        if record is None:
            return AllOf()
        depth, size = self._extent(record, 0)
        if depth > MAX_PREDICATE_DEPTH or size > MAX_PREDICATE_SIZE:
            raise error(
                f"a predicate may nest {MAX_PREDICATE_DEPTH} deep and have "
                f"{MAX_PREDICATE_SIZE:,} parts, and this one is larger",
                owner.span,
            )
        return self._predicate(record)

    def _extent(self, record: Record, above: int) -> tuple[int, int]:
        """Depth and size as a tree, which a few records that share parts can make huge."""
        if above > MAX_PREDICATE_DEPTH:
            return above, 1
        if record not in self._extents:
            parts = [
                self._extent(part, above + 1)
                for part in fields.children(record, "children")
            ]
            depth = max((depth for depth, _ in parts), default=0)
            self._extents[record] = depth + 1, sum(size for _, size in parts) + 1
        return self._extents[record]

    def _predicate(self, record: Record) -> Predicate:
        if record not in self._predicates:
            self._predicates[record] = self._read_predicate(record)
        return self._predicates[record]

    def _read_predicate(self, record: Record) -> Predicate:
        if record.is_a("CPred"):
            return Leaf(fields.text(record, "predExpr")[1:-1].strip() or "true")
        kind = fields.child(record, "kind")
        parts = tuple(map(self._predicate, fields.children(record, "children")))
        match kind and kind.name, parts:
            case "PredCombinerAnd", _:
                return AllOf(parts)
            case "PredCombinerOr", _:
                return AnyOf(parts)
            case "PredCombinerNot", (part,):
                return Not(part)
            case "PredCombinerSubstLeaves", (part,):
                pattern = fields.text(record, "pattern")
                return substitute(part, pattern, fields.text(record, "replacement"))
            case "PredCombinerConcat", (part,):
                prefix = fields.text(record, "prefix")
                return Wrapped(prefix, part, fields.text(record, "suffix"))
        raise error(f"'{record.name}' is no kind of predicate of ODS", record.span)

    def constraint(self, record: Record) -> Constraint:
        """A type, region or successor constraint."""
        if record not in self._constraints:
            wraps = record.is_a("Variadic") or record.is_a("Optional")
            base = (fields.child(record, "baseType") if wraps else None) or record
            prefix = "Variadic" * (record.is_a("Variadic") and not base.anonymous)
            self._constraints[record] = Constraint(
                _summary(record),
                self.predicate_of(record),
                fields.code(record, "cppType"),
                fields.code(base, "builderCall"),
                prefix + _name(base),
            )
        return self._constraints[record]

    def attribute(self, record: Record) -> AttrConstraint:
        if record not in self._attributes:
            read = self._property if record.is_a("Property") else self._attribute
            self._attributes[record] = read(record)
        return self._attributes[record]

    def _attribute(self, record: Record) -> AttrConstraint:
        base = base_attribute(record)
        value_type = fields.child(record, "valueType")
        element = fields.child(base, "elementAttr")
        is_enum = base.is_a("EnumAttrInfo")
        enum = base if is_enum else fields.child(base, "enum")
        same_rule = fields.text(base, "summary") == fields.text(record, "summary")
        return AttrConstraint(
            _summary(record),
            self.predicate_of(record),
            fields.code(record, "storageType") or "::mlir::Attribute",
            fields.code(record, "constBuilderCall")
            or fields.code(base, "constBuilderCall"),
            _name(record) or (_name(base) if same_rule else ""),
            return_type=fields.code(base, "returnType"),
            type_builder=fields.code(value_type, "builderCall") if value_type else "",
            storage=Storage("enum", enum=self.enum(base)) if is_enum else None,
            is_symbol_name=base.name == "SymbolNameAttr",
            element=self.attribute(element) if element else None,
            enum=self.enum(enum) if enum else None,
        )

    def _property(self, record: Record) -> AttrConstraint:
        storage = self._property_storage(record)
        return AttrConstraint(
            _summary(record),
            self.predicate_of(record),
            record_name=_name(record),
            storage=storage,
            enum=storage.enum,
            is_property=True,
            has_custom_syntax=not _is_standard_property(record),
        )

    def _property_storage(self, record: Record) -> Storage:
        if enum := fields.child(record, "enum"):
            form = fields.child(record, "attrForm")
            is_wrapped = form and fields.flag(record, "storeInCustomAttribute")
            return Storage(
                "enum",
                enum=self.enum(enum),
                keyword=fields.text(record, "mnemonic"),
                attribute_form=fields.cpp_path(
                    fields.text(form, "storageType") if form and is_wrapped else ""
                ),
            )
        if base := fields.child(record, "baseProperty"):
            return self._property_storage(base)
        if record.name == "UnitProp" or record.is_a("_cls_UnitProp"):
            return Storage("unit")
        storage = storage_of(fields.code(record, "storageType"))
        if record.is_a("OptionalProp"):
            return replace(storage, bare='"some"' not in fields.text(record, "parser"))
        return replace(storage, bare=record.is_a("IntArrayProp"))

    def enum(self, record: Record) -> Enum:
        if record not in self._enums:
            self._enums[record] = _read_enum(record)
        return self._enums[record]


def _read_enum(record: Record) -> Enum:
    cases = tuple(
        EnumCase(
            fields.text(case, "symbol"),
            fields.text(case, "str"),
            fields.number(case, "value"),
        )
        for case in fields.children(record, "enumerants")
    )
    name = fields.text(record, "className")
    if fields.text(record, "separator").strip() not in ("", "|", ","):
        raise fields.mistake(record, "separator", "enum separator must be '|' or ','")
    return Enum(
        (*fields.cpp_path(fields.text(record, "cppNamespace")), name),
        fields.text(record, "summary"),
        cases,
        fields.number(record, "bitwidth")
        or storage_of(fields.text(record, "underlyingType")).width
        or 32,
        fields.text(record, "separator"),
        fields.flag(record, "printBitEnumPrimaryGroups"),
        fields.flag(record, "printBitEnumQuoted"),
        record,
    )


def _is_standard_property(record: Record) -> bool:
    base = fields.child(record, "baseProperty")
    return (base is None or _is_standard_property(base)) and all(
        _STANDARD_PROPERTIES.search(record.span_of(field).source.path)
        for field in _PROPERTY_CODE
        if field in record
    )


def _summary(record: Record) -> str:
    """MLIR's diagnostics fall back on the record's name when it has no summary at all."""
    summary = record.get("summary")
    return summary if isinstance(summary, str) else _name(record)


def _name(record: Record) -> str:
    return "" if record.anonymous else record.name
