"""The types that an op's constraints and traits let one work out from others."""

from collections.abc import Iterable, Iterator, Sequence

from tdgen.ods import fields
from tdgen.ods.inference import solve
from tdgen.ods.model import Member, TypeRule
from tdgen.tablegen import Record

_ELEMENT_TYPES = (
    "::llvm::SmallVector<::mlir::Type>"
    "($_self.getNumElements(), $_self.getElementType())"
)
# Classes whose predicate passes only the type that their builder makes.
_EXACTLY_BUILT = ("I", "SI", "UI", "F", "TypeDef")


def type_rules(members: list[Member], traits: Sequence[Record]) -> Iterator[TypeRule]:
    yield from _built_types(members)
    yield from declared_type_rules(traits)
    if _has(traits, "SameOperandsAndResultType"):
        yield from _equal_types([member.name for member in members])
    elif _has(traits, "SameTypeOperands"):
        yield from _equal_types([m.name for m in members if m.role == "operand"])


def declared_type_rules(traits: Iterable[Record]) -> Iterator[TypeRule]:
    for trait in traits:
        if trait.is_a("AllTypesMatch"):
            yield from _equal_types(fields.strings(trait, "values"))
        elif trait.is_a("TypesMatchWith"):
            yield _transformed_type(trait)
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes"):
            source = fields.text(trait, "shaped")
            yield TypeRule(fields.text(trait, "elements"), source, _ELEMENT_TYPES)


def exact_results(
    op: Record, members: list[Member], traits: Sequence[Record]
) -> tuple[TypeRule, ...]:
    """A rule for each result, if mlir-tblgen infers them all and that checks more."""
    results = [member for member in members if member.role == "result"]
    if not results or any(result.arity != "single" for result in results):
        return ()
    if _has(traits, "SameOperandsAndResultType"):
        sources = [m for m in members if m.role == "operand" and m.arity == "single"]
        return tuple(TypeRule(r.name, s.name) for s in sources[:1] for r in results)
    if _has(traits, "InferTypeOpInterface::Trait"):
        return ()
    loose = set(_loose_rules(op, results, traits))
    if not loose:
        return ()
    rules = [*_built_types(results), *declared_type_rules(traits)]
    known = [name for name, _ in fields.entries(op, "arguments", "ins")]
    steps, unsolved = solve(rules, known, [result.name for result in results])
    return () if unsolved or loose.isdisjoint(steps) else tuple(steps)


def _loose_rules(
    op: Record, results: list[Member], traits: Sequence[Record]
) -> Iterator[TypeRule]:
    """The rules whose own check may pass another type than the one that they give."""
    entries = fields.entries(op, "results", "outs")
    for result, (_, record) in zip(results, entries, strict=True):
        if result.constraint.builder and isinstance(record, Record):
            record = fields.child(record, "constraint") or record
            is_builtin = record.span.source.path.endswith("CommonTypeConstraints.td")
            if not is_builtin and not any(map(record.is_a, _EXACTLY_BUILT)):
                yield from _built_types([result])
    for trait in traits:
        test = fields.child(trait, "predicate")
        is_exact = not test or "equal_to<" in fields.text(test, "predExpr")
        if trait.is_a("TypesMatchWith") and not is_exact:
            yield _transformed_type(trait)


def _built_types(members: Iterable[Member]) -> Iterator[TypeRule]:
    for member in members:
        # Nothing but a spelled type tells whether such a result is there.
        countable = member.role == "operand" or member.arity == "single"
        if member.constraint.builder and countable:
            yield TypeRule(member.name, "", member.constraint.builder)


def _transformed_type(trait: Record) -> TypeRule:
    source, target = fields.text(trait, "lhs"), fields.text(trait, "rhs")
    return TypeRule(target, source, fields.code(trait, "transformer"))


def _equal_types(names: list[str]) -> Iterator[TypeRule]:
    return (TypeRule(a, b) for a in names for b in names if a != b)


def _has(traits: Iterable[Record], name: str) -> bool:
    return any(trait.get("trait") == name for trait in traits)
