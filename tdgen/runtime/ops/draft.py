"""An op while it is being read."""

from collections.abc import Callable, Sequence
from itertools import starmap
from typing import Any, Generic, NoReturn, TypeVar

from xdsl.dialects.builtin import UNKNOWN_LOC
from xdsl.ir import Attribute, Region, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.attributes.codecs import Codec
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.ops import format_input
from tdgen.runtime.ops.base import InferResults, Op, link
from tdgen.runtime.ops.fields import Field, Inherent, Member, NestedOperand, Slot
from tdgen.runtime.ops.inference import Transform, derive, spread
from tdgen.runtime.ops.property_list import parse_property_list
from tdgen.runtime.ops.segments import Group
from tdgen.runtime.text.tokens import follows
from tdgen.runtime.xdsl_private import peek

OpT = TypeVar("OpT", bound=Op)
# An operand as it was read. Only a directive's hook may give a value.
Use = UnresolvedOperand | SSAValue

_LISTS = (list, tuple)

# The arguments of a custom directive that are no fields.
ATTR_DICT = Slot("attr-dict", "attr-dict")
OPERAND_TYPES = Slot("type", "operands", "variadic")
RESULT_TYPES = Slot("type", "results", "variadic")


class Reading(Generic[OpT]):
    """What generated parsers and parser hooks share: the attributes read so far."""

    # A directive may only have guessed these, so `attr-dict` overrules it, as in MLIR.
    _from_directives: frozenset[str] = frozenset()

    def __init__(self, cls: type[OpT], parser: Parser) -> None:
        self.cls = cls
        self.layout = cls.layout
        self.parser = parser
        self.properties: dict[str, Attribute] = {}
        self.attributes: dict[str, Attribute] = {}
        self._start = parser.pos

    def fail(self, message: str) -> NoReturn:
        self.parser.raise_error(f"custom op '{self.cls.name}' {message}", self._start)

    def attr_dict(self, keyword: bool = False, strict: bool = False) -> None:
        """If `strict`, it may not hold inherent attributes."""
        parser = self.parser
        if keyword and not parser.parse_optional_characters("attributes"):
            return
        if peek(parser) == "{":
            found = parser.parse_optional_attr_dict()
            for name in filter(self.layout.inherent.get, found if strict else ()):
                self.fail(
                    f"inherent attribute '{name}' cannot be parsed from attr-dict when "
                    "strict properties in assembly format is enabled"
                )
            self._add_entries(found)
        elif keyword:
            parser.raise_error("expected '{' in attribute dictionary")

    def prop_dict(self) -> None:
        if follows(self.parser, "<", "{"):
            self._add_entries(self.parser.parse_optional_properties_dict(), True)
        elif peek(self.parser) == "<":
            known = self.properties
            known |= parse_property_list(self.parser, self.layout, known)

    def _add_entries(self, found: dict[str, Attribute], inherent: bool = False) -> None:
        for name, attribute in found.items():
            name = self.layout.old_names.get(name, name)
            is_property = inherent or name in self.layout.property_names
            entries = self.properties if is_property else self.attributes
            if name in entries and name not in self._from_directives:
                self.fail(
                    f"attribute '{name}' occurs more than once in the attribute list"
                )
            entries[name] = attribute

    def _read_attribute(self, field: Inherent[Any], codec: Codec | None = None) -> None:
        codec = codec or field.kind.codec
        if (stored := codec.to_attribute(codec.parse(self.parser))) is not None:
            self.properties[field.name] = stored

    def _set_attribute(self, field: Inherent[Any], value: Any) -> None:
        try:
            stored = None if value is None else field.kind.attribute(value)
        except (TypeError, ValueError, VerifyException) as problem:
            self.fail(f"cannot take {value!r} for '{field.name}': {problem}")
        if stored is not None:
            self.properties[field.name] = stored

    def _mismatch(self, operands: int, types: int) -> NoReturn:
        self.fail(
            "number of operands and types do not match: "
            f"got {operands} operands and {types} types"
        )

    def _resolve(self, uses: Sequence[Any], types: Sequence[Any]) -> list[SSAValue]:
        if len(uses) != len(types):
            self._mismatch(len(uses), len(types))
        resolve = self.parser.resolve_operand
        return [
            resolve(use, type_) if isinstance(use, UnresolvedOperand) else use
            for use, type_ in zip(uses, types, strict=True)
        ]

    def _runs(
        self, group: Group, items: Sequence[Any], lengths: Sequence[int] = ()
    ) -> list[list[Any]]:
        """A list for a whole role, cut into one for each field."""
        if not any(lengths):
            try:
                extents = group.split(len(items), self.properties)
            except ValueError as problem:
                self.parser.raise_error(f"'{self.cls.name}' op {problem}", self._start)
            lengths = [length for _, length in extents.values()]
        rest = iter(items)
        return [[next(rest) for _ in range(length)] for length in lengths]

    def _new_op(self) -> OpT:
        for nested in self.layout.nested:
            if nested.sizes not in self.properties:
                nested.flattened((), self.properties)
        op = self.cls.__new__(self.cls)
        op.properties, op.attributes = self.properties, self.attributes
        op.location = UNKNOWN_LOC
        return op


