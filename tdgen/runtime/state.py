"""An op's parts, gathered by field name before the op exists."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, OpResult, Region, SSAValue, SSAValues
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime import mlir
from tdgen.runtime.errors import NO_VALUE
from tdgen.runtime.fields import Member, NestedOperand
from tdgen.runtime.op import Op

OpT = TypeVar("OpT", bound=Op)
Value = SSAValue | Operation


class OpState(Generic[OpT]):
    """What a constructor and a parser have in common: inferring types, and assembly."""

    def __init__(self, cls: type[OpT]) -> None:
        self.cls = cls
        self.layout = cls.layout
        # Operands, regions and successors, and the types of operands and results.
        self.items: dict[str, Sequence[Any]] = {}
        self.types: dict[str, Sequence[Attribute]] = {}
        self.properties: dict[str, Attribute] = {}
        self.attributes: dict[str, Attribute] = {}

    def fail(self, message: str) -> NoReturn:
        raise ValueError(f"'{self.cls.name}' op {message}")

    def set(self, name: str, value: Any) -> None:
        """Give a field one item, a sequence of them or None; a result takes its type."""
        member = self.layout.members.get(name)
        if member is None:
            self._set_inherent(name, value)
        elif member.role == "result":
            self.types[name] = self._flat(member, value)
        else:
            self.items[name] = self._flat(member, value)

    def _set_inherent(self, name: str, value: Any) -> None:
        try:
            stored = (
                None
                if value is None
                else self.layout.inherent[name].kind.attribute(value)
            )
        except (TypeError, ValueError, VerifyException) as problem:
            self.fail(f"cannot take {value!r} for '{name}': {problem}")
        if stored is not None:
            self.properties[name] = stored

    def _flat(self, member: Member[Any], value: Any) -> Sequence[Any]:
        if isinstance(member, NestedOperand):
            runs = [list(run) for run in value or ()]
            self.properties[member.sizes] = mlir.dense_array(
                builtin.i32, map(len, runs)
            )
            return [item for run in runs for item in run]
        if value is None:
            return ()
        return list(value) if member.arity == "variadic" else (value,)

    def set_type(self, name: str, value: Any) -> None:
        """Give an operand or result its types. One type serves all of a variadic."""
        member = self.layout.members[name]
        types: list[Attribute]
        if isinstance(value, Attribute) or value is None:
            types = [] if value is None else [value]
        else:
            types = [
                t for v in value for t in (v if isinstance(v, list | tuple) else (v,))
            ]
        is_operand = member.role == "operand"
        wanted = len(self.items.get(name, ())) if is_operand else len(types)
        wanted = 1 if member.arity == "single" else wanted
        if len(types) != wanted and (len(set(types)) == 1 or not wanted):
            types = types[:1] * wanted
        self.types[name] = types

    def type_of(self, name: str) -> Any:
        """A field's type: a tuple for a variadic one, and None for an absent one."""
        if name in self.layout.inherent:
            stored = self.properties.get(name, self.layout.inherent[name].default)
            return None if stored is None else mlir.type_of(stored)
        types = self.types.get(name, ())
        if self.layout.members[name].arity in ("variadic", "nested"):
            return tuple(types)
        return types[0] if types else None

    def infer(
        self, target: str, source: str, transform: Callable[[Any], Any] | None = None
    ) -> None:
        """Derive the type of `target` from that of `source`."""
        member = self.layout.members[target]
        if member.role == "operand" and not self.items.get(target):
            return
        try:
            found = self.type_of(source)
            if found is not None and transform:
                found = transform(found)
        except (*NO_VALUE, VerifyException) as problem:
            self.fail(f"cannot infer the type of '{target}' from '{source}': {problem}")
        self.set_type(target, found)
        if member.arity == "single" and len(self.types[target]) != 1:
            self.fail(f"cannot infer the type of '{target}' from '{source}'")

    def assemble(self, op: OpT, operands: Sequence[SSAValue]) -> OpT:
        groups, items, types = self.layout.groups, self.items, self.types
        for group, given in ((groups["operand"], items), (groups["result"], types)):
            if group.sizes:
                lengths = [len(given.get(member.name, ())) for member in group.members]
                self.properties[group.sizes] = mlir.dense_array(builtin.i32, lengths)
        for nested in self.layout.nested:
            self.properties.setdefault(nested.sizes, mlir.dense_array(builtin.i32, ()))
        Operation.__init__(
            op,
            operands=operands,
            result_types=[
                t for m in groups["result"].members for t in types.get(m.name, ())
            ],
            properties=self.properties,
            attributes=self.attributes,
            location=builtin.UNKNOWN_LOC,
            successors=[
                b for m in groups["successor"].members for b in items.get(m.name, ())
            ],
            regions=[
                region
                for m in groups["region"].members
                for region in items.get(m.name) or [Region()] * (m.arity == "single")
            ],
        )
        return op


class OpBuilder(OpState[OpT]):
    """Serves a generated constructor."""

    def __init__(self, op: OpT, arguments: Mapping[str, Any]) -> None:
        super().__init__(type(op))
        self.op = op
        for name, value in arguments.items():
            self.set(name, value)
        self._operands: list[SSAValue] = []
        for member in self.layout.groups["operand"].members:
            given = self.items.get(member.name, ())
            values = [self._value(member.name, value) for value in given]
            self.types[member.name] = [value.type for value in values]
            self._operands += values

    def _value(self, name: str, value: object) -> SSAValue:
        if not isinstance(value, Value):
            raise TypeError(
                f"'{self.cls.name}' op takes an SSA value for '{name}', not {value!r}"
            )
        return SSAValue.get(value)

    def finish(
        self, infer_results: Callable[[OpT], Sequence[Attribute]] | None = None
    ) -> None:
        self.assemble(self.op, self._operands)
        if infer_results:
            give_results(self.op, infer_results(self.op))


def give_results(op: Op, types: Sequence[Attribute]) -> None:
    """Replace the results of an op that nothing uses yet."""
    op.results = SSAValues(
        OpResult(type_, op, index) for index, type_ in enumerate(types)
    )
