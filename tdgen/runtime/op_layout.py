"""Which of an op's operands, results, regions and successors belong to which field."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation

from tdgen.runtime import mlir
from tdgen.runtime.errors import OpError
from tdgen.runtime.fields import Field, Inherent, Member, NestedOperand

Extents = dict[str, tuple[int, int]]

_ITEMS: dict[str, Callable[[Operation], Sequence[Any]]] = {
    "operand": attrgetter("_operands"),
    "result": attrgetter("results"),
    "region": attrgetter("regions"),
    "successor": attrgetter("_successors"),
}
# MLIR words each count in its own way: zero, one, exactly N, at least N.
_COUNT_PHRASES = {
    "operand": (
        "requires zero operands",
        "requires a single operand",
        "expected {0} operands, but found {1}",
        "expected {0} or more operands, but found {1}",
    ),
    "result": (
        "requires zero results",
        "requires one result",
        "expected {0} results",
        "expected {0} or more results",
    ),
    "region": (
        "requires zero regions",
        "requires one region",
        "expected {0} regions",
        "expected {0} or more regions",
    ),
    "successor": (
        "requires 0 successors but found {1}",
        "requires 1 successor but found {1}",
        "requires {0} successors but found {1}",
        "requires at least {0} successors but found {1}",
    ),
}


class Group:
    """The fields of one role. `sizes` names the attribute of their lengths, if any."""

    def __init__(self, role: str, members: list[Member[Any]], sizes: str) -> None:
        self.role = role
        self.members = members
        self.sizes = sizes
        self.items = _ITEMS[role]
        self.varying = sum(member.arity != "single" for member in members)
        self._fixed = {member.name: (i, 1) for i, member in enumerate(members)}
        self._fixed_count = None if self.varying or sizes else len(members)

    def extents(self, op: Operation) -> Extents:
        """Each field's start and length. Raises OpError if the counts do not fit."""
        count = len(self.items(op))
        if count == self._fixed_count:
            return self._fixed
        try:
            return self.split(count, op.properties)
        except ValueError as problem:
            raise OpError(op, str(problem)) from None

    def split(self, count: int, properties: Mapping[str, Attribute]) -> Extents:
        singles = len(self.members) - self.varying
        if count != singles and (count < singles or not self.varying):
            phrase = _COUNT_PHRASES[self.role][3 if self.varying else min(singles, 2)]
            raise ValueError(phrase.format(singles, count))
        if self.sizes:
            lengths = self._stored_lengths(count, properties.get(self.sizes))
        elif not self.varying:
            return self._fixed
        else:
            each, rest = divmod(count - singles, self.varying)
            if rest:
                raise ValueError(
                    f"requires the same size for all variadic {self.role}s"
                )
            lengths = [1 if m.arity == "single" else each for m in self.members]
        extents, start = {}, 0
        for member, length in zip(self.members, lengths, strict=True):
            if length != 1 and member.arity == "single":
                raise ValueError(
                    f"{self.role} '{member.name}' requires 1 element, but found {length}"
                )
            extents[member.name] = (start, length)
            start += length
        return extents

    def _stored_lengths(self, count: int, stored: Attribute | None) -> list[int]:
        name = self.sizes
        if stored is not None and not mlir.is_dense_array(stored, builtin.i32):
            raise ValueError(f"requires dense i32 array attribute '{name}'")
        lengths = (
            [0] * len(self.members) if stored is None else list(mlir.elements(stored))
        )
        if len(lengths) != len(self.members):
            raise ValueError(
                f"'{name}' attribute for specifying {self.role} segments must have "
                f"{len(self.members)} elements, but got {len(lengths)}"
            )
        if any(length < 0 for length in lengths):
            raise ValueError(f"'{name}' attribute cannot have negative elements")
        if sum(lengths) != count:
            raise ValueError(
                f"{self.role} count ({count}) does not match with the total size "
                f"({sum(lengths)}) specified in attribute '{name}'"
            )
        return lengths


class Layout:
    def __init__(self, fields: Iterable[Field[Any]], sized: Sequence[str]) -> None:
        self.fields = {field.name: field for field in fields}
        self.members = {n: f for n, f in self.fields.items() if isinstance(f, Member)}
        self.inherent = {
            n: f for n, f in self.fields.items() if isinstance(f, Inherent)
        }
        self.groups = {
            role: Group(
                role,
                [member for member in self.members.values() if member.role == role],
                f"{role}SegmentSizes" if role in sized else "",
            )
            for role in ("region", "result", "successor", "operand")
        }
        self.nested = [f for f in self.members.values() if isinstance(f, NestedOperand)]
        self.required = {n for n, field in self.inherent.items() if field.required}
        self.segment_names = tuple(g.sizes for g in self.groups.values() if g.sizes)
        self.property_names = frozenset((*self.inherent, *self.segment_names))
        # Those that may need filling in or normalizing when an op is made.
        self.prepared = [
            field
            for field in self.inherent.values()
            if field.kind.is_property or (field.required and field._default)
        ]
