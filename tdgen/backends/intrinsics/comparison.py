"""One op's call against one intrinsic's signature."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.backends.intrinsics.constraints import Constraints
from tdgen.backends.intrinsics.signatures import Signature, Signatures, Slot
from tdgen.diagnostics import Diagnostic, Severity, did_you_mean, note
from tdgen.ods.model import Attribute as OpAttribute
from tdgen.ods.model import Intrinsic, Member, Op
from tdgen.runtime import make, mlir

_Field = Member | OpAttribute
_Finding = tuple[Severity, str]

_FAMILIES: dict[str, Callable[[Attribute], bool]] = {
    "integer": lambda type_: mlir.is_integer(mlir.element_type_or_self(type_)),
    "float": lambda type_: mlir.is_float(mlir.element_type_or_self(type_)),
    "vector": lambda type_: isinstance(type_, builtin.VectorType),
    "pointer": lambda type_: mlir.is_a(mlir.element_type_or_self(type_), "!llvm.ptr"),
    "scalar": lambda type_: not isinstance(type_, builtin.VectorType),
}


class _Place(NamedTuple):
    """An argument or result of the call, and the op's field that supplies it."""

    label: str
    slot: Slot
    # None for a member of a struct result.
    field: _Field | None


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


class Comparison:
    def __init__(self, op: Op, row: Intrinsic, constraints: Constraints) -> None:
        self._op = op
        self._row = row
        self._constraints = constraints

    def findings(self, signatures: Signatures, has_hook: bool) -> list[Diagnostic]:
        """The op's first error, or else its warnings."""
        op, name = self._op, self._row.name
        if (signature := signatures.get(name)) is None:
            notes = did_you_mean(name, signatures.records)
            if spelling := signatures.spellings.get(name):
                notes = (
                    note(f"LLVM spells it '{spelling}', which needs a lowering hook"),
                )
            message = f"{op.name} calls {name}, which LLVM does not have"
            return [Diagnostic("error", message, op.span, notes)] * (
                not (spelling and has_hook)
            )
        found: list[Diagnostic] = []
        for severity, text in self._compare(signature, has_hook):
            if severity == "error":
                declared = note(f"{name} is declared here", signature.span)
                return [Diagnostic(severity, f"{op.name} {text}", op.span, (declared,))]
            found.append(Diagnostic(severity, f"{op.name} {text}", op.span))
        return found

    def _compare(self, signature: Signature, has_hook: bool) -> Iterator[_Finding]:
        """Each step may take for granted that those before it gave no error."""
        op, name = self._op, signature.name
        passed: list[_Field] = [
            o for o in op.operands if o.name != "op_bundle_operands"
        ]
        for position, field in sorted(self._row.immediates):
            if position > len(passed):
                yield "error", f"has too few operands to pass '{field}' as argument {position}"
            else:
                passed.insert(position, op.fields[field])
        yield from self._counts(passed, signature)
        arguments = []
        for index, (slot, item) in enumerate(
            zip(signature.arguments, passed, strict=False)
        ):
            if getattr(item, "arity", "single") != "single":
                break
            arguments.append(_Place(f"argument {index}", slot, item))
            if index in signature.immediates and isinstance(item, Member):
                yield "warning", (
                    f"takes '{item.name}' as an operand, but it must be a constant: "
                    f"argument {index} of {name} is an immarg"
                )
        results = self._results(signature)
        if signature.results and not op.results and not has_hook:
            yield "warning", f"drops the result of {name}, so it needs a lowering hook"
        yield from self._struct(signature)
        yield from self._types([*results, *arguments], signature)
        yield from self._overloads(results, arguments, signature)

    def _counts(self, passed: list[_Field], signature: Signature) -> Iterator[_Finding]:
        name, wanted = signature.name, len(signature.arguments)
        arities = [getattr(field, "arity", "single") for field in passed]
        least = arities.count("single")
        is_open = not {"single", "optional"}.issuperset(arities)
        if (least > wanted and not signature.is_variadic) or (
            len(passed) < wanted and not is_open
        ):
            count = least if least > wanted else len(passed)
            yield "error", f"passes {_counted(count, 'argument')}, but {name} takes {wanted}"
        given, returned = len(self._op.results), len(signature.results)
        if given not in (0, returned, min(returned, 1)):
            yield "error", f"has {_counted(given, 'result')}, but {name} returns {returned or 'none'}"
        listed = len(self._row.overloaded_results) + len(self._row.overloaded_operands)
        if listed != signature.overloads:
            yield "error", (
                f"lists {_counted(listed, 'overloaded type')}, "
                f"but {name} has {signature.overloads or 'none'}"
            )

    def _results(self, signature: Signature) -> list[_Place]:
        slots, own = signature.results, self._op.results
        if len(own) == len(slots) == 1:
            return [_Place("the result", slots[0], own[0])]
        return [
            _Place(f"result {i}", slot, own[i] if len(own) == len(slots) else None)
            for i, slot in enumerate(slots if own else ())
        ]

    def _struct(self, signature: Signature) -> Iterator[_Finding]:
        """Several results come back as one struct."""
        members = [slot.fixed for slot in signature.results]
        if len(self._op.results) != 1 or len(members) < 2:
            return
        constraint = self._op.results[0].constraint
        if None not in members:
            agrees = self._constraints.admits(constraint, make("!llvm.struct", members))
        else:
            fixed = self._constraints.fixed_type(constraint)
            agrees = fixed is None or mlir.is_a(fixed, "!llvm.struct")
        if not agrees:
            yield "error", (
                f"gives {constraint.summary}, but {signature.name} returns a struct "
                f"of {len(members)} values"
            )

    def _fixed(self, place: _Place) -> Attribute | None:
        return (
            self._constraints.fixed_type(place.field.constraint)
            if place.field
            else None
        )

    def _types(self, places: list[_Place], signature: Signature) -> Iterator[_Finding]:
        chosen: dict[int, tuple[Attribute, str]] = {}
        for place in places:
            label, slot, field = place
            if field is None:
                continue
            fixed = self._fixed(place)
            start = f"has '{field.name}' as {fixed or field.constraint.summary}, but"
            start += f" {label} of {signature.name}"
            if slot.fixed and not self._constraints.admits(
                field.constraint, slot.fixed
            ):
                yield "error", f"{start} is {slot.fixed}"
            if fixed is None or slot.overload is None:
                continue
            for family in slot.families:
                if not _FAMILIES[family](fixed):
                    yield "error", f"{start} must be of {family} type"
            first, other = chosen.setdefault(slot.overload, (fixed, field.name))
            if first != fixed:
                yield "error", f"{start} has the type of '{other}', {first}"

    def _overloads(
        self, results: list[_Place], arguments: list[_Place], signature: Signature
    ) -> Iterator[_Finding]:
        """A row may name any place that has the overloaded type."""
        row, named = self._row, list[_Place | None]()
        for index in row.overloaded_results:
            # An op's only result is meant, whatever the index.
            index = 0 if len(results) == 1 else index
            if not 0 <= index < len(results):
                yield "error", f"overloads result {index}, which it does not have"
            named.append(results[index])
        for index in row.overloaded_operands:
            if not 0 <= index < len(signature.arguments):
                yield "error", f"overloads argument {index}, which {signature.name} lacks"
            named.append(arguments[index] if index < len(arguments) else None)
        for number, place in enumerate(named):
            owners = [p for p in (*results, *arguments) if p.slot.overload == number]
            if (
                place is None
                or not owners
                or any(self._agree(place, o) for o in owners)
            ):
                continue
            text = f"overloads {place.label}, but {signature.name} overloads {owners[0].label}"
            given = place.slot.fixed or self._fixed(place)
            if given is not None and not all(self._may_be(o, given) for o in owners):
                yield "error", text
            else:
                yield "warning", f"{text}; the call is valid only when they have one type"

    def _may_be(self, place: _Place, type_: Attribute) -> bool:
        if not all(_FAMILIES[family](type_) for family in place.slot.families):
            return False
        return not place.field or self._constraints.admits(
            place.field.constraint, type_
        )

    def _agree(self, one: _Place, other: _Place) -> bool:
        """Whether two places are sure to have the same type."""
        if one is other:
            return True
        if (fixed := one.slot.fixed or self._fixed(one)) and fixed == self._fixed(
            other
        ):
            return True
        tied = {one.field.name} if one.field else set()
        pairs = [
            {r.target, r.source} for r in self._op.type_rules if r.code == "$_self"
        ]
        for _ in pairs:
            tied = tied.union(*(pair for pair in pairs if pair & tied))
        return other.field is not None and other.field.name in tied
