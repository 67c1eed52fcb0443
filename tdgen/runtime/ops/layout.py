"""What a class of op knows of its fields, worked out once."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute, Operation

from tdgen.runtime.attributes.codecs import Unit
from tdgen.runtime.errors import OpError
from tdgen.runtime.ops.fields import Field, Inherent, Member, NestedOperand
from tdgen.runtime.ops.segments import Group


class Layout:
    def __init__(self, fields: Iterable[Field[Any]], sized: Sequence[str]) -> None:
        self.fields = {field.name: field for field in fields}
        self.members = {n: f for n, f in self.fields.items() if isinstance(f, Member)}
        self.inherent = {
            n: f for n, f in self.fields.items() if isinstance(f, Inherent)
        }
        # In the order in which MLIR checks their counts.
        self.groups = {
            role: Group(
                role,
                [member for member in self.members.values() if member.role == role],
                f"{role}SegmentSizes" if role in sized else "",
            )
            for role in ("region", "result", "successor", "operand")
        }
        self.regions, self.results, self.successors, self.operands = (
            self.groups.values()
        )
        for group in self.groups.values():
            for index, member in enumerate(group.members):
                member.place(index, group.fixed_count)
        self.nested = [f for f in self.members.values() if isinstance(f, NestedOperand)]
        # What the generic form shows for a `UnitProp` that is not set.
        self.absent_units: dict[str, Attribute] = {
            name: IntegerAttr.from_bool(False)
            for name, field in self.inherent.items()
            if field.kind.is_property and isinstance(field.kind.codec, Unit)
        }
        self.required = {n for n, field in self.inherent.items() if field.required}
        self.segment_names = tuple(g.sizes for g in self.groups.values() if g.sizes)
        self.property_names = frozenset((*self.inherent, *self.segment_names))
        # MLIR still reads what the segment sizes were once called.
        self.old_names = {
            f"{role}_segment_sizes": f"{role}SegmentSizes" for role in sized
        }
        self._defaulted = [
            field
            for field in self.inherent.values()
            if field.required and field.has_default
        ]
        self._normalized = [f for f in self.inherent.values() if f.kind.is_property]
        self._needs_preparing = bool(sized or self._defaulted or self._normalized)
        # The constraint on each operand and result, for the counts seen so far.
        self.type_checks: dict[tuple[int, ...], Any] = {}

    def prepare(self, op: Operation) -> None:
        """Put a new op's properties in their one stored form, defaults included."""
        properties, attributes = op.properties, op.attributes
        if attributes:
            for name in [name for name in attributes if name in self.property_names]:
                properties[name] = attributes.pop(name)
        if not self._needs_preparing:
            return
        for old, name in self.old_names.items():
            for entries in (attributes, properties):
                if old in entries and name not in properties:
                    properties[name] = entries.pop(old)
        for field in self._defaulted:
            if field.name not in properties and (default := field.default) is not None:
                properties[field.name] = default
        for field in self._normalized:
            stored = properties.get(field.name)
            if stored is not None and stored is not field.default:
                field.store(properties, field.kind.normalized(stored))


class _LazyLayout:
    """Most classes of a package are never used, so each lays itself out on demand."""

    def __get__(self, op: object, owner: "type[LaidOutOp]") -> Layout:
        members = (m for cls in reversed(owner.__mro__) for m in vars(cls).values())
        layout = Layout(
            (m for m in members if isinstance(m, Field)), owner.sized_segments
        )
        if "name" in vars(owner):
            owner.layout = layout  # type: ignore[assignment]
        return layout


class LaidOutOp(Operation):
    """An op whose class declares fields."""

    layout = _LazyLayout()
    # The roles, "operand" or "result", whose field lengths are stored in an attribute.
    sized_segments: ClassVar[tuple[str, ...]] = ()

    def field(self, name: str) -> Any:
        """The operand, result, region, successor or attribute of this `.td` name."""
        return self.layout.fields[name].read(self)

    def op_error(self, message: str) -> OpError:
        """For a verifier to raise."""
        return OpError(self, message)
