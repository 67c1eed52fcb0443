"""The steps that a generated `verify_` is made of, with MLIR's diagnostic phrases."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.constraints import Constraint
from tdgen.runtime.errors import holds
from tdgen.runtime.fields import NestedOperand
from tdgen.runtime.op import Op


class OpVerifier:
    """Making one checks the counts of regions, results, successors and operands."""

    def __init__(self, op: Op) -> None:
        self._op = op
        self._layout = layout = op.layout
        self._extents = {role: g.extents(op) for role, g in layout.groups.items()}
        if not layout.property_names.issuperset(op.properties):
            unknown = min(op.properties.keys() - layout.property_names)
            raise op.op_error(f"has no property '{unknown}'")

    def attributes(self) -> None:
        """Those that are required must be there, and each must meet its constraint."""
        op, fields = self._op, self._layout.inherent
        if missing := self._layout.required - op.properties.keys():
            raise op.op_error(f"requires attribute '{min(missing)}'")
        for name, field in fields.items():
            stored = op.properties.get(name)
            if stored is not None and not field.kind.accepts(stored):
                word = "property" if field.kind.is_property else "attribute"
                summary = field.kind.constraint.summary
                raise op.op_error(
                    f"{word} '{name}' failed to satisfy constraint: {summary}"
                )

    def type(self, name: str, constraint: Constraint | None = None) -> None:
        """The types of an operand or result."""
        member = self._layout.members[name]
        role = member.role
        start, values = self._items(role, name)
        if member.arity == "optional" and len(values) > 1:
            raise self._op.op_error(
                f"{role} group starting at #{start} requires 0 or 1 element, "
                f"but found {len(values)}"
            )
        if member.arity == "nested":
            assert isinstance(member, NestedOperand)
            self._inner_sizes(member, len(values))
        for index, value in enumerate(values, start):
            if constraint and not constraint.accepts(value.type):
                raise self._op.op_error(
                    f"{role} #{index} must be {constraint.summary}, but got '{value.type}'"
                )

    def member(self, name: str, constraint: Constraint) -> None:
        """A region or successor."""
        role = self._layout.members[name].role
        start, items = self._items(role, name)
        for index, item in enumerate(items, start):
            if not constraint.accepts(item):
                raise self._op.op_error(
                    f"{role} #{index} ('{name}') failed to verify constraint: "
                    f"{constraint.summary}"
                )

    def that(self, summary: str, test: Callable[[], object]) -> None:
        if not holds(test):
            raise self._op.op_error(f"failed to verify that {summary}")

    def inferred(self, infer_results: Callable[[Any], Sequence[Attribute]]) -> None:
        inferred, actual = tuple(infer_results(self._op)), tuple(self._op.result_types)
        if inferred != actual:
            raise self._op.op_error(
                f"inferred type(s) {_quoted(inferred)} are incompatible with return "
                f"type(s) of operation {_quoted(actual)}"
            )

    def _items(self, role: str, name: str) -> tuple[int, Sequence[Any]]:
        start, length = self._extents[role][name]
        return (
            start,
            tuple(self._layout.groups[role].items(self._op))[start : start + length],
        )

    def _inner_sizes(self, member: NestedOperand, count: int) -> None:
        sizes = mlir.elements(self._op.properties[member.sizes])
        if any(size < 0 for size in sizes):
            raise self._op.op_error(
                f"'{member.sizes}' attribute cannot have negative elements"
            )
        if sum(sizes) != count:
            raise self._op.op_error(
                f"{member.name} count ({count}) does not match with the total size "
                f"({sum(sizes)}) specified in attribute '{member.sizes}'"
            )


def _quoted(types: Sequence[Attribute]) -> str:
    return ", ".join(f"'{type_}'" for type_ in types)
