"""Trait lists: what they check, which types they imply, and their memory effects."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tdgen.diagnostics import error
from tdgen.ods import fields
from tdgen.ods.constraints import ConstraintReader
from tdgen.ods.model import Effect, NativeTrait, PredicateTrait
from tdgen.tablegen import Record, Records

_NATIVE = re.compile(r"(?:\w*::)*(\w+?)(?:<(.*)>)?(?:::(?:Impl|Trait))?", re.DOTALL)
_VERIFIER = re.compile(r"\bverify(Region)?Trait\s*\(")
_EFFECTS = {
    "Read": Effect("read"),
    "Write": Effect("write"),
    "Allocate": Effect("alloc"),
    "Free": Effect("free"),
}


def flatten(traits: Sequence[Record]) -> Iterator[Record]:
    """Each trait once, with lists opened and an interface after its bases."""
    seen: set[Record] = set()
    pending = [(trait, False) for trait in reversed(traits)]
    while pending:
        trait, is_ready = pending.pop()
        if is_ready:
            yield trait
        elif trait not in seen:
            seen.add(trait)
            is_list = trait.is_a("TraitList")
            inner = fields.children(trait, "traits" if is_list else "baseInterfaces")
            pending += [(trait, True)] * (not is_list)
            pending += [(record, False) for record in reversed(inner)]


def check_order(op: Record, traits: Sequence[Record]) -> None:
    for index, trait in enumerate(traits):
        for needed in fields.children(trait, "dependentTraits"):
            if not set(flatten([needed])).issubset(traits[:index]):
                message = (
                    f"{_spelled(trait)} requires {_spelled(needed)} to precede it in "
                    "traits list"
                )
                raise error(message, op.span)


def _spelled(trait: Record) -> str:
    return fields.text(trait, "trait") if trait.anonymous else trait.name


class TraitReader:
    def __init__(self, records: Records, constraints: ConstraintReader) -> None:
        self._constraints = constraints
        # Without its definition in sight, mlir-tblgen adds the interface to no op.
        self.can_infer = "InferTypeOpInterface" in records
        self._traits: dict[Record, NativeTrait | PredicateTrait] = {}
        # `DeclareOpInterfaceMethods` copies an interface without its verifier.
        self._verifying = {
            fields.text(interface, "cppInterfaceName")
            for interface in records.derived_from("OpInterface")
            if fields.code(interface, "verify")
            or _VERIFIER.search(fields.text(interface, "extraTraitClassDeclaration"))
        }

    def read(
        self, traits: Iterable[Record]
    ) -> tuple[NativeTrait | PredicateTrait, ...]:
        found: list[NativeTrait | PredicateTrait] = []
        for record in traits:
            if record not in self._traits:
                self._traits[record] = self._read(record)
            trait = self._traits[record]
            # One that is listed both bare and with its methods keeps the methods.
            if trait not in found:
                found.append(trait)
            elif isinstance(trait, NativeTrait) and trait.overridden:
                found[found.index(trait)] = trait
        return tuple(found)

    def _read(self, record: Record) -> NativeTrait | PredicateTrait:
        if record.is_a("PredTrait"):
            summary = fields.text(record, "summary")
            return PredicateTrait(summary, self._constraints.predicate_of(record))
        spelled = fields.code(record, "trait")
        native = _NATIVE.fullmatch(re.sub(r"::(Impl|Trait)$", "", spelled))
        name = native[1] if native else spelled or record.name
        path = (*fields.cpp_path(fields.text(record, "cppNamespace")), name)
        if record.is_a("InterfaceTrait"):
            overridden = tuple(fields.strings(record, "alwaysOverriddenMethods"))
            verifies = name in self._verifying
            return NativeTrait(name, (), True, verifies, path, overridden)
        arguments = native[2].split(",") if native and native[2] else ()
        return NativeTrait(name, tuple(map(str.strip, arguments)), path=path)


def pastes_code(trait: Record) -> bool:
    kinds = ("Declaration", "Definition")
    return any(fields.text(trait, f"extraConcreteClass{kind}") for kind in kinds)


def pasted_code(owner: Record, traits: Iterable[Record], kind: str) -> str:
    """The C++ that goes into a class. `kind` is `Declaration` or `Definition`."""
    pieces = [fields.text(trait, f"extraConcreteClass{kind}") for trait in traits]
    return "\n".join(filter(None, [*pieces, fields.text(owner, f"extraClass{kind}")]))


def memory_effects(decorators: Iterable[Record], target: str = "") -> Iterator[Effect]:
    for record in decorators:
        if record.is_a("MemoryEffect"):
            name = fields.text(record, "effect").rpartition("::")[2]
            # An effect that MLIR does not define must at least keep the op alive.
            yield Effect(_EFFECTS.get(name, _EFFECTS["Write"]).kind, target)
