"""A dialect's model as the plain data of `tdgen.changes`: meanings, and no spellings."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, TypeVar

from tdgen.backends.changes.spelling import plain, spelled
from tdgen.changes.spec import Constraint, Field, Item, Spec, to_json
from tdgen.cpp import predicates
from tdgen.hooks import HookIndex
from tdgen.ods import model

_Result = TypeVar("_Result")

# The traits of MLIR that refuse no IR.
_HARMLESS = frozenset(
    (
        *("AlwaysSpeculatableImplTrait", "RecursivelySpeculatableImplTrait"),
        *("IsCommutative", "HasRecursiveMemoryEffects", "AutomaticAllocationScope"),
        *("ReturnLike", "MemRefsNormalizable", "Scalarizable", "Vectorizable"),
        *(
            "Tensorizable",
            "AffineScope",
            "ConstantLike",
            "IsIdempotent",
            "IsInvolution",
        ),
    )
)


def spec_text(dialect: model.Dialect, hooks: HookIndex) -> str:
    """The package's `spec.json`."""
    items = {item.name: item for item in Describer(dialect).every()}
    named = sorted(
        (kind, name)
        for kind, name in hooks.keys
        if kind.startswith("directive_")
        or name.lstrip("!#").startswith(f"{dialect.name}.")
    )
    defaults = tuple(key for key in named if key in hooks.defaults)
    own = tuple(key for key in named if key not in hooks.defaults)
    return to_json(Spec(dialect.name, items, defaults, own))


class Describer:
    def __init__(self, dialect: model.Dialect) -> None:
        self._dialect = dialect
        self._models: dict[str, model.Op | model.Definition | model.Enum] = {
            **{op.name: op for op in dialect.ops},
            **{item.name: item for item in dialect.definitions},
            **{self._enum_name(enum): enum for enum in dialect.enums},
        }
        self._enums = {path[-1:]: e for path, e in dialect.surroundings.enums.items()}
        # Families share their fields, constraints and formats, which are slow to hash.
        self._made: dict[tuple[int, object], Any] = {}

    def every(self) -> Iterator[Item]:
        return filter(None, map(self.item, sorted(self._models)))

    def with_directives(self) -> Iterator[Item]:
        for name, found in self._models.items():
            if "custom<" in self._once(spelled, getattr(found, "format", None)):
                yield from filter(None, [self.item(name)])

    def item(self, name: str) -> Item | None:
        found = self._models.get(name)
        if isinstance(found, model.Enum):
            cases = sorted((case.symbol, case.text, case.value) for case in found.cases)
            syntax = f"`{found.separator.strip()}`" * bool(found.separator)
            return Item(name, found.path[-1], syntax=syntax, cases=tuple(cases))
        return self._once(self._implementer, found) if found else None

    def _once(self, describe: Callable[[Any], _Result], part: object) -> _Result:
        key = id(part), describe
        if key not in self._made:
            self._made[key] = describe(part)
        made: _Result = self._made[key]
        return made

    def _enum_name(self, enum: model.Enum) -> str:
        return f"{self._dialect.name}::{enum.path[-1]}"

    def _implementer(self, found: model.Op | model.Definition) -> Item:
        marks = [self._once(_trait, trait) for trait in found.traits]
        marks += [(True, "a C++ verifier")] * found.has_verifier
        syntax = "C++" if found.has_custom_syntax else self._once(spelled, found.format)
        prose = _digest(found.summary), _digest(found.description)
        item = Item(found.name, syntax=syntax, prose=prose)
        if isinstance(found, model.Definition):
            fields = tuple(map(self._parameter, found.parameters))
            item = item._replace(python_name=found.path[-1], fields=fields)
        else:
            marks += _marks(found)
            if found.lists_properties:
                syntax = syntax.replace("prop-dict", "prop-dict<listed>")
            if found.has_strict_properties and found.attributes:
                syntax = syntax.replace("attr-dict", "discardable-attr-dict")
            item = item._replace(
                syntax=syntax,
                python_name=found.class_name,
                fields=tuple(
                    [self._once(self._field, f) for f in found.fields.values()]
                ),
                inferred=_inferred(found),
                call=_call(found),
            )
        return item._replace(
            checks=tuple(sorted({text for refuses, text in marks if refuses})),
            traits=tuple(sorted({text for refuses, text in marks if not refuses})),
        )

    def _field(self, field: model.Member | model.Attribute) -> Field:
        constraint = self._once(self._constraint, field.constraint)
        if isinstance(field, model.Member):
            return Field(_name(field), field.role, field.arity, constraint)
        arity = "optional" if field.optional or field.is_unit else "single"
        default = "" if field.is_unit else plain(field.default)
        return Field(field.name, "attribute", arity, constraint, default)

    def _parameter(self, parameter: model.Parameter) -> Field:
        given = self._constraint(parameter.constraint or model.Constraint())
        storage = self._storage(parameter.storage)
        constraint = Constraint(given.summary or storage, given.test, storage)
        default = plain(parameter.default)
        return Field(parameter.name, "parameter", "single", constraint, default)

    def _constraint(self, constraint: model.Constraint) -> Constraint:
        storage, test = "", _test(constraint.predicate)
        if isinstance(constraint, model.AttrConstraint):
            path = tuple(re.findall(r"\w+", constraint.cpp_type))
            held = self._dialect.surroundings.definitions.get(path)
            parts = [self._storage(p.storage) for p in held.parameters] if held else []
            if constraint.storage:
                storage = self._storage(constraint.storage)
            elif len(parts) == 1 and parts[0].startswith("case of"):
                storage = f"attribute with a {parts[0]}"
            else:
                storage = "".join(path[-1:])
        # The enum itself tells which cases there are.
        if storage.startswith("case of") and isinstance(test, str):
            test = ["all"]
        return Constraint(constraint.summary, test, storage)

    def _storage(self, storage: model.Storage) -> str:
        if storage.element:
            return f"{storage.kind}, each {self._storage(storage.element)}"
        if enum := storage.enum or self._enums.get(storage.path[-1:]):
            return f"case of {self._enum_name(enum)}"
        kind = f"{'u' * storage.unsigned}{storage.kind}{storage.width or ''}"
        return storage.path[-1] if storage.path else kind


