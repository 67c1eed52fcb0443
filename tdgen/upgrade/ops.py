"""One op, moved to its new definition."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue

from tdgen.changes.spec import Field
from tdgen.runtime.folding import constant_of
from tdgen.runtime.ops.base import Op
from tdgen.upgrade.attributes import Carrier
from tdgen.upgrade.versions import Successor, Uncertain, Upgrade, Versions

# What a new field is given: an attribute or the items of a member, and where it was.
_Given = tuple[Any, Any]
_INTEGERS = (builtin.i32, builtin.IndexType(), builtin.i64, builtin.i16, builtin.i8)


class Move:
    """`made` ends with the new op. Before it come the constants that it needs."""

    def __init__(
        self, op: Op, upgrade: Upgrade, versions: Versions, carrier: Carrier
    ) -> None:
        self._op, self._upgrade = op, upgrade
        self._versions, self._carrier = versions, carrier
        self.made: list[Operation] = []
        # Properties that hold their default, and that the old op did not spell.
        self.implied: set[str] = set()

    def run(self) -> None:
        successor = self._versions.successor(self._op.name)
        layout, given = successor.cls.layout, self._given(successor)
        attributes = self._op.attributes
        for field in successor.new.fields:
            is_there = _bare(field) in given or field.name in attributes
            is_derived = any(field.name == f.sizes for f in layout.nested)
            if field.is_required and not (is_there or is_derived):
                raise Uncertain(f"it needs the new {field.role} '{_bare(field)}'")
        properties: dict[str, Attribute] = {}
        for name, inherent in layout.inherent.items():
            if name in given:
                value, source = given[name]
                inherent.store(properties, self._attribute(value, source, inherent))
                was_implied = source and source.name not in self._op.properties
                if was_implied and properties.get(name) == inherent.default:
                    properties.pop(name, None)
        spelled = set(properties)
        parts = {
            role: group.join(
                [self._items(m, *given.get(m.name, ((), None))) for m in group.members],
                properties,
            )
            for role, group in layout.groups.items()
        }
        new = successor.cls.create(
            operands=parts["operand"],
            result_types=[self._carrier.carried(r.type) for r in parts["result"]],
            successors=parts["successor"],
            regions=[self._op.detach_region(region) for region in parts["region"]],
            properties=properties,
            attributes={n: self._carrier.carried(a) for n, a in attributes.items()},
        )
        if list(parts["result"]) != list(self._op.results):
            raise Uncertain("its results have changed places")
        self.implied = layout.inherent.keys() - spelled - attributes.keys()
        self.made.append(new)

    def _given(self, successor: Successor) -> dict[str, _Given]:
        old, new, _, pairs = successor
        op, given = self._op, dict[str, _Given]()
        lost, required = [], {field.name for field in new.fields if field.is_required}
        for field in old.fields:
            source: Any = op.layout.fields[_bare(field)]
            is_attribute = field.role == "attribute"
            value = source.read(op) if is_attribute else source.items(op)
            is_flag = field.constraint.storage.lower().startswith("unit")
            if value is None and is_flag and pairs.get(field.name) in required:
                value = builtin.IntegerAttr.from_bool(False)
            if value is None or (not is_attribute and not value):
                continue
            if field.name in pairs:
                given[pairs[field.name].strip("[]")] = value, is_attribute and source
            elif not is_attribute or field.is_required or source.is_set(op):
                lost.append(field)
        calls_alike = old.call and old.call[:1] == new.call[:1]
        if calls_alike and any(field.name in old.call for field in lost):
            given |= self._by_position(successor, given)
            lost = [field for field in lost if field.name not in old.call]
        elif lost and all(field.role == "operand" for field in lost):
            given |= self._regrouped(successor, lost)
            lost = []
        if lost:
            raise Uncertain(f"it has lost its {lost[0].role} '{_bare(lost[0])}'")
        return given

    def _by_position(
        self, successor: Successor, known: dict[str, _Given]
    ) -> dict[str, _Given]:
        """The two rows of the intrinsic say which argument is which."""
        op, layout = self._op, successor.cls.layout
        passed: list[_Given] = [((value,), None) for value in op.operands]
        row = self._versions.old.INTRINSICS[op.name]
        for position, name in sorted(row.immediates.items()):
            source: Any = op.layout.inherent[name]
            passed.insert(position, (source.read(op), source))
        names = [name.strip("[]") for name in successor.new.call[1:]]
        lists = [
            n for n in names if getattr(layout.fields[n], "arity", "single") != "single"
        ]
        if len(lists) == 1:
            at = names.index(lists[0])
            names[at : at + 1] = lists * (len(passed) - len(names) + 1)
        if len(names) != len(passed) or len(lists) > 1:
            raise Uncertain(
                f"it passes {len(passed)} arguments to {row.name}, "
                f"and its new definition passes {len(names)}"
            )
        given: dict[str, _Given] = {}
        for name, (value, source) in zip(names, passed, strict=True):
            if name in lists:
                items = self._operands(layout.fields[name], value)
                value, source = (*given.get(name, ((),))[0], *items), None
            given[name] = value, source
        for name in (given.keys() & known.keys()) - set(lists):
            if given[name][0] != known[name][0]:
                raise Uncertain(f"'{name}' is another argument of {row.name} now")
        return given

    def _regrouped(self, successor: Successor, lost: list[Field]) -> dict[str, _Given]:
        """A list of operands that has become named ones, or the reverse."""
        taken = successor.pairs.values()
        fresh = [f for f in successor.new.with_role("operand") if f.name not in taken]
        members = self._op.layout.members
        values = [v for f in lost for v in members[_bare(f)].items(self._op)]
        if [field.arity for field in lost] == ["variadic"]:
            for fields in (fresh, [field for field in fresh if field.is_required]):
                if len(fields) == len(values):
                    pairs = zip(fields, values, strict=True)
                    return {_bare(field): ((value,), None) for field, value in pairs}
        if [field.arity for field in fresh] == ["variadic"]:
            return {_bare(fresh[0]): (values, None)}
        raise Uncertain(f"it has lost its operand '{_bare(lost[0])}'")

    def _attribute(self, value: Any, source: Any, field: Any) -> Attribute | None:
        if not isinstance(value, Attribute):
            value = constant_of(value[0]) if len(value) == 1 else None
            if value is None:
                raise Uncertain(
                    f"'{field.name}' is now an attribute, and its operand is no constant"
                )
        return self._carrier.for_field(value, source or None, field)

    def _items(self, member: Any, value: Any, source: Any) -> Sequence[Any]:
        items = self._operands(member, value)
        if member.arity in ("single", "optional") and len(items) > 1:
            raise Uncertain(
                f"'{member.name}' is now one {member.role}, not {len(items)}"
            )
        return items

    def _operands(self, member: Any, value: Any) -> Sequence[Any]:
        return (
            (self._constant(value, member),) if isinstance(value, Attribute) else value
        )

    def _constant(self, attribute: Any, member: Any) -> SSAValue:
        accepts = member.constraint.accepts if member.constraint else bool
        candidates = [attribute]
        if isinstance(attribute, builtin.UnitAttr):
            candidates = [builtin.IntegerAttr.from_bool(True)]
        elif isinstance(attribute, builtin.IntegerAttr) and not accepts(attribute.type):
            number = attribute.value.data
            fitting = [t for t in _INTEGERS if accepts(t)]
            wide = [
                t
                for t in fitting
                if abs(number) < 2 ** (getattr(t, "bitwidth", 64) - 1)
            ]
            candidates = [
                builtin.IntegerAttr(number, t) for t in wide if len(fitting) == 1
            ]
        for value in candidates:
            if (type_ := getattr(value, "type", None)) and accepts(type_):
                self.made.append(self._constant_op(value, type_))
                return self.made[-1].results[0]
        raise Uncertain(
            f"'{member.name}' is now an operand, and no constant is sure to be {attribute}"
        )

    def _constant_op(self, value: Attribute, type_: Attribute) -> Operation:
        package = self._versions.new
        make = getattr(package, "materialize_constant", None)
        made: Operation | None = make and make(value, type_)
        if made:
            return made
        is_llvm = package.INTRINSICS and type_ != builtin.IndexType()
        name = "llvm.mlir.constant" if is_llvm else "arith.constant"
        cls = self._upgrade.new_context.get_op(name)
        return cls.create(result_types=[type_], properties={"value": value})


def _bare(field: Field) -> str:
    return field.name.strip("[]")