class Draft(Reading[OpT]):
    """Serves a generated `parse`, which keeps all but the attributes in its locals.

    A local holds an item, an item or None, or a list, as its field is single, optional
    or variadic. A lone type serves all the operands of a variadic field.
    """

    # The ids of the regions that translated directives have read.
    _read_by_cpp: frozenset[int] = frozenset()

    # Whether the latest custom directive was there.
    found = False

    attribute = Reading._read_attribute
    set = Reading._set_attribute

    def get(self, field: Inherent[Any]) -> Attribute | None:
        return self.properties.get(field.name)

    def nested_operands(self, field: NestedOperand) -> list[UnresolvedOperand]:
        runs = format_input.parse_runs(self.parser, format_input.parse_operands)
        return field.flattened(runs, self.properties)

    def custom(
        self,
        hook: Callable[..., Any],
        targets: Sequence[Member[Any] | Inherent[Any] | Slot],
        *given: Any,
    ) -> list[Any]:
        """Read a custom directive. Attributes are kept, and the rest is returned."""
        slots = [t if isinstance(t, Slot) else t.slot for t in targets]
        found = format_input.call_directive(hook, self.parser, given, slots)
        self.found = found is not None
        values = (found,) if len(slots) == 1 or found is None else found
        if not isinstance(values, list | tuple):
            names = ", ".join(f"{slot.kind} '{slot.name}'" for slot in slots)
            self.fail(f"needs a tuple of {names} from {hook.__name__}, not {found!r}")
        kept: list[Any] = []
        for index, slot in enumerate(slots):
            value = values[index] if index < len(values) else None
            if slot.kind == "region" and hasattr(hook, "is_translated"):
                each = value if isinstance(value, _LISTS) else [value]
                self._read_by_cpp |= frozenset(map(id, each))
            if slot.kind == "attribute":
                self._set_attribute(self.layout.inherent[slot.name], value)
                self._from_directives |= {slot.name}
            elif slot.kind == "attr-dict":
                self._add_entries(value or {})
            elif slot.kind == "type":
                types = flat_types(directive_types(found, value), slot.arity)
                if slot.arity not in ("single", "optional"):
                    kept.append(types)
                else:
                    member = self.layout.members[slot.name]
                    kept.append(self.fit(member, types) if types else None)
            elif isinstance(member := self.layout.members[slot.name], NestedOperand):
                kept.append(member.flattened(value, self.properties))
            else:
                kept.append(member.shaped(member.listed(value)))
        return kept

    def split(self, role: str, items: Sequence[Any], *operands: Any) -> list[Any]:
        """A local for each field of a role. Types follow the `operands`, if given."""
        group = self.layout.groups[role]
        pairs = zip(group.members, operands, strict=False)
        lengths = [len(member.listed(uses)) for member, uses in pairs]
        if operands and sum(lengths) != len(items):
            self._mismatch(sum(lengths), len(items))
        if len(items) == group.fixed_count:
            return list(items)
        runs = zip(group.members, self._runs(group, items, lengths), strict=True)
        return [self.fit(member, run) for member, run in runs]

    def fit(self, field: Member[Any], items: Sequence[Any]) -> Any:
        """The local for a list that was read for one field."""
        if len(items) != 1 and (
            field.arity == "single" or field.arity == "optional" and items
        ):
            if field.role == "operand":
                self._mismatch(1, len(items))
            if len(self.layout.groups[field.role].members) == 1:
                # For MLIR's words.
                self._runs(self.layout.groups[field.role], items)
            self.fail(f"expected one type for '{field.name}', but got {len(items)}")
        return field.shaped(items)

    def spread(self, field: Member[Any], types: Any, uses: Any) -> Any:
        """The types of an operand field whose length varies, given one for all."""
        return self.fit(field, spread(field, types, len(field.listed(uses))))

    def infer(
        self,
        target: Member[Any],
        source: Field[Any],
        known: Any = None,
        by: Transform | None = None,
        uses: Any = None,
    ) -> Any:
        """The type of `target` from that of `source`; `uses` if their number varies."""
        count = None
        if target.role == "operand" and target.arity != "single":
            count = len(target.listed(uses))
        if isinstance(source, Inherent):
            known = self.properties.get(source.name)
        elif by and isinstance(source, Member) and (wanted := source.constraint):
            for type_ in spread(source, known, None):
                if not wanted.accepts(type_):
                    shown = f"{wanted.summary}, but got '{spelled(type_)}'"
                    self.fail(f"'{source.name}' must be {shown}")
        try:
            types = [] if count == 0 else derive(target, source, known, by, count)
        except ValueError as problem:
            self.fail(str(problem))
        return self.fit(target, types)

    def finish(
        self,
        *,
        operands: Sequence[tuple[Any, Any]] = (),
        result_types: Sequence[Any] = (),
        successors: Sequence[Any] = (),
        regions: Sequence[Any] = (),
        terminator: str = "",
        single_block: bool = False,
        infer: InferResults | None = None,
        partial: bool = False,
    ) -> OpT:
        """Each list has an entry for each field; an operand's comes with its type.

        With `partial`, an entry that is required may be None, as a directive was absent.
        """
        layout, resolve = self.layout, self.parser.resolve_operand
        if layout.operands.fixed_count is not None and not partial:
            values = [*starmap(resolve, operands)]
        else:
            pairs = zip(layout.operands.members, operands, strict=True)
            runs = [self._run(member, *typed) for member, typed in pairs]
            values = layout.operands.join(runs, self.properties)
        if layout.results.fixed_count is None or partial:
            result_types = self._joined(layout.results, result_types)
        if successors:
            successors = self._joined(layout.successors, successors)
        if regions:
            given = [Region() if region is None else region for region in regions]
            # As in MLIR, one that is left out, or that C++ has read, stays as it is.
            left = {id(g) for g, r in zip(given, regions, strict=True) if r is None}
            regions = self._joined(layout.regions, given)
            left |= self._read_by_cpp
            read = [region for region in regions if id(region) not in left]
            if terminator:
                format_input.ensure_terminators(self.parser, read, terminator)
            elif single_block:
                format_input.ensure_blocks(read)
        op = self._new_op()
        link(op, values, result_types, successors, regions, infer)
        return op

    def _run(self, member: Member[Any], uses: Any, types: Any) -> list[SSAValue]:
        uses = member.listed(uses)
        if not isinstance(types, _LISTS):
            count = len(uses) if member.arity == "variadic" else 1
            types = () if types is None else (types,) * count
        return self._resolve(uses, types) if uses or types else []

    def _joined(self, group: Group, entries: Sequence[Any]) -> list[Any]:
        pairs = zip(group.members, entries, strict=False)
        return group.join([m.listed(entry) for m, entry in pairs], self.properties)


def directive_types(found: Any, value: Any) -> Any:
    """One hook may serve directives that list the types in different places."""
    return (
        found.types if isinstance(found, tuple) and hasattr(found, "types") else value
    )


def flat_types(value: Any, arity: str) -> list[Attribute]:
    if value is None or isinstance(value, Attribute):
        return [] if value is None else [value]
    return [t for run in value for t in run] if arity == "nested" else list(value)