def _name(member: model.Member) -> str:
    return member.name if member.is_named else f"[{member.name}]"


@lru_cache(1024)
def _digest(text: str) -> str:
    words = "".join(text.split()).encode(errors="replace")
    return blake2b(words, digest_size=4).hexdigest() if words else ""


def _test(predicate: predicates.Predicate) -> Any:
    if isinstance(predicate, predicates.Leaf):
        code = plain(predicate.code)
        while code[:1] + code[-1:] == "()" and code.count("(") == 1:
            code = code[1:-1]
        return ["all"] if code == "true" else _digest(code or "true")
    if isinstance(predicate, predicates.Not):
        return _digest(f"!{_test(predicate.part)}")
    if isinstance(predicate, predicates.Wrapped):
        around = _digest(plain(f"{predicate.prefix}...{predicate.suffix}"))
        return [around, _test(predicate.part)]
    kind = "all" if isinstance(predicate, predicates.AllOf) else "any"
    tests = map(_test, predicate.parts)
    parts = {str(p): p for t in tests for p in (t[1:] if t[0] == kind else [t])}
    listed = [parts[key] for key in sorted(parts)]
    return listed[0] if len(listed) == 1 else [kind, *listed]


def _trait(trait: model.NativeTrait | model.PredicateTrait) -> tuple[bool, str]:
    """Whether it can refuse IR, and its words. A tab sets off the digest of its C++."""
    if isinstance(trait, model.PredicateTrait):
        # Without the fields' names, which the summary has too, a renaming is no change.
        code = re.sub(r"\$\w+", "$", repr(trait.predicate))
        return True, f"the check that {trait.summary}\t{_digest(plain(code))}"
    refuses = trait.verifies if trait.is_interface else trait.name not in _HARMLESS
    arguments = f"<{', '.join(map(plain, trait.arguments))}>" * bool(trait.arguments)
    return refuses, trait.name + arguments


def _marks(op: model.Op) -> Iterator[tuple[bool, str]]:
    if op.has_region_verifier:
        yield True, "a C++ region verifier"
    if op.has_folder:
        yield False, "a folder"
    if op.has_canonicalizer:
        yield False, "a canonicalizer"
    for effect in op.effects or ():
        yield False, f"the effect {effect.kind} {effect.target}".strip()
    row = op.intrinsic
    for role in ("result", "operand") if row else ():
        for index in getattr(row, f"overloaded_{role}s"):
            yield False, f"an overload on {role} {index}"


def _inferred(op: model.Op) -> tuple[str, ...]:
    targets = {rule.target for rule in op.type_rules}
    is_hooked = op.trait("InferTypeOpInterface")
    return tuple(_name(r) for r in op.results if is_hooked or r.name in targets)


def _call(op: model.Op) -> tuple[str, ...]:
    if not op.intrinsic:
        return ()
    passed = list(map(_name, op.operands))
    for position, name in sorted(op.intrinsic.immediates):
        passed.insert(position, name)
    return op.intrinsic.name, *passed
