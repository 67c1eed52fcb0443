"""`Op` records."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tdgen.cpp.methods import method_texts
from tdgen.diagnostics import Diagnostic, TdgenError, error, note
from tdgen.ods import fields, traits
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.format_checks import check_op_format
from tdgen.ods.format_tree import FormatError
from tdgen.ods.formats import format_diagnostic, read_format
from tdgen.ods.intrinsics import read_intrinsic
from tdgen.ods.model import (
    Arity,
    Attribute,
    Effect,
    Member,
    NativeTrait,
    Op,
    PredicateTrait,
    Role,
)
from tdgen.ods.type_rules import exact_results, type_rules
from tdgen.tablegen import Record, Value

_ARITIES: dict[str, Arity] = {
    "VariadicOfVariadic": "nested",
    "Variadic": "variadic",
    "VariadicRegion": "variadic",
    "VariadicSuccessor": "variadic",
    "Optional": "optional",
}
# The field that lists each role, the operator of its dag, and its entries' class.
_LISTS: dict[Role, tuple[str, str, str]] = {
    "operand": ("arguments", "ins", "TypeConstraint"),
    "result": ("results", "outs", "TypeConstraint"),
    "region": ("regions", "region", "RegionConstraint"),
    "successor": ("successors", "successor", "SuccessorConstraint"),
}
_RETURNED_TEXT = re.compile(r'\{\s*return\s*"([^"]*)"')


def op_name(record: Record) -> str:
    dialect = fields.child(record, "opDialect")
    prefix = fields.text(dialect, "name") if dialect else ""
    return f"{prefix}.{fields.text(record, 'opName')}"


def class_name(record: Record) -> str:
    """MLIR's C++ name: the record's, less the prefix that ends at an underscore."""
    if record.anonymous:
        words = re.findall(r"[^\W_]+", fields.text(record, "opName"))
        return "".join(word[0].upper() + word[1:] for word in words) + "Op"
    prefix, _, rest = record.name.partition("_")
    return rest if prefix and rest else record.name


class _ListedTraits(NamedTuple):
    records: list[Record]
    traits: tuple[NativeTrait | PredicateTrait, ...]
    effects: list[Effect]
    states_effects: bool
    # Those that paste C++ into the op's class.
    pasting: list[Record]


class OpReader:
    def __init__(
        self, constraints: ConstraintReader, trait_reader: traits.TraitReader
    ) -> None:
        self._constraints = constraints
        self._traits = trait_reader
        self._arguments: dict[tuple[Role, str, Record], Member | Attribute] = {}
        self._unnamed: dict[tuple[int, str], Member] = {}
        # Ops come in families, so what follows from shared parts is worked out once.
        self._lists: dict[tuple[Record, ...], _ListedTraits] = {}
        self._mistakes: dict[tuple[object, ...], list[FormatError]] = {}
        self.warnings: list[Diagnostic] = []

    def read(self, record: Record) -> Op:
        listed = self._listed_traits(record)
        effects: list[Effect] = []
        arguments, results, regions, successors = [
            tuple(self._members(record, role, effects)) for role in _LISTS
        ]
        effects += listed.effects
        members = [*_only_members(arguments + results)]
        pasting, can_infer = listed.pasting, self._traits.can_infer
        intrinsic = read_intrinsic(record)
        format, unknown_directive = read_format(record)
        dialect = fields.child(record, "opDialect") or record
        try:
            op = Op(
                name=op_name(record),
                class_name=class_name(record),
                arguments=arguments,
                results=_only_members(results),
                regions=_only_members(regions),
                successors=_only_members(successors),
                traits=listed.traits,
                type_rules=tuple(type_rules(members, listed.records)),
                effects=(
                    tuple(dict.fromkeys(effects))
                    if effects or listed.states_effects
                    else None
                ),
                format=format,
                intrinsic=intrinsic,
                has_custom_syntax=fields.flag(record, "hasCustomAssemblyFormat")
                and format is None
                and not unknown_directive,
                has_verifier=fields.flag(record, "hasVerifier"),
                has_region_verifier=fields.flag(record, "hasRegionVerifier"),
                has_folder=fields.flag(record, "hasFolder"),
                has_canonicalizer=fields.flag(
                    record, "hasCanonicalizer", "hasCanonicalizeMethod"
                ),
                has_custom_lowering=not intrinsic
                and bool(fields.code(record, "llvmBuilder")),
                default_dialect="",
                assumes_default_dialect=False,
                exact_results=(
                    exact_results(record, members, listed.records) if can_infer else ()
                ),
                classes=record.classes,
                summary=fields.text(record, "summary"),
                description=fields.text(record, "description"),
                declarations=traits.pasted_code(record, pasting, "Declaration"),
                definitions=traits.pasted_code(record, pasting, "Definition"),
                span=record.span,
                record=record,
                unknown_directive=unknown_directive,
                lists_properties="hasCustomPropertiesPrinter" in record,
                has_strict_properties=fields.flag(
                    dialect, "useStrictPropertiesInAssemblyFormat"
                ),
            )
            if op.shape not in self._mistakes:
                _check_consistency(op)
                self._mistakes[op.shape] = (
                    check_op_format(op, op.format) if op.format is not None else []
                )
            _check_references(op)
            for mistake in self._mistakes[op.shape]:
                self.warnings.append(format_diagnostic("warning", mistake, record))
        except FormatError as mistake:
            raise TdgenError(format_diagnostic("error", mistake, record)) from None
        return _with_default_dialect(op) if op.declares("getDefaultDialect") else op

    def _listed_traits(self, op: Record) -> _ListedTraits:
        listed = tuple(fields.children(op, "traits"))
        if listed not in self._lists:
            records = list(traits.flatten(listed))
            traits.check_order(op, records)
            decorators = (d for t in records for d in fields.children(t, "effects"))
            self._lists[listed] = _ListedTraits(
                records,
                self._traits.read(records),
                list(traits.memory_effects(decorators)),
                any(trait.is_a("MemoryEffects") for trait in records),
                list(filter(traits.pastes_code, records)),
            )
        return self._lists[listed]

    def _members(
        self, record: Record, role: Role, effects: list[Effect]
    ) -> Iterator[Member | Attribute]:
        field, operator, _ = _LISTS[role]
        listed = list(fields.entries(record, field, operator))
        for index, (name, value) in enumerate(listed):
            member = self._member(record, role, name, value)
            if not name:
                assert isinstance(member, Member)
                made_up = _unnamed(role, index, len(listed), record)
                member = self._unnamed.setdefault(
                    (id(member), made_up), replace(member, name=made_up, is_named=False)
                )
            if isinstance(value, Record) and value.is_a("OpVariable"):
                decorators = fields.children(value, "decorators")
                effects.extend(traits.memory_effects(decorators, member.name))
            yield member

    def _member(
        self, op: Record, role: Role, name: str, value: Value
    ) -> Member | Attribute:
        field, _, expected = _LISTS[role]
        if isinstance(value, Record):
            if found := self._arguments.get((role, name, value)):
                return found
            variable = (
                fields.child(value, "constraint") if value.is_a("OpVariable") else None
            )
            record = variable or value
            summary = fields.text(value, "summary") if variable else ""
            if record.is_a(expected):
                arity: Arity = next(
                    (a for c, a in _ARITIES.items() if record.is_a(c)), "single"
                )
                constraint = self._constraints.constraint(record)
                sizes = fields.text(record, "segmentAttrName")
                found = Member(role, name, constraint, arity, sizes, summary)
            elif role == "operand" and (record.is_a("Attr") or record.is_a("Property")):
                if not name:
                    raise fields.mistake(op, field, "attributes must be named")
                if record.is_a("DerivedAttr"):
                    message = "derived attributes not allowed in argument list"
                    raise fields.mistake(op, field, message)
                found = Attribute(
                    name,
                    self._constraints.attribute(record),
                    fields.flag(record, "isOptional"),
                    fields.code(record, "defaultValue"),
                    summary,
                )
            if found:
                return self._arguments.setdefault((role, name, value), found)
        kinds = "type, attribute or property" if role == "operand" else expected
        message = f"'{name or '(unnamed)'}' in '{field}' must be a {kinds}"
        raise fields.mistake(op, field, message)


def _with_default_dialect(op: Op) -> Op:
    for method in method_texts(op.declarations + op.definitions, "getDefaultDialect"):
        if returned := _RETURNED_TEXT.match(method.body):
            return replace(op, default_dialect=returned[1])
    own = op.name.partition(".")[0]
    return replace(op, default_dialect=own, assumes_default_dialect=True)


def _unnamed(role: Role, index: int, count: int, record: Record) -> str:
    """A name that no `$variable` of the op has."""
    taken = {
        name
        for field, operator, _ in _LISTS.values()
        for name, _ in fields.entries(record, field, operator)
    }
    name = role if count == 1 else f"{role}{index}"
    while name in taken:
        name += "_"
    return name


def _only_members(items: tuple[Member | Attribute, ...]) -> tuple[Member, ...]:
    return tuple([item for item in items if isinstance(item, Member)])


def _check_consistency(op: Op) -> None:
    every = (*op.arguments, *op.results, *op.regions, *op.successors)
    names = [item.name for item in every]
    if len(op.fields) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise error(f"'{op.name}' has two fields named '{twice}'", op.span)
    for members, word in ((op.operands, "Operand"), (op.results, "Result")):
        ways = (f"AttrSized{word}Segments", f"SameVariadic{word}Size")
        varying = [member for member in members if member.arity != "single"]
        if all(map(op.trait, ways)):
            raise error(
                f"op cannot have both '{ways[0]}' and '{ways[1]}' traits", op.span
            )
        if len(varying) < 2 and op.trait(ways[0]):
            raise error(
                f"op must have at least two variadic {word.lower()}s to use "
                f"'{ways[0]}' trait",
                op.span,
            )
        if len(varying) > 1 and not any(map(op.trait, ways)):
            raise error(
                f"'{op.name}' has multiple variadic {word.lower()}s but no "
                "specification over their sizes",
                op.span,
                note(f"suggest adding the trait '{ways[0]}'"),
            )
    for member in (*op.regions[:-1], *op.successors[:-1]):
        if member.arity != "single":
            raise error(f"only the last {member.role} can be variadic", op.span)
    if any(result.arity == "nested" for result in op.results):
        raise error("'VariadicOfVariadic' results are currently not supported", op.span)


def _check_references(op: Op) -> None:
    needed = [member.sizes for member in op.operands if member.sizes]
    needed += [name for _, name in op.intrinsic.immediates] if op.intrinsic else []
    for name in needed:
        if not isinstance(op.fields.get(name), Attribute):
            raise error(
                f"'{op.name}' refers to '{name}', which is none of its attributes",
                op.span,
            )
