"""Which of an op's operands, results, regions and successors belong to which field."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation

from tdgen.runtime import mlir
from tdgen.runtime.errors import OpError
from tdgen.runtime.xdsl_private import operands_of, successors_of

# Each field's start and length.
Extents = dict[str, tuple[int, int]]

ITEMS: dict[str, Callable[[Operation], tuple[Any, ...]]] = {
    "operand": operands_of,
    "result": attrgetter("results"),
    "region": attrgetter("regions"),
    "successor": successors_of,
}
# How many shapes of one op are remembered.
REMEMBERED = 256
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


@lru_cache(REMEMBERED)
def segment_sizes(lengths: tuple[int, ...]) -> Attribute:
    sizes: Attribute = mlir.dense_array(builtin.i32, lengths)
    return sizes


class Group:
    """The fields of one role. `sizes` names the attribute of their lengths, if any."""

    def __init__(self, role: str, members: Sequence[Any], sizes: str) -> None:
        self.role = role
        self.members = members
        self.sizes = sizes
        self.items = ITEMS[role]
        self.varying = sum(member.arity != "single" for member in members)
        # None if the count depends on the op.
        self.fixed_count = None if self.varying or sizes else len(members)
        self._fixed = {member.name: (i, 1) for i, member in enumerate(members)}
        # The attribute of sizes is kept, so that its id stays its own.
        self._known: dict[tuple[int, int], tuple[Extents, object]] = {}

    def extents(self, op: Operation) -> Extents:
        """Raises OpError if the counts do not fit."""
        count = len(self.items(op))
        if count == self.fixed_count:
            return self._fixed
        stored = op.properties.get(self.sizes)
        if known := self._known.get((count, id(stored))):
            return known[0]
        try:
            extents = self.split(count, op.properties)
        except ValueError as problem:
            raise OpError(op, str(problem)) from None
        if len(self._known) >= REMEMBERED:
            self._known.clear()
        self._known[count, id(stored)] = extents, stored
        return extents

    def join(
        self, runs: Sequence[Sequence[Any]], properties: dict[str, Attribute]
    ) -> list[Any]:
        """The items of all fields as one list; their lengths go into `properties`."""
        if self.sizes:
            properties[self.sizes] = segment_sizes(tuple(map(len, runs)))
        return [item for run in runs for item in run]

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
