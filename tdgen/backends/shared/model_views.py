"""The model as docs/templates.md promises it to templates, whatever language they write."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tdgen.ods import fields
from tdgen.ods.model import (
    Attribute,
    Constraint,
    Definition,
    Member,
    NativeTrait,
    Op,
    Parameter,
    PredicateTrait,
)
from tdgen.tablegen import Record


class ConstraintView(NamedTuple):
    # Of its record; empty if that has none.
    name: str
    summary: str
    cpp_type: str

    def __str__(self) -> str:
        return self.summary


class FieldView(NamedTuple):
    name: str
    python_name: str
    kind: str
    arity: str
    constraint: ConstraintView
    # As C++.
    default: str
    summary: str


class IntrinsicRow(NamedTuple):
    name: str
    overloaded_results: Sequence[int]
    overloaded_operands: Sequence[int]
    immediates: Mapping[int, str]


def field_view(field: Member | Attribute | Parameter, python_name: str) -> FieldView:
    found = field.constraint or Constraint()
    constraint = ConstraintView(found.record_name, found.summary, found.cpp_type)
    kind: str
    arity: str
    if isinstance(field, Member):
        kind, arity, default = field.role, field.arity, ""
    elif isinstance(field, Attribute):
        kind = "property" if field.constraint.is_property else "attribute"
        arity, default = "optional" if field.optional else "single", field.default
    else:
        kind, default = "parameter", field.default
        arity = "optional" if default == "{}" else "single"
        arity = "variadic" if field.storage.kind == "array" else arity
        constraint = constraint._replace(cpp_type=field.cpp_type)
    return FieldView(
        field.name, python_name, kind, arity, constraint, default, field.summary
    )


def intrinsic_row(op: Op) -> IntrinsicRow | None:
    if not (row := op.intrinsic):
        return None
    return IntrinsicRow(
        row.name, row.overloaded_results, row.overloaded_operands, dict(row.immediates)
    )


class Described:
    """What the views of ops, types and attributes work out when a template asks."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def source(self) -> Op | Definition: ...

    @property
    def traits(self) -> list[str]:
        return sorted(
            {
                t.name + f"<{', '.join(t.arguments)}>" * bool(t.arguments)
                for t in self.source.traits
                if isinstance(t, NativeTrait) and not t.is_interface
            }
        )

    @property
    def interfaces(self) -> list[str]:
        natives = (t for t in self.source.traits if isinstance(t, NativeTrait))
        return sorted({trait.name for trait in natives if trait.is_interface})

    @property
    def rules(self) -> list[str]:
        """The summaries of the constraints on it as a whole."""
        every = self.source.traits
        return [t.summary for t in every if isinstance(t, PredicateTrait) and t.summary]

    @property
    def format(self) -> str | None:
        return " ".join(fields.text(self.record, "assemblyFormat").split()) or None

    @property
    def record(self) -> Record:
        return self.source.record
